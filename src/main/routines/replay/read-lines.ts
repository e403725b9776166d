import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { contentOf, type ContentLine } from '../../../shared/results/content.ts'
import { has } from '../../../shared/results/result.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { writtenWords } from '../../../shared/text/words.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { NotFound, required, type StepExecutor } from './step-executor.ts'
import type { LinePattern, LineReading } from '../language/instruction.ts'
import { describePattern, matchLines } from '../language/line-patterns.ts'
import { asText } from '../../../shared/text/markdown.ts'
import type { Found } from './row-run.ts'

interface Sought {
  text: string
  value: string
}

const MOST_MATCHES = 20
const MOST_CANDIDATES = 30
// How far below its anchor a line may be. Further on, it belongs to something else.
const REACH = 12

export async function wholePage(executor: StepExecutor): Promise<ContentLine[]> {
  return contentOf(required(await executor.do({ action: 'snapshot', args: { full: true, budget: 0 } })).items)
}

export function quotation(lines: string[]): Found {
  return { markdown: lines.map((line) => asText(clip(line, 1000))).join('\n\n'), plain: lines.join('\n') }
}

/** The lines that a step asks for, each with the value that it stands for. Menus come last. */
export function linesFor(reading: LineReading, page: ContentLine[]): Sought[] {
  const inContent = linesAmong(
    reading,
    page.filter(({ isMenu }) => !isMenu),
  )
  return inContent.length > 0 ? inContent : linesAmong(reading, page)
}

function linesAmong({ pattern, anchor, side }: LineReading, lines: ContentLine[]): Sought[] {
  const page = side === 'before' ? lines.toReversed() : lines
  const texts = page.map(({ text }) => text)
  if (!anchor) {
    return matchLines(pattern!, texts).map(({ index, value }) => {
      const text = texts[index]!
      // A label that stands alone has its value on the next line.
      const isLabel = value === undefined && matchLines(pattern!, [text])[0]!.isBare
      const next = isLabel && !page[index + 1]?.isHeading ? texts[index + 1] : undefined
      return { text: next ? `${text} ${next}` : text, value: next ?? value ?? text }
    })
  }
  return matchLines(anchor, texts).flatMap(({ index }) => {
    const following = page.slice(index + 1, index + 1 + REACH)
    const end = following.findIndex(({ isHeading }, at) => isHeading && (at > 0 || page[index]!.isHeading))
    const below = following.slice(0, end < 0 ? undefined : end).map(({ text }) => text)
    const match = pattern ? matchLines(pattern, below)[0] : { index: 0, value: undefined }
    const text = match && below[match.index]
    return text ? [{ text: `${texts[index]!.replace(/:$/, '')}: ${text}`, value: match.value ?? text }] : []
  })
}

/** The lines without what is struck out, so that an old price is not taken for the price. */
export function withoutStruck(lines: ContentLine[]): ContentLine[] {
  return lines.flatMap((line) => {
    const text = squash(line.struck.flat().reduce((left, struck) => left.replace(squash(struck), ' '), line.text))
    return text ? { ...line, text } : []
  })
}

/** The one value that a reading finds, with its sign or its unit. There is none if it finds several. */
export function valueIn(reading: LineReading, lines: ContentLine[]): string | undefined {
  const [value, ...others] = new Set(linesFor(reading, lines).map((line) => line.value))
  if (value === undefined || others.length > 0) return undefined
  const { pattern } = reading
  return pattern?.length === 3 && pattern[1] === '#' ? pattern.with(1, value).join('') : value
}

function longestWords(pattern: LinePattern): string | undefined {
  return pattern.filter((_, index) => index % 2 === 0).toSorted((a, b) => b.length - a.length)[0]
}

/** Lines that could be the sought one in other words: first those that share a word with it, then those with numbers. */
function candidatesFor(sought: string, page: ContentLine[]): string[] {
  const words = new Set(writtenWords(sought).filter((word) => word.length > 2))
  const texts = page.map(({ text }) => text)
  const alike = texts.filter((text) => writtenWords(text).some((word) => words.has(word)))
  return [...new Set([...alike, ...texts.filter((text) => /\d/.test(text))])].slice(0, MOST_CANDIDATES)
}

/** `known` is the whole page, if the step before has just read it. */
export async function readLine(
  executor: StepExecutor,
  reading: LineReading,
  known?: ContentLine[],
): Promise<Found & { value: string }> {
  const { pattern, anchor, side, keepAs } = reading
  const sought = [pattern, anchor].flatMap((each) => (each ? quote(describePattern(each)) : [])).join(` ${side} `)
  let page = known ?? (await wholePage(executor))
  if (linesFor(reading, page).length === 0) {
    await executor.waitFor(longestWords(pattern ?? anchor!))
    page = await wholePage(executor)
  }
  if (linesFor(reading, withoutStruck(page)).length > 0) page = withoutStruck(page)
  const lines = linesFor(reading, page)
  if (lines.length === 0) {
    const candidates = keepAs ? [] : candidatesFor(sought, page)
    const index = await executor.pick(`the line ${sought}`, candidates)
    if (index === undefined) throw new NotFound(`The page has no line like ${sought}.`)
    return { ...quotation([candidates[index]!]), value: '' }
  }
  const texts = [...new Set(lines.map(({ text }) => text))]
  if (texts.length > MOST_MATCHES || (keepAs && new Set(lines.map(({ value }) => value)).size > 1))
    throw new NotFound(`${texts.length} lines of the page are like ${sought}. Give more of the line's words.`)
  return { ...quotation(texts), value: lines[0]!.value, watched: valueIn(reading, page) }
}

export async function readPart(executor: StepExecutor, part: ElementQuery | undefined): Promise<Found> {
  const target = part && (await executor.locate(part))
  const { items } = required(await executor.do({ action: 'read', args: { target } }))
  if (has(items, 'more')) executor.note('The page is long, so only its beginning was read.')
  return quotation(contentOf(items).map((line) => line.text))
}
