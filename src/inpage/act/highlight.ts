import { expectFrame } from '../watch/watch.ts'

declare global {
  interface Window {
    /** The search behind the browser's own find bar. It selects the next match. */
    find(text: string, matchCase: boolean, backwards: boolean, wrap: boolean): boolean
  }
}

const MOST_COUNTED = 50

/** Selects a text if the document has it just once, and says how often it does. Its own case is tried first. */
export function highlight(text: string): number {
  const selection = getSelection()!
  const matches = (matchCase: boolean, most: number): number => {
    selection.removeAllRanges()
    let count = 0
    while (count < most && window.find(text, matchCase, false, false)) count++
    return count
  }
  const matchCase = matches(true, 1) > 0
  const count = matches(matchCase, MOST_COUNTED)
  matches(matchCase, count === 1 ? 1 : 0)
  expectFrame()
  return count
}
