import type { ContentLine } from '../../../shared/results/content.ts'
import { DATE_WORD } from '../../../shared/text/dates/names.ts'
import { holdsWords, writtenWords } from '../../../shared/text/words.ts'
import type { LineReading } from '../language/instruction.ts'
import { NUMBER, toPattern } from '../language/line-patterns.ts'
import { filled, withoutPlaceholders } from '../language/placeholders.ts'
import { linesFor } from '../replay/read-lines.ts'
import type { SeenStep } from './seen-steps.ts'
import type { Templater } from './templater.ts'

/** Whether a word belongs to this one answer, so that the page may not have it on another day. */
export type IsTransient = (word: string) => boolean

/** One way to lead to a line. It is of no use if a part that it names is undefined. */
interface LineLocator {
  pattern?: string
  anchor?: string
  side?: 'after' | 'before'
}

const LONGEST_ANCHOR_WORDS = 7
const LONGEST_LABEL_WORDS = 5

/** The line's lasting words, with wildcards for what may differ another day, or nothing if none would last. */
function patternFor(line: string, isTransient: IsTransient): string | undefined {
  const [, label] = /^([^:|]{2,60}?)(?::| \|) \S/.exec(line) ?? []
  if (label && !/\d/.test(withoutPlaceholders(label))) return `${label}${line[label.length] === ':' ? ':' : ''} …`
  const tokens = (line.match(/(?:\{[^{}]*\}|\S)+/g) ?? []).map((token) => {
    if (DATE_WORD.test(token)) return '…'
    if (/\d/.test(withoutPlaceholders(token)))
      return /\p{L}{3}|\p{L}\d|\{/u.test(token) ? '…' : token.replace(NUMBER, '#')
    return writtenWords(withoutPlaceholders(token)).some(isTransient) ? '…' : token
  })
  const start = tokens.findIndex((token) => /\p{L}{2}|°/u.test(token))
  if (start < 0) return undefined
  const length = tokens.slice(start + 1).findIndex((token, at) => /[…#]/.test(token) || at === LONGEST_ANCHOR_WORDS)
  const end = length < 0 ? tokens.length : start + 1 + length
  const kept = tokens.slice(0, end + (tokens[end]?.includes('#') ? 1 : 0))
  return `${kept.join(' ')} …`.replace(/…( …)+/g, '…')
}

function readingIn({ pattern, side, anchor }: LineLocator): LineReading {
  const [sought, label] = [pattern, anchor].map((each) => (each ? toPattern(each) : undefined))
  return { kind: 'line', pattern: sought, side, anchor: label }
}

/**
 * A reading that leads to this line and no other, tried on the page as the task saw it. `value` is what it must single
 * out in the line.
 */
export function readingOfLine(
  { lines, isNewPage, startedAt }: SeenStep,
  index: number,
  templater: Templater,
  isTransient: IsTransient,
  value?: string,
): LineReading | undefined {
  const { text, isHeading } = lines[index]!
  const anchorOf = (line: ContentLine | undefined): string | undefined => {
    const words = line && templater.template(line.text)
    return words &&
      words.length <= 60 &&
      !/\d/.test(withoutPlaceholders(words)) &&
      !writtenWords(withoutPlaceholders(words)).some(isTransient)
      ? words
      : undefined
  }
  const heading = lines.slice(0, index).findLast((line) => line.isHeading)
  const [previous, next] = [lines[index - 1], lines[index + 1]]
  const isLabel = (line?: ContentLine): boolean =>
    !line?.isControls && writtenWords(line?.text ?? '').length <= LONGEST_LABEL_WORDS
  const isNamed = (line?: ContentLine): boolean =>
    isLabel(line) && holdsWords(templater.said, line?.text.replace(/:$/, '') ?? '')
  // Among a step's changes, two lines may follow each other that do not on the page.
  const isLabelled = isNamed(previous) || (!isHeading && isLabel(previous) && isNewPage)
  // A dashboard puts the figure above its label.
  const isCaptioned = !isNamed(previous) && isLabel(next) && (isNamed(next) || (isHeading && /\d/.test(text)))
  const own = patternFor(templater.template(text), isTransient)
  const shape = /\d/.test(text) && text.length < 30 ? text.replace(NUMBER, '#').replace(/\p{L}{4,}/gu, '…') : undefined
  const forms = (): LineLocator[] => [
    { pattern: own },
    { pattern: own, side: 'after', anchor: anchorOf(heading) },
    { side: 'before', anchor: isCaptioned ? anchorOf(next) : undefined },
    // The record that the task names outranks a description that happens to stand above the value.
    {
      pattern: shape,
      side: 'after',
      anchor: isNamed(heading) && heading !== previous && !isNamed(previous) ? anchorOf(heading) : undefined,
    },
    { side: 'after', anchor: isLabelled ? anchorOf(previous) : undefined },
    { pattern: shape, side: 'after', anchor: anchorOf(heading) },
    { pattern: shape },
  ]
  const leadsThere = (form: LineLocator): boolean => {
    if (!Object.values(form).every(Boolean)) return false
    try {
      const reading = filled(readingIn(form), templater.values, new Date(startedAt))
      const [match, ...others] = linesFor(reading, lines)
      return (
        match?.text.includes(text) === true &&
        (value ?? match.value) === match.value &&
        others.every((each) => each.text === match.text)
      )
    } catch {
      return false
    }
  }
  const chosen = forms().findIndex(leadsThere)
  if (chosen < 0) return undefined
  // The record that the task named, as in "the price of the lamp", could be another one.
  const isRecord =
    heading && forms()[chosen]!.anchor === heading.text && lines.filter((line) => line.isHeading).length > 2
  if (isRecord) templater.offer(heading.text, 'item')
  // The forms are made again, since the anchor may now hold a parameter.
  return readingIn(forms()[chosen]!)
}
