import { plainText } from '../read/lines.ts'
import { onMutations } from './mutations.ts'
import { lineReader } from '../read/reading.ts'
import { isRestless } from './watch.ts'

/** Short texts that a comparison of two screens would miss. */
export interface Notices {
  /** They appeared and are gone again. */
  brief: string[]
  offScreen: string[]
}

const MOST_READS = 24
const LONGEST_NOTICE = 300
const WATCH_MS = 30_000

const seen = new Map<Element, string>()
let readsLeft = 0
let watchUntil = 0

function changedElements(records: MutationRecord[]): Element[] {
  const changed = records.flatMap(({ type, target, addedNodes, attributeName }): Node[] => {
    if (isRestless(target)) return []
    if (type === 'childList') return [...addedNodes]
    const mayBeRevealed = attributeName === 'hidden' || (target as Element).matches?.('[role=alert],[role=status]')
    return type === 'characterData' || mayBeRevealed ? [target] : []
  })
  const elements = changed.map((node) => (node instanceof Element ? node : node.parentElement))
  return [...new Set(elements)].filter((element): element is Element => element?.isConnected === true)
}

onMutations((records) => {
  if (readsLeft <= 0 || records.length > MOST_READS * 2 || performance.now() > watchUntil) return
  const elements = changedElements(records).filter(
    ({ textContent }) => textContent.trim() && textContent.length < LONGEST_NOTICE,
  )
  // Many at once is a re-render, not a message.
  if (elements.length === 0 || elements.length > 6) return
  const read = lineReader()
  for (const element of elements) {
    readsLeft--
    const text = plainText(read(element))
    if (text) seen.set(element, text)
  }
})

export function watchForNotices(): void {
  readsLeft = MOST_READS
  watchUntil = performance.now() + WATCH_MS
}

export function takeNotices(): Notices {
  const notices: Notices = { brief: [], offScreen: [] }
  if (seen.size === 0) return notices
  const read = lineReader()
  for (const [element, earlier] of seen) {
    const lines = element.isConnected ? read(element) : []
    const text = plainText(lines)
    if (!text) notices.brief.push(earlier)
    else if (lines.every(({ zone }) => zone !== 'screen')) notices.offScreen.push(text)
  }
  seen.clear()
  return notices
}
