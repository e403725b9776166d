import { unescape } from 'node:querystring'
import type { Task } from '../../../shared/tasks/task.ts'
import { isoDay } from '../../../shared/text/dates/formats.ts'
import { daysMentioned, readDay, relativeDay } from '../../../shared/text/dates/relative.ts'
import { soleDayIn } from '../../../shared/text/values/scan.ts'
import { leadingPart, spellingIn } from '../../../shared/text/dates/spelling.ts'
import { HIDDEN } from '../../../shared/secrets/spans.ts'
import { holdsWords, indexOfWords, writtenWords } from '../../../shared/text/words.ts'
import { clausesOf } from '../../safety/limits/reading/clauses.ts'
import { isDay, literal, type Values } from '../language/placeholders.ts'

interface Span {
  start: number
  end: number
  placeholder: string
}

const ADDRESS = /\S+:\/\/\S+|(?<![\w@.])[\w-]+(\.[\w-]+)+\/\S*/g
const LONGEST_NAME_WORDS = 3
const SHORTEST_TELLING = 3
const NEAR_DAYS = ['today', 'yesterday', 'tomorrow']
const NAMES_FOR_KEYS: Record<string, string> = { q: 'search', s: 'search', k: 'search' }

/** All that the user said about a task. */
export function wordsOfTask({ text, remarks }: Task): string {
  return [text, ...remarks.filter(({ kind }) => kind === 'typed').map((remark) => remark.text)].join('\n')
}

/** What a routine's values are taken from. */
interface Wording {
  text: string
  /** What the user asked for and answered, without addresses and prohibitions. */
  said: string
  startedAt: number
}

export function wordingOf(task: Task): Wording {
  const replies = task.pauses.flatMap(({ answer }) => (answer?.kind === 'replied' ? answer.text : []))
  const said = [clausesOf(wordsOfTask(task)).rest.replace(ADDRESS, ' '), ...replies].join('\n')
  return { text: task.text, said, startedAt: task.startedAt }
}

/** The day that the text is, and the format that it is written in. `page` may tell the order of day and month. */
export function dayIn(text: string, page: string): { day: Date; format: string } | undefined {
  const orders = leadingPart(page) === 'M' ? [false, true] : [true, false]
  const days = orders.flatMap((dayFirst) => soleDayIn(text, { dayFirst }) ?? []).map((iso) => new Date(`${iso}T00:00`))
  const spellings = days.flatMap((day) => {
    const spelling = spellingIn(text, day, 'year', page)
    return spelling?.text.toLowerCase() === text.trim().toLowerCase() ? { day, format: spelling.format } : []
  })
  const formats = [...new Set(spellings.map(({ format }) => format))]
  return spellings[0] && { ...spellings[0], format: leadingPart(page) ? formats[0]! : formats.join(' or ') }
}

function nameFrom(label: string): string {
  const words = writtenWords(label.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).filter(
    (word) => !['your', 'the', 'as', 'enter', 'required'].includes(word),
  )
  const wanted = words.slice(0, LONGEST_NAME_WORDS).join(' ').slice(0, 40)
  return Object.hasOwn(NAMES_FOR_KEYS, wanted) ? NAMES_FOR_KEYS[wanted]! : wanted && !isDay(wanted) ? wanted : 'value'
}

function spliced(text: string, spans: Span[], plain: (text: string) => string): string {
  let [result, from] = ['', 0]
  for (const { start, end, placeholder } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < from) continue
    result += plain(text.slice(from, start)) + placeholder
    from = end
  }
  return result + plain(text.slice(from))
}

/** Turns the values that the user gave a task into parameters, and its dates into relative ones. */
export class Templater {
  readonly values: Values
  /** These parameters are too short to be recognised in other text. */
  private readonly ownFieldOnly = new Set<string>()
  private readonly records = new Set<string>()
  readonly said: string
  private readonly days: { phrase: string; isSaid: boolean; day: Date }[]

  /** `pages` is all that the task's pages said. It tells whether they write the day or the month first. */
  constructor(
    private readonly task: Wording,
    private readonly pages: string,
    known: Values = {},
  ) {
    this.said = task.said
    this.values = { ...known }
    const now = new Date(task.startedAt)
    this.days = daysMentioned(this.said).map((each) => ({ ...each, day: relativeDay(each.phrase, now)! }))
  }

  /** Makes the value a parameter, if the user gave it. `label` says what it is. */
  offer(value: string, label: string): void {
    const isKnown = Object.values(this.values).some((known) => known.toLowerCase() === value.toLowerCase())
    if (!isKnown && /[\p{L}\p{N}]/u.test(value) && holdsWords(this.said, value)) this.add(nameFrom(label), value)
  }

