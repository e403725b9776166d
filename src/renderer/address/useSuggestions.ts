import { useRef, useState } from 'react'
import type { Suggestion } from '../../shared/browser/library.ts'
import { attempt } from '../commands/send.ts'

interface Edit {
  tabId: string | undefined
  typed: string
  /** The rest of a site's name, which shows selected after the typed text. */
  completion: string
  suggestions: Suggestion[]
  chosen: number
}

interface Suggesting {
  edit: Edit | undefined
  type: (typed: string, mayComplete: boolean) => void
  choose: (index: number) => void
  end: () => void
  /** Waits for the suggestions for the latest text, since Enter can be pressed before they arrive. */
  settled: () => Promise<Suggestion[]>
}

/** What was typed in one tab does not follow the user to the next. */
export function useSuggestions(tabId: string | undefined): Suggesting {
  const [edit, setEdit] = useState<Edit>()
  const latest = useRef<Promise<{ suggestions: Suggestion[] }>>(undefined)

  function type(typed: string, mayComplete: boolean): void {
    setEdit((earlier) => {
      // A completion that still fits stays, so that it does not flicker at each key.
      const whole = earlier?.completion ? (earlier.typed + earlier.completion).toLowerCase() : ''
      const completion = mayComplete && whole.startsWith(typed.toLowerCase()) ? whole.slice(typed.length) : ''
      return { tabId, typed, completion, suggestions: earlier?.suggestions ?? [], chosen: 0 }
    })
    const asked = window.errand.call('suggest', { text: typed, mayComplete })
    latest.current = asked
    attempt(async () => {
      const { suggestions, completion = '' } = await asked
      if (latest.current === asked) setEdit({ tabId, typed, completion, suggestions, chosen: 0 })
    })
  }

  return {
    edit: edit?.tabId === tabId ? edit : undefined,
    type,
    choose: (chosen) => setEdit((current) => current && { ...current, chosen }),
    end() {
      latest.current = undefined
      setEdit(undefined)
    },
    settled: async () => (await latest.current)?.suggestions ?? [],
  }
}
