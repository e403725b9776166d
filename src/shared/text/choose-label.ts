import { clip, escapeRegExp, squash } from './strings.ts'
import { caseless } from './words.ts'

const MOST_LISTED = 20

function list(labels: string[]): string {
  const shown = labels.slice(0, MOST_LISTED).map((label) => JSON.stringify(clip(squash(label), 40)))
  return shown.join(', ') + (labels.length > MOST_LISTED ? ` and ${labels.length - MOST_LISTED} more` : '')
}

/** Picks the option that `wanted` names. An exact label wins, then a value, then the only label that holds its words. */
export function chooseByLabel<Option>(
  options: Option[],
  wanted: string,
  labelOf: (option: Option) => string,
  valueOf?: (option: Option) => string,
): { chosen: Option } | { problem: string } {
  const lower = caseless(squash(wanted))
  // "5" is no whole word of "5.5", nor "C" of "C++".
  const wholeWords = new RegExp(`(?<![\\p{L}\\p{N}]|\\d[.,])${escapeRegExp(lower)}(?![\\p{L}\\p{N}+#]|[.,]\\d)`, 'u')
  const tests: ((option: Option) => boolean)[] = [
    (option) => squash(labelOf(option)) === squash(wanted),
    (option) => caseless(squash(labelOf(option))) === lower,
    (option) => valueOf?.(option) === wanted,
    (option) => lower !== '' && wholeWords.test(caseless(squash(labelOf(option)))),
  ]
  const matches = tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? []
  if (matches.length === 1) return { chosen: matches[0]! }

  const name = JSON.stringify(clip(wanted, 60))
  if (matches.length === 0) {
    const offered = options.length > 0 ? ` It has ${list(options.map(labelOf))}.` : ''
    return { problem: `has no option ${name}.${offered}` }
  }
  const values = valueOf
    ? ` Give a whole label, or one of their values: ${list(matches.map(valueOf))}.`
    : ' Click the one you mean.'
  return {
    problem: `has ${matches.length} options that match ${name}, which is ambiguous: ${list(matches.map(labelOf))}.${values}`,
  }
}
