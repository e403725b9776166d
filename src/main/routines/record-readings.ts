import type { Step, Task } from '../../shared/task.ts'
import { squash } from '../../shared/text.ts'
import { quote } from '../intents/phrase.ts'
import { NUMBER, toPattern } from './line-patterns.ts'
import { filled, type Values } from './placeholders.ts'
import { linesFor } from './read-lines.ts'
import { tableReadings } from './record-tables.ts'
import { shownLines, type ShownLine } from './shown.ts'
import type { Templater } from './templater.ts'
import { holdsWords, wordsIn } from './words.ts'

/** A step that reads, and the number of the task's step that it follows. */
export interface Reading {
  after: number
  text: string
}

/** A value that a step took from a page and typed. With no `reading`, no words were found that lead to it. */
export interface Copy {
  step: number
  name: string
  reading?: Reading
}

export interface Sighting {
  step: Step
  lines: ShownLine[]
}

const ASKS = /\?|\b(what|which|who|when|where|how|tell|find|list|check|look|show|report|read|get|give|summari[sz]e)\b/i
const COMMON = new Set('the and for you your are was has have with this that not its from'.split(' '))
const MOST_LINES = 8
const LONGEST_ANCHOR_WORDS = 7

function sightingsOf({ steps }: Task): Sighting[] {
  return steps
    .filter(({ state, page }) => state === 'ok' && page)
    .map((step) => ({ step, lines: shownLines(step.output) }))
}

