import type { Task } from '../../../shared/tasks/task.ts'
import { essence, squash } from '../../../shared/text/strings.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import { quote } from '../../page/locate/phrases/phrase.ts'
import { NUMBER, toPattern } from '../language/line-patterns.ts'
import { wordsLeadingTo, type IsPassing, type Sighting } from './line-words.ts'
import { linesFor } from '../replay/read-lines.ts'
import { COMPARES, tableReadings } from './record-tables.ts'
import { shownLines, type ShownLine } from '../replay/shown.ts'
import type { Templater } from './templater.ts'

/** A step that reads, and the number of the task's step that it follows. */
export interface ReadingStep {
  after: number
  text: string
}

/** A value that a step took from a page and typed. With no `reading`, no words were found that lead to it. */
export interface Copy {
  step: number
  name: string
  reading?: ReadingStep
}

interface Citation {
  sighting: Sighting
  index: number
}

const ASKS = /\?|\b(what|which|who|when|where|how|tell|find|list|check|look|show|report|read|get|give|summari[sz]e)\b/i
const COMMON = new Set('the and for you your are was has have with this that not its from'.split(' '))
const MOST_LINES = 8
const FEWEST_RECORDS = 3

function sightingsOf({ steps }: Task): Sighting[] {
  return steps
    .filter(({ state, page }) => state === 'ok' && page)
    .map((step) => ({ step, lines: shownLines(step.output) }))
}

/** The values that the task read on a page and then typed, such as a tracking number. They are read afresh too. */
export function copiedValues(task: Task, templater: Templater): Copy[] {
  const sightings = sightingsOf(task)
  const copies: Copy[] = []
  for (const { number, action, recorded, state } of task.steps) {
    const value = recorded?.args.text
    if (state !== 'ok' || (action !== 'fill' && action !== 'act') || typeof value !== 'string') continue
    if (
      value.length < 3 ||
      !/[\d@]/.test(value) ||
      templater.template(value) !== value ||
      holdsWords(templater.said, value)
    )
      continue
    const shows = ({ text }: ShownLine): boolean => holdsWords(text, value)
    const source = sightings.find(
      ({ step, lines }) => step.number < number && step.recorded?.args.text !== value && lines.some(shows),
    )
    if (!source) continue
    const name = copies.length === 0 ? 'copied' : `copied ${copies.length + 1}`
    const words = wordsLeadingTo(source, source.lines.findIndex(shows), templater, () => false, value)
    const reading = words ? { after: source.step.number, text: `Remember ${words} as {${name}}` } : undefined
    copies.push({ step: number, name, reading })
  }
  return copies
}

/** The lines that the answer's values were found in, and those of the last page whose words it repeats. */
function citationsOf(
  task: Task,
  sightings: Sighting[],
  said: string,
  repeats: (line: ShownLine) => boolean,
): Citation[] {
  const { evidence, marks = [] } = task.result!
  const cited = new Map<string, Citation>()
  const cite = (sighting: Sighting, test: (line: ShownLine) => boolean): void => {
    for (const [index, line] of sighting.lines.entries()) if (test(line)) cited.set(line.text, { sighting, index })
  }
  for (const { verdict, value, shown = value, evidence: at } of marks) {
    const source = verdict === 'found' && !holdsWords(said, value) ? evidence[at!] : undefined
    const sighting = sightings.find(({ step }) => step.number === source?.step)
    const excerpt = essence(source?.excerpt ?? '')
    // A long line is cited in part. A question is a dialog's, and no fact.
    const isExcerpt = ({ text }: ShownLine): boolean =>
      holdsWords(text, shown) &&
      !text.endsWith('?') &&
      (excerpt.includes(essence(text)) || essence(text).includes(excerpt))
    if (sighting) cite(sighting, isExcerpt)
  }
  const { url } = sightings.at(-1)!.step.page!
  for (const sighting of sightings) if (sighting.step.page!.url === url) cite(sighting, repeats)
  return [...cited.values()]
}

