import { isDeepStrictEqual } from 'node:util'
import type { ContentLine } from '../../../shared/results/content.ts'
import { has } from '../../../shared/results/result.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { squash } from '../../../shared/text/strings.ts'
import { essence, holdsWords, writtenWords } from '../../../shared/text/words.ts'
import type { LineReading } from '../language/instruction.ts'
import { NUMBER, toPattern } from '../language/line-patterns.ts'
import { linesFor } from '../replay/read-lines.ts'
import { computationsUsed } from './computations.ts'
import { readingOfLine, type IsTransient } from './line-readings.ts'
import type { PlacedReading, SeenStep } from './seen-steps.ts'
import { COMPARES, tableAt, tableReadings } from './table-readings.ts'
import type { Templater } from './templater.ts'

/** A value that a step took from a page and typed. It has no `reading` if no words lead to it. */
export interface Copy {
  step: number
  name: string
  reading?: PlacedReading
}

interface Citation {
  step: SeenStep
  index: number
}

const ASKS = /\?|\b(what|which|who|when|where|how|tell|find|list|check|look|show|report|read|get|give|summari[sz]e)\b/i
const COMMON = new Set('the and for you your are was has have with this that not its from'.split(' '))
const WHOLE_PAGE = { kind: 'page' } as const
const MOST_LINES = 8
const FEWEST_RECORDS = 3

/** The values that the task read on a page and then typed, such as a tracking number. They are read afresh too. */
export function copiedValues(steps: SeenStep[], templater: Templater): Copy[] {
  const copies: Copy[] = []
  for (const { number, action, args } of steps) {
    const value = args.text
    if ((action !== 'fill' && action !== 'act') || typeof value !== 'string') continue
    const isGiven = templater.template(value) !== value || holdsWords(templater.said, value)
    if (value.length < 3 || !/[\d@]/.test(value) || isGiven) continue
    const shows = ({ text }: ContentLine): boolean => holdsWords(text, value)
    const source = steps.find((step) => step.number < number && step.args.text !== value && step.lines.some(shows))
    if (!source) continue
    const name = copies.length === 0 ? 'copied' : `copied ${copies.length + 1}`
    const line = readingOfLine(source, source.lines.findIndex(shows), templater, () => false, value)
    copies.push({
      step: number,
      name,
      reading: line && { after: source.number, instruction: { ...line, keepAs: name } },
    })
  }
  return copies
}

/** The lines that the answer's values were found in, and those of the last page whose words it repeats. */
function citationsOf(task: Task, steps: SeenStep[], said: string, repeats: (line: ContentLine) => boolean): Citation[] {
  const { evidence, marks = [] } = task.result!
  const cited = new Map<string, Citation>()
  const cite = (step: SeenStep, test: (line: ContentLine) => boolean): void => {
    for (const [index, line] of step.lines.entries()) if (test(line)) cited.set(line.text, { step, index })
  }
  for (const { verdict, value, shown = value, evidence: at } of marks) {
    const source = verdict === 'found' && !holdsWords(said, value) ? evidence[at!] : undefined
    const step = steps.find(({ number }) => number === source?.step)
    const excerpt = essence(source?.excerpt ?? '')
    // An excerpt may be only part of a long line. A question, such as a dialog's, states no fact.
    const isExcerpt = ({ text }: ContentLine): boolean =>
      holdsWords(text, shown) &&
      !text.endsWith('?') &&
      (excerpt.includes(essence(text)) || essence(text).includes(excerpt))
    if (step) cite(step, isExcerpt)
  }
  const { url } = steps.at(-1)!.page!
  for (const step of steps) if (step.page!.url === url) cite(step, repeats)
  return [...cited.values()]
}

/** The answer's values that no reading step can reach, such as those from a dialog, a passing notice or a file. */
export function valuesOffPage({ result, files }: Task, steps: SeenStep[], said: string): string[] {
  const known = [said, ...files.map(({ path }) => path), ...steps.flatMap(({ lines }) => lines.map(({ text }) => text))]
  const lost = (result!.marks ?? []).filter(
    ({ verdict, value, shown = value }) =>
      verdict === 'found' && !URL.canParse(value) && !known.some((text) => holdsWords(text, shown)),
  )
  return [...new Set(lost.map(({ value }) => value))]
}

