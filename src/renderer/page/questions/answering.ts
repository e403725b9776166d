import { useEffect, useState } from 'react'
import type { Question, Reply } from '../../../shared/questions.ts'

export interface Asking<Kind extends Question['kind']> {
  question: Question & { kind: Kind }
  answer: (reply?: Reply) => void
}

const ARMING_MS = 500

/** False at first, so that a page cannot time its question to catch a click or a key that was meant for itself. */
export function useArmed(): boolean {
  const [isArmed, setArmed] = useState(false)
  useEffect(() => {
    const timer = window.setTimeout(() => setArmed(true), ARMING_MS)
    return () => window.clearTimeout(timer)
  }, [])
  return isArmed
}
