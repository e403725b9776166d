// Ways to make what is too long for one page of output fit it.
import { isControl, type ControlAppearance, type ShownLine } from '../../../shared/results/lines.ts'
import { clip } from '../../../shared/text/strings.ts'

/** Cuts at a space near the middle if there is one, and never inside a character. */
function splitText(text: string): string[] {
  if (text.length < 4) return []
  const middle = text.length >> 1
  const space = text.lastIndexOf(' ', middle)
  const at = space > middle / 2 ? space + 1 : middle + Number(/[\udc00-\udfff]/.test(text[middle]!))
  return [text.slice(0, at), text.slice(at)]
}

/** Two lines that hold what one did, or none if it cannot be split. Both halves of a row keep every column. */
export function halvesOf<Line extends ShownLine<ControlAppearance>>(line: Line): Line[] {
  const { parts } = line
  const filled = parts.flatMap((part, index) => (part === null ? [] : index))
  const only = parts[filled[0]!]
  if (filled.length === 1 && typeof only === 'string')
    return splitText(only).map((text) => ({ ...line, parts: parts.with(filled[0]!, text) }))
  if (filled.length < 2) return []
  const middle = filled[Math.ceil(filled.length / 2)]!
  const half = (isFirst: boolean): Line => ({
    ...line,
    parts: parts.filter((part, index) => part === null || index < middle === isFirst),
  })
  return [half(true), half(false)]
}

/** The line with each text of its controls cut to a length, for one that `halvesOf` cannot split. */
export function clippedLine(line: ShownLine, length: number): ShownLine {
  const cut = (text: string | undefined): string | undefined => text && clip(text, length)
  const few = (texts: string[] | undefined): string[] | undefined =>
    texts?.slice(0, length >> 3).map((text) => clip(text, length))
  const parts = line.parts
    .filter((part, index) => part !== null || index < length)
    .map((part) => {
      if (part === null || typeof part === 'string') return part
      if (!isControl(part)) return { ...part, text: clip(part.text, length) }
      const { name, hint, shows, value, href, options, problem } = part
      const texts = { name: clip(name, length), hint: cut(hint), shows: cut(shows), value: cut(value), href: cut(href) }
      // Part of a locator would name something else.
      return { ...part, ...texts, options: few(options), problem: cut(problem), locator: undefined, marked: undefined }
    })
  return { ...line, parts }
}

/** The longest version that fits, of those that `cutTo` makes with ever shorter texts. */
export function longestFitting<Value>(cutTo: (length: number) => Value, fits: (value: Value) => boolean): Value {
  for (let length = 2048; ; length = Math.floor(length * 0.75)) {
    const value = cutTo(length)
    if (length === 0 || fits(value)) return value
  }
}
