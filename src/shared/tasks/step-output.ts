// The words of a step's output that are Errand's own, for whatever writes them or has to tell them from a page's.
import type { SavedFile } from './task.ts'

export const APPROVED = 'The user approved this.'
export const HANDED_BACK = 'The user has handed the Space back. The page is now:'

const QUOTED = String.raw`"(?:\\.|[^"\\])*"`
const TARGET = String.raw`(?:@\d+|${QUOTED}|loc=.*|[\d.]+ *, *[\d.]+|The focused element)`
// Whole forms, since a page's own line may start with the same verb: "Selected plan: Pro".
const OUTCOMES = [
  `(?:Clicked|Hovering over|Checked|Unchecked|Filled|Typed into) ${TARGET}[.,](?: |$)`,
  `(?:Selected|Chose) ${QUOTED} in ${TARGET}\\.`,
  `Dragged ${TARGET} to ${TARGET}\\.`,
  String.raw`(?:Attached|Dropped) \d+ files? (?:through|on) ${TARGET}\.`,
  String.raw`Pressed \S+(?: \d+ times)?\.`,
  String.raw`Scrolled (?:\d+ px|${TARGET} into view\.)|Turned the wheel \w+\.|Did not scroll: `,
  String.raw`(?:The wait is over|A dialog opened|Screenshot taken|Screenshot of the first \d+ px of a longer page)\.`,
  String.raw`Found @\d+ |\d+ match(?:es)?:$|\d+ rows? (?:on this page|from \d|of more|which)`,
  String.raw`\|?(?:- )?\(\d+ \w+ as before\)|\|(?:-+\|)+$`,
]
const OUTCOME = new RegExp(`^(?:${OUTCOMES.join('|')})`)

/** Whether a line says what an action did, or lays out its result. */
export function isOutcome(line: string): boolean {
  return OUTCOME.test(line) || line === APPROVED || line.endsWith(HANDED_BACK)
}

export function describeSaved({ path, bytes }: SavedFile): string {
  return `download: saved ${path} (${bytes} bytes)`
}

export function wasApproved(output: string): boolean {
  return output.startsWith(APPROVED)
}

export function wasHandedBack(output: string): boolean {
  return output.split('\n').some((line) => line.endsWith(HANDED_BACK))
}

/** Whether it holds the header of a snapshot, which an action gives when a page has just loaded. */
export function showsNewPage(output: string): boolean {
  return /^v\d+ "/m.test(output)
}

/** The HTTP status of the page that a step opened, if that is an error. */
export function errorStatusIn(output: string): string | undefined {
  return /^note: the server answered with HTTP (\d+)/m.exec(output)?.[1]
}

/** Whether `extract` read only one page of a list that goes on. */
export function leftRowsOut(output: string): boolean {
  return /rows? of more/.test(output)
}

/** `extract` can give its rows as JSON, one on each line. The first line gives the header too. */
export function rowsOfJson(line: string): string[][] | undefined {
  if (!/^\[?\{".*\}[,\]]$/.test(line)) return undefined
  try {
    const row = JSON.parse(line.replace(/^\[|[,\]]$/g, '')) as object
    return [...(line.startsWith('[') ? [Object.keys(row)] : []), Object.values(row).map(String)]
  } catch {
    return undefined
  }
}
