interface ListedCandidate {
  ref: string
  role: string
  name: string
  /** The start of its row, or else its heading. */
  place?: string
  /** From 0 to 1. */
  score: number
  reasons: string[]
}

/** The `data` of `find-best` and `act`. */
export interface Finding {
  /** Unless it is clear, `act` does nothing. */
  verdict: 'clear' | 'unclear' | 'none'
  ref?: string
  /** `healed` means that the page had changed, and the cache now holds the element as it was found again. */
  source?: 'cache' | 'healed' | 'ranker'
  candidates: ListedCandidate[]
}
