import { useEffect, useState } from 'react'

const ARMING_MS = 500

/** False at first and whenever `position` changes, so that a question cannot catch a click or a key meant for something else. */
export function useArmed(position = 0): boolean {
  const [armedPosition, setArmedPosition] = useState<number>()
  useEffect(() => {
    const timer = setTimeout(() => setArmedPosition(position), ARMING_MS)
    return () => clearTimeout(timer)
  }, [position])
  return armedPosition === position
}
