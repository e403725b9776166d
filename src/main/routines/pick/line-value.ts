import type { ContentLine } from '../../../shared/results/content.ts'
import { squash } from '../../../shared/text/strings.ts'
import type { LineReading } from '../language/instruction.ts'
import { linesFor } from '../replay/read-lines.ts'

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
