import { escapeRegExp, squash } from '../../../shared/text/strings.ts'
import type { LinePattern } from './instruction.ts'

export interface LineMatch {
  index: number
  /** What the first wildcard stood for. */
  value?: string
  /** The line holds the pattern's words and nothing more, as a label does. */
  isBare: boolean
}

export const NUMBER = /(?:(?<![\p{L}\p{N}])[-−+])?\d+(?:[.,'’\u00a0\u202f]\d+)*/gu
const NOTHING = new RegExp('').source
const LONGEST_PATTERN = 500

export function toPattern(text: string): LinePattern {
  const pattern = squash(text).split(/(\s?(?:…|\.\.\.)\s?|#(?!\d))/)
  if (!/[^\s….]/.test(text)) throw new Error('It does not say which words to look for.')
  if (text.length > LONGEST_PATTERN) throw new Error('Give only a few words of the line to look for.')
  return pattern.map((piece, index) => (index % 2 === 1 && piece !== '#' ? '…' : piece))
}

export function describePattern(pattern: LinePattern): string {
  return squash(
    pattern
      .join('')
      .replace(/(?<!\()…/g, ' …')
      .replace(/…(?![,.:;!?)])/g, '… '),
  )
}

/** The stretches between one `…` and the next. They are sought in turn, so no pattern can backtrack. */
function stretchesOf(pattern: LinePattern): RegExp[] {
  const sources = ['']
  for (const [index, piece] of pattern.entries()) {
    if (index % 2 === 1 && piece === '…') sources.push('')
    else {
      // "7 orders" is "1 order" on another day.
      const words = escapeRegExp(piece).replace(/(?<=\p{L}{3})s?(?!\p{L})/gu, 's?')
      sources[sources.length - 1] += index % 2 === 1 ? `(${NUMBER.source}|#)` : words.replace(/\s+/g, '\\s*')
    }
  }
  const edge = '(?:(?<![\\p{Script=Latin}\\p{N}])|(?![\\p{Script=Latin}\\p{N}]))'
  return sources.map((source) => new RegExp(source && edge + source + edge, 'giu'))
}

function matchLine(stretches: RegExp[], line: string): (Omit<LineMatch, 'index'> & { fit: number }) | undefined {
  const values: string[] = []
  let [start, end] = [0, 0]
  for (const [index, stretch] of stretches.entries()) {
    const isOpenEnd = index > 0 && index === stretches.length - 1 && stretch.source === NOTHING
    stretch.lastIndex = isOpenEnd ? line.length : end
    const match = stretch.exec(line)
    if (!match) return undefined
    if (index === 0) start = match.index
    else values.push(line.slice(end, match.index))
    values.push(...match.slice(1))
    end = match.index + match[0].length
  }
  const isWhole = start === 0 && !/[\p{L}\p{N}]/u.test(line.slice(end))
  const value = (values[0] ?? line.slice(end)).replace(/^[\s:|]+|[\s.,;|]+$/g, '')
  return { value: value || undefined, isBare: isWhole && !value, fit: start > 0 ? 1 : isWhole ? 3 : 2 }
}

/** The lines that fit best: those that are the pattern, or else start with it, or else hold it. */
export function matchLines(pattern: LinePattern, lines: string[]): LineMatch[] {
  const stretches = stretchesOf(pattern)
  const matches = lines.flatMap((line, index) => {
    const match = matchLine(stretches, line)
    return match ? [{ ...match, index }] : []
  })
  const best = matches.reduce((most, { fit }) => Math.max(most, fit), 0)
  return matches.filter(({ fit }) => fit === best)
}
