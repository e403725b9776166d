import { labelOf, MOST_NAMESAKES, type Candidate } from '../../shared/page/candidates.ts'
import { GESTURE_BINDING, type Gesture, type Namesakes } from '../../shared/page/gestures.ts'
import { squash } from '../../shared/text/strings.ts'
import { foldedWords } from '../../shared/text/words.ts'
import { standInFor } from '../dom/controls/stand-ins.ts'
import { elementOf } from '../dom/identity.ts'
import { ancestry } from '../dom/tree.ts'
import { candidateReader, gatherCandidates } from '../find/candidates.ts'
import { listControls } from '../find/shortlist.ts'
import { titleInLabel, titlesRecord } from './records.ts'

const MOST_ROW_WORDS = 3
const LONGEST_TEXT = 50_000
const LONGEST_NOTICE = 300
const NOTICES =
  '[role=alert],[role=status],[aria-live],[class*=notice i],[class*=success i],[class*=toast i],[class*=flash i]'

export function report(gesture: Gesture): void {
  ;(Reflect.get(globalThis, GESTURE_BINDING) as (payload: string) => void)(JSON.stringify(gesture))
}

/** The control that a person means by acting on the element: the nearest around it, or the one that it stands for. */
export function controlAt(element: Element): Candidate | undefined {
  const { controls } = listControls({ words: [] })
  const describe = candidateReader({ words: [] }, controls)
  for (const each of ancestry(element)) {
    const hidden = each instanceof HTMLLabelElement ? each.control : each.querySelector(':scope>input')
    const meant = hidden && (each.localName === 'label' || standInFor(hidden) === each) ? hidden : each
    const position = controls.indexOf(meant)
    const control = position < 0 ? undefined : describe(meant, position)
    if (control) return control
  }
  return undefined
}

/** Reports the control with its rivals. A click may replace the page, so this cannot wait for the main process to ask. */
export function sight(own: Candidate | undefined): number | undefined {
  if (!own) return undefined
  const query = { words: foldedWords(labelOf(own)), most: MOST_NAMESAKES }
  const { candidates, truncated, frames } = gatherCandidates(query)
  const rowWords = truncated ? own.row.flatMap((cell) => foldedWords(cell).slice(-1)).slice(0, MOST_ROW_WORDS) : []
  const byRow = Object.fromEntries(
    rowWords.map((row): [string, Namesakes] => [row, gatherCandidates({ ...query, row })]),
  )
  const element = elementOf(own.id)
  const record = { isRecord: titlesRecord(element), recordTitle: titleInLabel(element, labelOf(own)) }
  const isAmongFrames = frames.length > 0 || window !== top
  report({ kind: 'sighted', sighting: { own, ...record, namesakes: { candidates, truncated }, byRow, isAmongFrames } })
  return own.id
}

/** What the page says just before a gesture is the outcome of the one before. */
export function reportWords(): void {
  const notices = [...document.querySelectorAll<HTMLElement>(NOTICES)]
    .filter((each) => each.textContent.length < LONGEST_NOTICE && each.checkVisibility())
    // One that is only for screen readers would not count as shown in a replay.
    .filter(({ offsetWidth, offsetHeight }) => offsetWidth > 1 && offsetHeight > 1)
    .flatMap((each) => (each.innerText ?? '').split('\n').map(squash))
  report({ kind: 'read', words: { all: document.body?.innerText.slice(0, LONGEST_TEXT) ?? '', notices } })
}