  /** Makes a parameter of a value that the user put into a field, and gives its placeholder. `hints` may show a date's format. */
  give(text: string, label: string, hints = ''): string | undefined {
    if (!/[\p{L}\p{N}]/u.test(text)) return undefined
    const now = new Date(this.task.startedAt)
    const date = dayIn(text, leadingPart(hints) ? hints : this.pages)
    const isDate = (value: string): boolean =>
      date !== undefined && readDay(value, now)?.getTime() === date.day.getTime()
    const value = date ? (NEAR_DAYS.find(isDate) ?? isoDay(date.day)) : text
    // Two fields that hold the same small number or the same day seldom mean the same thing.
    const isCommon = date !== undefined || text.length < SHORTEST_TELLING
    const known = Object.entries(this.values).find(
      ([name, each]) => !this.ownFieldOnly.has(name) && (each === text || isDate(each)),
    )
    const name = known?.[0] ?? this.add(nameFrom(label), value)
    if (isCommon) this.ownFieldOnly.add(name)
    return `{${name}${date ? ` as ${date.format}` : ''}}`
  }

  /** Makes a parameter of the words that name a record, unless they hold one already. */
  giveRecord(words: string): void {
    if (words.length >= SHORTEST_TELLING && this.template(words) === literal(words)) this.add('item', words)
    this.records.add(words)
  }

  /** A record's title may stand inside the labels of its controls. */
  isRecord(value: string): boolean {
    return this.records.has(value)
  }

  /** Whether the text is only the number of a day that the task named, as a calendar shows it. */
  isDayNumber(text: string): boolean {
    return this.days.some(({ isSaid, day }) => isSaid && String(day.getDate()) === text)
  }

  /** The text with placeholders. `mayHold` says which of the parameters' values can be meant in it. */
  template(text: string, mayHold: (value: string) => boolean = () => true, plain = literal): string {
    const dates = this.datesIn(text)
    const spans = this.valuesIn(text, (_, value) => mayHold(value))
    const isFree = (span: Span): boolean => !dates.some(({ start, end }) => span.start < end && span.end > start)
    return spliced(text, [...dates, ...spans.filter(isFree)], plain)
  }

  /** The address with a placeholder for each part that is a value. One that the user wrote out stays as it is. */
  templateOfAddress(url: string): string {
    const [, origin, rest = ''] = /^([a-z]+:\/\/[^/?#]*|[^/?#]*)(.*)$/is.exec(url)!
    const templated = rest.replace(/[^/?&#=]+(?![^/?&#]*=)/g, (part) => {
      const text = unescape(part.replaceAll('+', ' '))
      if (text.includes(HIDDEN)) return '{secret}'
      const isWhole = (value: string): boolean => value.toLowerCase() === text.toLowerCase()
      const withValues = this.template(text, isWhole, (plain) => encodeURIComponent(plain.toWellFormed()))
      return withValues.includes('{') ? withValues : literal(part)
    })
    return (
      origin!.replace(HIDDEN, '{password}') +
      (this.task.text.includes(url) && !rest.includes(HIDDEN) ? literal(rest) : templated)
    )
  }

  /** The task's own words with a placeholder for each of these parameters, outside its addresses. */
  templateOfTask(text: string, names: string[]): string {
    const masked = text.replace(ADDRESS, (address) => ' '.repeat(address.length))
    const spans = this.valuesIn(masked, (name) => names.includes(name))
    return spliced(text, spans, literal)
  }

  private valuesIn(text: string, isWanted: (name: string, value: string) => boolean): Span[] {
    return Object.entries(this.values).flatMap(([name, value]) => {
      const start = !this.ownFieldOnly.has(name) && isWanted(name, value) ? indexOfWords(text, value) : -1
      return start < 0 ? [] : { start, end: start + value.length, placeholder: `{${name}}` }
    })
  }

  private add(wanted: string, value: string): string {
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? wanted : `${wanted} ${copy}`
      if (!Object.hasOwn(this.values, name)) return ((this.values[name] = value), name)
    }
  }

  private datesIn(text: string): Span[] {
    const spans: Span[] = []
    for (const { phrase, isSaid, day } of this.days) {
      const reach = /^start of .* month/.test(phrase) ? 'month' : isSaid ? 'day' : 'year'
      const spelling = spellingIn(text, day, reach, this.pages)
      // A date that the user wrote out is meant as it stands.
      if (!spelling || holdsWords(this.said, spelling.text) || (!isSaid && this.spellsOut(day))) continue
      const start = text.toLowerCase().indexOf(spelling.text.toLowerCase())
      const known = Object.keys(this.values).find((name) => this.values[name]!.toLowerCase() === phrase)
      const name = isSaid ? (known ?? this.add('date', phrase)) : phrase
      spans.push({ start, end: start + spelling.text.length, placeholder: `{${name} as ${spelling.format}}` })
    }
    return spans
  }

  private spellsOut(day: Date): boolean {
    return spellingIn(this.said, day, 'day', '') !== undefined
  }
}
