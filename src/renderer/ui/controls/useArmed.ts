import { useEffect, useState } from 'react'

const ARMING_MS = 500

/** Is false for a moment after a card appears or moves, so that it cannot catch a click meant for something else. */
export function useArmed(position = 0): boolean {
  const [armedPosition, setArmedPosition] = useState<number>()
  useEffect(() => {
    const timer = setTimeout(() => setArmedPosition(position), ARMING_MS)
    return () => clearTimeout(timer)
  }, [position])
  return armedPosition === position
}