/** Whether the line is one of several with the same form, as the prices in a shop are. */
function isInList({ sighting: { lines }, index }: Citation): boolean {
  const shapeOf = ({ text }: ShownLine): string => text.replace(NUMBER, '#')
  const shape = shapeOf(lines[index]!)
  return shape.includes('#') && lines.filter((line) => shapeOf(line) === shape).length >= FEWEST_RECORDS
}

/** Whether the page is little but titled records, which are then surely its main list. */
function isOnlyList({ lines }: Sighting): boolean {
  const titles = lines.filter(({ isHeading, text }) => isHeading && /\p{L}/u.test(text))
  return (
    titles.length >= FEWEST_RECORDS &&
    !lines.some(({ cells, isHeading, text }) => cells ?? (isHeading && !/\p{L}/u.test(text)))
  )
}

function whole({ step }: Sighting, part = 'page'): ReadingStep {
  return { after: step.number, text: `Read the ${part}` }
}

/** The lines that a search of the page gave. They may lie far beyond the part that `Read the page` reaches. */
function searched({ step, lines }: Sighting, templater: Templater): ReadingStep | undefined {
  const words = step.action === 'find' && step.recorded?.args.text
  if (typeof words !== 'string' || !/^[\p{L}\p{N}][^…#]{0,99}$/u.test(words) || /^more: /m.test(step.output))
    return undefined
  const matches = linesFor({ kind: 'line', pattern: toPattern(words) }, lines).length
  return matches > 0 && matches <= MOST_LINES
    ? { after: step.number, text: `Read ${quote(templater.template(words))}` }
    : undefined
}

/** The steps that read afresh what a task's answer was made from. */
export function readingsOf(task: Task, templater: Templater): ReadingStep[] {
  const { said } = templater
  const answer = task.files.reduce((text, { path }) => text.replaceAll(path, ''), task.result!.answer)
  const sightings = sightingsOf(task)
  const last = sightings.at(-1)
  if (!last) return []
  if (/\bsummar|\bexplain|\bdescribe/i.test(said)) return [whole(last)]

  const [asked, answered] = [writtenWords(said), new Set(writtenWords(answer))]
  const isAsked = (word: string): boolean => asked.some((each) => each.slice(0, 5) === word.slice(0, 5))
  const isPassing: IsPassing = (word) => word.length > 2 && answered.has(word) && !COMMON.has(word) && !isAsked(word)
  const isQuestion = ASKS.test(said) && task.files.length === 0
  const { readings, isInTable, rest } = tableReadings(sightings, answer, templater)
  // Plain words, such as "Shipped" and "Cloudy", are not among an answer's checked values.
  const repeats = ({ text, isMenu }: ShownLine): boolean => {
    const value = squash(text.replace(/^[^:|]{2,60}[:|] /, '')).replace(/[.!]$/, '')
    return isQuestion && !isMenu && holdsWords(rest, value) && writtenWords(value).some(isPassing)
  }
  const cited = citationsOf(task, sightings, said, repeats).filter(
    ({ sighting, index }) => !isInTable(sighting.lines[index]!),
  )

  for (const sighting of new Set(cited.map((citation) => citation.sighting))) {
    const own = cited.filter((citation) => citation.sighting === sighting).toSorted((a, b) => a.index - b.index)
    // The winner of a comparison is not where it was, so it cannot be read by its place.
    const isByLine = own.length <= MOST_LINES && !(COMPARES.test(said) && own.some(isInList))
    const words = isByLine ? own.map(({ index }) => wordsLeadingTo(sighting, index, templater, isPassing)) : [undefined]
    if (words.includes(undefined))
      readings.push(
        searched(sighting, templater) ?? whole(sighting, own.some(isInList) && isOnlyList(sighting) ? 'list' : 'page'),
      )
    else readings.push(...[...new Set(words)].map((each) => ({ after: sighting.step.number, text: `Read ${each}` })))
  }
  return readings.length === 0 && isQuestion ? [searched(last, templater) ?? whole(last)] : readings
}
