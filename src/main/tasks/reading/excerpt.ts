// Chooses the lines of a long text that fit a model's room.
import { wordsOf, type ShownLine } from '../../../shared/results/lines.ts'
import { renderLine } from '../../../shared/results/render-lines.ts'
import { clip } from '../../../shared/text/strings.ts'
import { fold, stem, wordsIn } from '../../../shared/text/words.ts'
import type { TokenCounter } from '../../page/snapshot/tokens.ts'

export interface Excerpt {
  /** A marker stands wherever lines are left out. */
  lines: ShownLine[]
  /** How many of the text's lines it holds. */
  kept: number
  tokens: number
}

const LONGEST_LINE = 1000
/** A cut inside a number would make two wrong ones, so a line is cut after a word where it has one. */
const PIECE = new RegExp(`.{1,${LONGEST_LINE}}$|.{1,${LONGEST_LINE}}(?<!\\d)\\s|.{1,${LONGEST_LINE}}`, 'gsu')
const MOST_TERMS = 40
const GAP_TOKENS = 12
/** What a match is worth to the lines before and after it, by distance. An answer tends to follow its words. */
const NEARBY = new Map([
  [-2, 0.2],
  [-1, 0.4],
  [1, 0.6],
  [2, 0.4],
  [3, 0.3],
  [4, 0.2],
])
const MOST_MISFITS = 20

/** Parts each very long paragraph, so that some of it can be shown. */
export function inPieces(lines: ShownLine[]): ShownLine[] {
  return lines.flatMap((line) => {
    if (line.kind === 'row')
      return {
        ...line,
        parts: line.parts.map((part) => (typeof part === 'string' ? clip(part, LONGEST_LINE * 2) : part)),
      }
    const isLong = line.parts.some((part) => typeof part === 'string' && part.length > LONGEST_LINE)
    return isLong
      ? wordsOf(line)
          .match(PIECE)!
          .map((piece) => ({ ...line, parts: [piece] }))
      : line
  })
}

/** Each line's score is the sum over the question's words that it holds, with rare words counting most. */
function scoresOf(lines: ShownLine[], question: string): Float64Array {
  const texts = lines.map((line) => fold(wordsOf(line)))
  const own = new Float64Array(lines.length)
  for (const term of [
    ...new Set(wordsIn(question).map((word) => (/^[a-z]{5,}$/.test(word) ? stem(word) : word))),
  ].slice(0, MOST_TERMS)) {
    // A number or a short word must stand alone, and another word may go on with any ending.
    const isWhole = /^(?:\d+|[a-z]{1,3})$/.test(term)
    const pattern = new RegExp(/^[a-z\d]+$/.test(term) ? `\\b${term}${isWhole ? 's?\\b' : ''}` : term)
    const holders = [...texts.keys()].filter((at) => pattern.test(texts[at]!))
    const rarity = Math.log((lines.length + 1) / (holders.length + 1)) * (/^[a-z]{1,3}$/.test(term) ? 0.4 : 1)
    for (const at of holders) own[at]! += rarity
  }
  return own.map((score, at) => {
    // A row is a record of its own, and says nothing about its neighbours.
    if (lines[at]!.kind === 'row') return score
    return [...NEARBY].reduce((best, [distance, share]) => Math.max(best, (own[at - distance] ?? 0) * share), score)
  })
}

/** For each line, those that it cannot be understood without: its heading or page number, and its table's header. */
function contextsOf(lines: ShownLine[]): number[][] {
  let [heading, header] = [-1, -1]
  return lines.map((line, at) => {
    if (line.heading || line.marker) heading = at
    if (line.kind !== 'row') header = -1
    else if (header < 0) header = at
    return [...new Set([heading, header, at])].filter((each) => each >= 0)
  })
}

/** Takes lines in the given order while they fit. It skips up to `misfits` lines that do not. */
function take(lines: ShownLine[], order: number[], room: number, measure: TokenCounter, misfits = 0): Excerpt {
  const contexts = contextsOf(lines)
  const kept = new Set<number>()
  let tokens = GAP_TOKENS
  for (const at of order) {
    const added = contexts[at]!.filter((each) => !kept.has(each))
    const gaps = added.filter((each) => each > 0 && !kept.has(each - 1) && !kept.has(each + 1)).length
    const cost = added.reduce((sum, each) => sum + measure(renderLine(lines[each]!)) + 1, gaps * GAP_TOKENS)
    if (tokens + cost > room && kept.size > 0) {
      if (misfits-- > 0) continue
      break
    }
    tokens += cost
    for (const each of added) kept.add(each)
  }
  const gap = (from: number, to: number): ShownLine[] =>
    from < to ? [{ parts: [], marker: { kind: 'left_out', from: from + 1, to } }] : []
  const places = [...kept].toSorted((a, b) => a - b)
  const shown = places.flatMap((at, index) => [...gap((places[index - 1] ?? -1) + 1, at), lines[at]!])
  return { lines: [...shown, ...gap((places.at(-1) ?? -1) + 1, lines.length)], kept: kept.size, tokens }
}

/** As many lines as fit, from the one at `start`. */
export function excerptFrom(lines: ShownLine[], start: number, room: number, measure: TokenCounter): Excerpt {
  return take(lines, [...lines.keys()].slice(start), room, measure)
}

/** All the lines if they fit. Otherwise those that bear most on the question, and then those at the start. */
export function excerptAbout(lines: ShownLine[], question: string, room: number, measure: TokenCounter): Excerpt {
  const whole = excerptFrom(lines, 0, room, measure)
  if (whole.kept === lines.length) return whole
  const scores = scoresOf(lines, question)
  const order = [...lines.keys()].toSorted((a, b) => scores[b]! - scores[a]!)
  // A title says what the text is, and a total or a signature comes last.
  const ends = [0, lines.length - 1].filter((at) => measure(renderLine(lines[at]!)) < room / 10)
  return take(lines, [...ends, ...order], room, measure, MOST_MISFITS)
}

/** Shares the room among several texts. What a short one leaves goes to the longer ones. */
export function excerptsAbout(texts: ShownLine[][], question: string, room: number, measure: TokenCounter): Excerpt[] {
  const sizes = texts.map((lines) => excerptFrom(lines, 0, room, measure).tokens)
  const excerpts: Excerpt[] = []
  for (const [done, at] of [...texts.keys()].toSorted((a, b) => sizes[a]! - sizes[b]!).entries()) {
    excerpts[at] = excerptAbout(texts[at]!, question, room / (texts.length - done), measure)
    room -= excerpts[at].tokens
  }
  return excerpts
}
