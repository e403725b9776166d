import type { ContentLine } from '../../../shared/results/content.ts'
import { DATE_WORD } from '../../../shared/text/dates/names.ts'
import type { LineReading } from '../language/instruction.ts'
import { NUMBER, toPattern } from '../language/line-patterns.ts'
import { valueIn } from '../replay/read-lines.ts'

interface Form {
  pattern?: string
  anchor?: string
  side?: 'after' | 'before'
}

const LONGEST_LABEL_WORDS = 6
const LONGEST_ANCHOR = 80
const FARTHEST_ANCHOR = 6
const LABELLED = /^[^:|\d]{2,60}(?::| \|) (?=\S)/

const isLasting = (word: string): boolean => !/[\d…#]|\.\.\./.test(word) && !DATE_WORD.test(word)

/** The words at the start that should still be there on another day. */
function lastingRun(words: string[]): string[] {
  const end = words.findIndex((word) => !isLasting(word))
  return words.slice(0, Math.min(end < 0 ? words.length : end, LONGEST_LABEL_WORDS))
}

/** A heading names its record, as "Galaxy S24" does. Any other line's numbers are values, which may change. */
function anchorsOf(line: ContentLine | undefined): string[] {
  if (!line) return []
  const label = LABELLED.exec(line.text)?.[0]
  const words =
    line.text.length > LONGEST_ANCHOR ? `${line.text.split(' ', LONGEST_LABEL_WORDS).join(' ')} …` : line.text
  const loose = label ? `${label}…` : words.replace(NUMBER, '#')
  return line.isHeading && !label && /^\p{L}/u.test(words) && !words.includes('(') ? [words] : [loose]
}

/** The ways to lead to the value between `before` and `after`, those that last best coming first. */
function formsFor(lines: ContentLine[], index: number, [before, value, after]: string[]): Form[] {
  const label = lastingRun(before!.trim().split(' ').toReversed()).toReversed().join(' ')
  const ending = lastingRun(after!.trim().split(' ')).slice(0, 2).join(' ')
  const shape = value!.match(NUMBER)?.length === 1 && value!.split(' ').length <= LONGEST_LABEL_WORDS
  const figure = shape && !value!.split(' ').some((word) => DATE_WORD.test(word)) && value!.replace(NUMBER, '#')
  const labelled = /\p{L}/u.test(label + ending) && `${label} … ${ending}`
  const [previous, next] = [lines[index - 1], lines[index + 1]]
  const above = lines.slice(Math.max(0, index - FARTHEST_ANCHOR), index).toReversed()
  const heading = lines.slice(0, index).findLast((line) => line.isHeading)
  const worded = (line?: ContentLine): string[] => anchorsOf(line).filter((anchor) => /\p{L}{2}/u.test(anchor))
  const below = (pattern: string | false): Form[] =>
    pattern ? [heading, ...above].flatMap(worded).map((anchor) => ({ pattern, anchor, side: 'after' })) : []
  const alone = (pattern: string | false): Form[] => (pattern ? [{ pattern }] : [])
  const beside: Form[] = [
    ...worded(previous).map((anchor) => ({ anchor, side: 'after' as const })),
    ...worded(next).map((anchor) => ({ anchor, side: 'before' as const })),
    ...anchorsOf(previous).map((anchor) => ({ anchor, side: 'after' as const })),
  ]
  // Among records that are alike, a label alone would lead to another's value once this one's is gone.
  const isAmongRecords = lines.filter((line) => line.isHeading).length > 2
  return [
    ...(isAmongRecords ? below(labelled).slice(0, 1) : []),
    ...alone(labelled),
    ...below(labelled),
    // A bare number fits too much to be sought from afar.
    ...(figure === '#' ? beside : []),
    ...below(figure),
    ...beside,
    ...alone(figure !== '#' && figure),
  ]
}

/** The value as it might be on another day. */
function altered(value: string): string {
  return /\d/.test(value) ? value.replace(/\d/g, (digit) => String((Number(digit) % 9) + 1)) : 'Quite otherwise'
}

function readingOf({ pattern, anchor, side }: Form): LineReading | undefined {
  try {
    const [sought, label] = [pattern, anchor].map((each) => (each ? toPattern(each) : undefined))
    return { kind: 'line', pattern: sought, anchor: label, side }
  } catch {
    return undefined
  }
}

/**
 * A reading of `text` in the line at `index`, or else of that line's value. It is tried on the page as it is, and again
 * with the value altered, so it does not rest on the value itself.
 */
export function readingOfValue(
  lines: ContentLine[],
  index: number,
  text: string,
): { instruction: LineReading; shows: string } | undefined {
  const line = lines[index]!
  const withoutLabel = (words: string): string => words.replace(LABELLED, '')
  for (const value of new Set([withoutLabel(text), withoutLabel(line.text), line.text])) {
    const at = line.text.lastIndexOf(value)
    if (at < 0 || !value) continue
    const parts = [line.text.slice(0, at), value, line.text.slice(at + value.length)]
    const later = lines.with(index, { ...line, text: parts.with(1, altered(value)).join('') })
    const bare = (words?: string): string | undefined => words?.replace(/[\s.,;]+$/, '')
    const instruction = formsFor(lines, index, parts)
      .flatMap((form) => readingOf(form) ?? [])
      .find((each) => bare(valueIn(each, lines)) === bare(value) && bare(valueIn(each, later)) === bare(altered(value)))
    if (instruction) return { instruction, shows: value }
  }
  return undefined
}