/** The line's lasting words, with wildcards for what may differ another day. Gives nothing if none would last. */
function patternFor(line: string, isPassing: (word: string) => boolean): string | undefined {
  const [, label] = /^([^:|]{2,60}?)(?::| \|) \S/.exec(line) ?? []
  const outside = (text: string): string => text.replace(/\{[^{}]*\}/g, '')
  if (label && !/\d/.test(outside(label))) return `${label}${line[label.length] === ':' ? ':' : ''} …`
  const tokens = (line.match(/(?:\{[^{}]*\}|\S)+/g) ?? []).map((token) => {
    if (/\d/.test(outside(token))) return /\p{L}{3}|\p{L}\d|\{/u.test(token) ? '…' : token.replace(NUMBER, '#')
    return wordsIn(outside(token)).some(isPassing) ? '…' : token
  })
  const start = tokens.findIndex((token) => /\p{L}{2}|°/u.test(token))
  if (start < 0) return undefined
  const length = tokens.slice(start + 1).findIndex((token, at) => /[…#]/.test(token) || at === LONGEST_ANCHOR_WORDS)
  const end = length < 0 ? tokens.length : start + 1 + length
  const kept = tokens.slice(0, end + (tokens[end]?.includes('#') ? 1 : 0))
  return `${kept.join(' ')} …`.replace(/…( …)+/g, '…')
}

/** The words after "Read" that lead to the line, checked against the page as the task saw it. */
function wordsFor(
  { step, lines }: Sighting,
  index: number,
  templater: Templater,
  isPassing: (word: string) => boolean,
  wanted?: string,
): string | undefined {
  const { text } = lines[index]!
  const own = patternFor(templater.template(text), isPassing)
  const anchorOf = (line: ShownLine | undefined): string | undefined => {
    const words = line && templater.template(line.text)
    return words && words.length <= 60 && !/\d/.test(words.replace(/\{[^{}]*\}/g, '')) ? words : undefined
  }
  const heading = anchorOf(lines.slice(0, index).findLast(({ isHeading }) => isHeading))
  const shape = /\d/.test(text) && text.length < 30 ? text.replace(NUMBER, '#').replace(/\p{L}{4,}/gu, '…') : undefined
  const forms = [
    { pattern: own },
    { pattern: own ?? shape, after: heading },
    { after: anchorOf(lines[index - 1]) },
    { pattern: own ?? shape },
  ].filter((form) => Object.values(form).every(Boolean))
  const matchesOf = (form: (typeof forms)[number], values: Values): ReturnType<typeof linesFor> => {
    try {
      const [pattern, after] = [form.pattern, form.after].map((each) => (each ? toPattern(each) : undefined))
      return linesFor(filled({ kind: 'line' as const, pattern, after }, values, new Date(step.startedAt)), lines)
    } catch {
      return []
    }
  }
  const fits = forms
    .map((form) => ({ form, matches: matchesOf(form, templater.values) }))
    .filter(({ matches }) =>
      matches.some((match) => match.text.includes(text) && (wanted ?? match.value) === match.value),
    )
  const { form } = fits.find(({ matches }) => matches.length === 1) ?? (wanted ? undefined : fits[0]) ?? {}
  return form && `${form.pattern ? quote(form.pattern) : 'the line'}${form.after ? ` after ${quote(form.after)}` : ''}`
}

/** The values that the task read on a page and then typed, such as a tracking number. They are read afresh too. */
export function copiedValues(task: Task, templater: Templater): Copy[] {
  const sightings = sightingsOf(task)
  const copies: Copy[] = []
  for (const { number, action, deed, state } of task.steps) {
    const value = deed?.args.text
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
      ({ step, lines }) => step.number < number && step.deed?.args.text !== value && lines.some(shows),
    )
    if (!source) continue
    const name = copies.length === 0 ? 'copied' : `copied ${copies.length + 1}`
    const words = wordsFor(source, source.lines.findIndex(shows), templater, () => false, value)
    const reading = words ? { after: source.step.number, text: `Remember ${words} as {${name}}` } : undefined
    copies.push({ step: number, name, reading })
  }
  return copies
}

/** The steps that read afresh what a task's answer was made from. */
export function readingsOf(task: Task, templater: Templater): Reading[] {
  const { evidence } = task.result!
  const answer = task.files.reduce((text, { path }) => text.replaceAll(path, ''), task.result!.answer)
  const sightings = sightingsOf(task)
  const last = sightings.at(-1)
  if (!last) return []
  const [asked, answered] = [wordsIn(templater.said), new Set(wordsIn(answer))]
  const isAsked = (word: string): boolean => asked.some((each) => each.slice(0, 5) === word.slice(0, 5))
  const isPassing = (word: string): boolean =>
    word.length > 2 && answered.has(word) && !COMMON.has(word) && !isAsked(word)
  const isQuestion = ASKS.test(templater.said) && task.files.length === 0
  const wholePage = [{ after: last.step.number, text: 'Read the page' }]
  if (/\bsummar|\bexplain|\bdescribe/i.test(templater.said)) return wholePage

  const { readings, isInTable } = tableReadings(sightings, answer, templater)
  const cited = new Map<string, { sighting: Sighting; index: number }>()
  const cite = (sighting: Sighting, test: (line: ShownLine) => boolean): void => {
    for (const [index, line] of sighting.lines.entries())
      if (test(line) && !isInTable(line)) cited.set(line.text, { sighting, index })
  }
  for (const { values, excerpt, step: number } of evidence) {
    const told = values.filter((value) => !holdsWords(templater.said, value))
    const excerpts = shownLines(excerpt.replace(/…$/, '')).filter(
      ({ text }) => told.length > 0 && (!excerpt.includes('\n') || told.some((value) => text.includes(value))),
    )
    const test = (line: ShownLine): boolean =>
      excerpts.some(
        ({ text }) => line.text.startsWith(text) || line.text.replaceAll(' | ', ' ') === text.replaceAll(' | ', ' '),
      )
    const source =
      sightings.find(({ step, lines }) => step.number === number && lines.some(test)) ??
      sightings.findLast(({ lines }) => lines.some(test))
    if (source) cite(source, test)
  }
  // Words are looked up nowhere, so "Shipped" and "Cloudy" have no evidence.
  const isRepeated = ({ text }: ShownLine): boolean => {
    const value = squash(text.replace(/^[^:|]{2,60}[:|] /, '')).replace(/[.!]$/, '')
    return holdsWords(answer, value) && wordsIn(value).some(isPassing)
  }
  const onLastPage = sightings.filter(({ step }) => step.page!.url === last.step.page!.url)
  if (isQuestion) for (const sighting of onLastPage) cite(sighting, isRepeated)
  if (cited.size > MOST_LINES) return [...readings, ...wholePage]

  for (const { sighting, index } of cited.values()) {
    const words = wordsFor(sighting, index, templater, isPassing)
    readings.push({ after: sighting.step.number, text: words ? `Read ${words}` : 'Read the page' })
  }
  const distinct = readings.filter(
    (reading, at) => readings.findIndex((each) => each.after === reading.after && each.text === reading.text) === at,
  )
  return distinct.length === 0 && isQuestion ? wholePage : distinct
}