/** Whether the line is one of several with the same form, as the prices in a shop are. */
function isInList({ step: { lines }, index }: Citation): boolean {
  const shapeOf = ({ text }: ContentLine): string => text.replace(NUMBER, '#')
  const shape = shapeOf(lines[index]!)
  return shape.includes('#') && lines.filter((line) => shapeOf(line) === shape).length >= FEWEST_RECORDS
}

/** Whether the page holds little besides records with titles. They are then its main list. */
function isOnlyList({ lines }: SeenStep): boolean {
  const titles = lines.filter(({ isHeading, text }) => isHeading && /\p{L}/u.test(text))
  return (
    titles.length >= FEWEST_RECORDS &&
    !lines.some(({ cells, isHeading, text }) => cells ?? (isHeading && !/\p{L}/u.test(text)))
  )
}

/** Reads the lines that a search of the page gave. They may lie far beyond the part that `Read the page` reaches. */
function searchedIn({ action, args, items, lines }: SeenStep, templater: Templater): LineReading | undefined {
  const words = action === 'find' && args.text
  if (typeof words !== 'string' || !/^[\p{L}\p{N}][^…#]{0,99}$/u.test(words) || has(items, 'more')) return undefined
  const matches = linesFor({ kind: 'line', pattern: toPattern(words) }, lines).length
  if (matches === 0 || matches > MOST_LINES) return undefined
  return { kind: 'line', pattern: toPattern(templater.template(words)) }
}

/** The steps that read afresh what a task's answer was made from. */
export function readingsOf(task: Task, steps: SeenStep[], templater: Templater): PlacedReading[] {
  const { said } = templater
  const answer = task.files.reduce((text, { path }) => text.replaceAll(path, ''), task.result!.answer)
  const last = steps.at(-1)
  if (!last) return []
  if (/\bsummar|\bexplain|\bdescribe/i.test(said)) return [{ after: last.number, instruction: WHOLE_PAGE }]

  const [asked, answered] = [writtenWords(said), new Set(writtenWords(answer))]
  const isAsked = (word: string): boolean => asked.some((each) => each.slice(0, 5) === word.slice(0, 5))
  const isTransient: IsTransient = (word) =>
    word.length > 2 && answered.has(word) && !COMMON.has(word) && !isAsked(word)
  const isQuestion = ASKS.test(said) && task.files.length === 0
  const { readings, isInTable, rest } = tableReadings(steps, answer, computationsUsed(task), templater)
  // Plain words, such as "Shipped" and "Cloudy", are not among an answer's checked values.
  const repeats = ({ text, isMenu }: ContentLine): boolean => {
    const value = squash(text.replace(/^[^:|]{2,60}[:|] /, '')).replace(/[.!]$/, '')
    return isQuestion && !isMenu && holdsWords(rest, value) && writtenWords(value).some(isTransient)
  }
  const cited = citationsOf(task, steps, said, repeats).filter(({ step, index }) => !isInTable(step.lines[index]!))

  for (const step of new Set(cited.map((citation) => citation.step))) {
    const own = cited.filter((citation) => citation.step === step).toSorted((a, b) => a.index - b.index)
    // Another record may win a comparison on another day, so the winner cannot be read by its place.
    const isByLine = own.length <= MOST_LINES && !(COMPARES.test(said) && own.some(isInList))
    const lines = isByLine ? own.map(({ index }) => readingOfLine(step, index, templater, isTransient)) : [undefined]
    const whole = own.some(isInList) && isOnlyList(step) ? tableAt({ kind: 'list' }) : WHOLE_PAGE
    const instructions = lines.every((line) => line !== undefined)
      ? lines.filter((line, index) => lines.findIndex((other) => isDeepStrictEqual(line, other)) === index)
      : [searchedIn(step, templater) ?? whole]
    readings.push(...instructions.map((instruction) => ({ after: step.number, instruction })))
  }
  if (readings.some(({ instruction }) => instruction.kind !== 'not_repeated') || !isQuestion) return readings
  return [...readings, { after: last.number, instruction: searchedIn(last, templater) ?? WHOLE_PAGE }]
}
