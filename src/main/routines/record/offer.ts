import type { Offer, Routine } from '../../../shared/routines/routine.ts'
import { readDay } from '../../../shared/text/dates/relative.ts'
import { writtenWords } from '../../../shared/text/words.ts'
import { ownValue, replacePlaceholders, type Values } from '../language/placeholders.ts'
import { readProgram } from '../language/program.ts'

interface Token {
  word: string
  start: number
  end: number
}

const FILLER = new Set('a an the please my me s is can could would you again now kindly'.split(' '))
const MARK = '\u{e000}'
const MOST_WORDS = 200
// A value that is much longer than the saved one has swallowed another request.
const MOST_EXTRA_WORDS = 3
const ANOTHER_REQUEST = /\b(and|then|but|or|not|don['’]?t|without|except)\b/i

function tokensOf(text: string): Token[] {
  return [...text.matchAll(/\u{e000}|[\p{L}\p{N}]+/gu)]
    .map(({ 0: word, index }) => ({ word: word.toLowerCase(), start: index, end: index + word.length }))
    .filter(({ word }) => !FILLER.has(word))
}

/** Widens a value to the symbols that belong to it, such as a currency sign, but not to the sentence's punctuation. */
function valueBetween(text: string, from: number, to: number, lead: string, tail: string): string {
  let [start, end] = [from, to]
  while (/[^\s\p{L}\p{N}"“‘'(]/u.test(text[start - 1] ?? ' ') && text[start - 1] !== lead) start--
  while (/[^\s\p{L}\p{N}"”’').,;:!?]/u.test(text[end] ?? ' ') && text[end] !== tail) end++
  const isPossessive = /^['’]s\b/.test(text.slice(end)) && !/['’]/.test(tail)
  return text.slice(start, end + (isPossessive ? 2 : 0))
}

/** The parameters' values, if the text says what the template does, apart from case, punctuation and filler words. */
function valuesInTask(template: string, text: string, saved: Values): Values | undefined {
  const names: string[] = []
  const marked = replacePlaceholders(template, ({ name }) => (names.push(name), MARK))
  const [wanted, said] = [tokensOf(marked), tokensOf(text)]
  if (wanted.length === names.length || said.length > MOST_WORDS) return undefined
  const deadEnds = new Set<string>()
  const from = (at: number, position: number, slot: number): Values | undefined => {
    const token = wanted[at]
    if (!token) return position === said.length ? {} : undefined
    if (token.word !== MARK) return said[position]?.word === token.word ? from(at + 1, position + 1, slot) : undefined
    if (deadEnds.has(`${at} ${position}`)) return undefined
    const name = names[slot]!
    const known = ownValue(saved, name) ?? ''
    const furthest = Math.min(said.length, position + writtenWords(known).length + MOST_EXTRA_WORDS)
    for (let end = position + 1; end <= furthest; end++) {
      const edges = [marked[token.start - 1] ?? '', marked[token.end] ?? ''] as const
      const value = valueBetween(text, said[position]!.start, said[end - 1]!.end, ...edges)
      if (ANOTHER_REQUEST.test(value) && !ANOTHER_REQUEST.test(known)) break
      const rest = from(at + 1, end, slot + 1)
      if (rest && (ownValue(rest, name) ?? value) === value) return { ...rest, [name]: value }
    }
    deadEnds.add(`${at} ${position}`)
    return undefined
  }
  return from(0, 0, 0)
}

/** The routine that does what a new task says, with the task's own values. A task that asks for more gets none. */
export function offerFor(text: string, routines: Routine[]): Offer | undefined {
  const offers = routines.flatMap(({ id, name, task, steps, values: saved }) => {
    const given = valuesInTask(task, text, saved) ?? valuesInTask(name, text, saved)
    if (!given) return []
    const { parameters, problems } = readProgram(steps)
    // A value that no step takes would be dropped, and the routine would run for its usual one.
    const isUnused = ([key, value]: [string, string]): boolean =>
      !parameters.some((each) => each.name === key) && value.toLowerCase() !== key
    if (Object.entries(given).some(isUnused)) return []
    const entries = parameters.flatMap((each) => {
      const value = ownValue(given, each.name) ?? ownValue(saved, each.name)
      return each.isSecret ? [] : [{ ...each, value }]
    })
    const isSound = ({ value, isDate }: (typeof entries)[number]): unknown =>
      value !== undefined && (!isDate || readDay(value, new Date()))
    if (problems.length > 0 || !entries.every(isSound)) return []
    return [{ routineId: id, name, values: Object.fromEntries(entries.map((each) => [each.name, each.value!])) }]
  })
  return offers[0]
}
