import type { MatchContext } from '../../../inpage/find/match-context.ts'
import { controlsOf, isControl, textIn, wordsOf, type ShownLine } from '../../../shared/results/lines.ts'
import { foldInPlace, searchable } from '../../../shared/text/words.ts'
import type { PageLine } from './reading.ts'

const CONTEXT_CHARACTERS = 100
const MOST_DESCRIBED = 200
const LONGEST_RECORD = 10

function textOf(part: ShownLine['parts'][number]): string {
  return isControl(part) ? `${part.name} ${part.shows ?? ''} ${part.value ?? ''} ${part.hint ?? ''}` : textIn(part)
}

/** Cuts a long line of prose or links down to what is around the match. */
function around<Line extends ShownLine>(line: Line, word: string): Line {
  const at = line.parts.findIndex((part) => searchable(textOf(part)).includes(word))
  if (line.kind === 'row' || at < 0 || wordsOf(line).length < CONTEXT_CHARACTERS * 2.5) return line
  const first = Math.max(0, at - 2)
  const parts = line.parts.slice(first, at + 3).map((part, index) => {
    if (typeof part !== 'string' || part.length < CONTEXT_CHARACTERS * 1.5) return part
    const middle = first + index === at ? foldInPlace(part).indexOf(word) : first + index < at ? part.length : 0
    const [start, end] = [Math.max(0, middle - CONTEXT_CHARACTERS), Math.max(0, middle) + CONTEXT_CHARACTERS]
    return `${start > 0 ? '…' : ''}${part.slice(start, end)}${end < part.length ? '…' : ''}`
  })
  return { ...line, parts }
}

/** The positions of the lines that hold `text`, or failing that all of its words. */
function matchesIn(lines: ShownLine[], text: string): number[] {
  const phrase = searchable(text).trim()
  const folded = lines.map((line) => searchable(wordsOf(line)))
  const wanted = folded.some((each) => each.includes(phrase)) ? [phrase] : phrase.split(' ')
  return folded.flatMap((each, index) => (wanted.every((word) => each.includes(word)) ? index : []))
}

function firstWordOf(text: string): string {
  return searchable(text).trim().split(' ')[0]!
}

/** Asks each document what its matches belong to. */
async function contextsOf(lines: PageLine[], matches: number[], text: string): Promise<Map<number, MatchContext>> {
  const contexts = new Map<number, MatchContext>()
  const described = matches.slice(0, MOST_DESCRIBED)
  // Every document is asked, since that lets go of its holders.
  const asked = [...new Set(lines.map(({ world }) => world))].map(async (world) => {
    const own = described.filter((index) => lines[index]!.world === world && lines[index]!.holder !== undefined)
    const needsElement = (line: PageLine): boolean => !controlsOf(line).some(({ role }) => role !== 'checkbox')
    const requests = own.map((index): [number, boolean] => [lines[index]!.holder!, needsElement(lines[index]!)])
    const answers = await world.call('matchContexts', requests, firstWordOf(text))
    for (const [at, answer] of answers.entries()) contexts.set(own[at]!, answer)
  })
  await Promise.allSettled(asked)
  return contexts
}

/** Puts a ref before the words: in a row, at the start of their cell. */
function withRef(line: PageLine, id: number | undefined, word: string): PageLine {
  if (id === undefined) return line
  const at = line.parts.findIndex((part) => searchable(textOf(part)).includes(word))
  const start = line.kind === 'row' && at >= 0 ? line.parts.lastIndexOf(null, at) + 1 : 0
  return { ...line, parts: line.parts.toSpliced(start, 0, { id, role: 'text', name: '' }) }
}

/** The matching lines of a page, each with its heading, its table's header and the rest of its record. */
export async function search(lines: PageLine[], text: string): Promise<{ matches: number; lines: PageLine[] }> {
  const matches = matchesIn(lines, text)
  const contexts = await contextsOf(lines, matches, text)
  const held = new Map<number | undefined, number[]>()
  for (const [index, { holder }] of lines.entries()) {
    if (!held.has(holder)) held.set(holder, [])
    held.get(holder)!.push(index)
  }
  const [isMatch, context] = [new Set(matches), new Set<number>()]
  // A grid may keep its header after its rows in the document.
  const movedUp = new Map<number, number>()
  let heading = -1
  for (const [index, line] of lines.entries()) {
    if (line.heading) heading = index
    if (!isMatch.has(index)) continue
    const { record, header = [] } = contexts.get(index) ?? {}
    const linesOf = (holders: number[]): number[] =>
      holders.flatMap((holder) => held.get(holder) ?? []).filter((other) => lines[other]!.world === line.world)
    const others = line.kind === 'nav' ? [] : [heading, ...linesOf(header)]
    for (const late of linesOf(header)) if (late > index && !movedUp.has(late)) movedUp.set(late, index - 0.5)
    const own = line.kind === 'nav' ? [] : linesOf(record ?? [])
    // A label or a title is usually followed by its value or its control.
    const isLabel = !record && line.kind !== 'row' && controlsOf(line).length === 0 && wordsOf(line).length < 60
    if (isLabel && lines[index + 1] && !lines[index + 1]!.heading) others.push(index + 1)
    for (const each of [...others, ...(own.length <= LONGEST_RECORD ? own : [])]) if (each >= 0) context.add(each)
  }
  const word = firstWordOf(text)
  const kept = [...new Set([...matches, ...context])].toSorted(
    (a, b) => (movedUp.get(a) ?? a) - (movedUp.get(b) ?? b) || a - b,
  )
  return {
    matches: matches.length,
    lines: kept.map((at) => withRef(around(lines[at]!, word), contexts.get(at)?.id, word)),
  }
}

/** The matching lines of a plain text, each under the marker of its page. A phrase may run over into the next line. */
export function searchText(lines: ShownLine[], text: string): { matches: number; lines: ShownLine[] } {
  const phrase = searchable(text).trim()
  const folded = lines.map((line) => searchable(wordsOf(line)).trim())
  const runsOver = (at: number): boolean =>
    !folded[at]!.includes(phrase) &&
    !folded[at + 1]?.includes(phrase) &&
    `${folded[at]} ${folded[at + 1] ?? ''}`.includes(phrase)
  const broken = [...lines.keys()].filter(runsOver)
  const matches = new Set([...matchesIn(lines, text), ...broken])
  const shown = new Set([...matches, ...broken.map((at) => at + 1)])
  let marker = -1
  for (const [at, line] of lines.entries()) {
    if (line.marker) marker = at
    if (matches.has(at) && marker >= 0) shown.add(marker)
  }
  return {
    matches: matches.size,
    lines: lines.flatMap((line, at) => (shown.has(at) ? around(line, firstWordOf(text)) : [])),
  }
}
