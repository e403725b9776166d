// A quotation starts and ends at the edge of a word, so an apostrophe or an inch mark opens none.
const QUOTATION =
  /(?<=^|[\s(:=,;])(?:"(?:[^"\\]|\\[^])*"|"[^"]*"|[“”„][^]*?[”“"]|«[^]*?»|「[^]*?」|`[^`]*`|['‘][^]*?['’])(?=$|[\s):=,;.!])/g
const INVISIBLE = /[\p{Cc}\p{Cf}\u2028\u2029]/gu
const FILLER = '\0'

/** Any text as a quotation on one line, which `Wording.value` reads back unchanged. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  )
}

function unquote(quotation: string): string {
  const inside = quotation.slice(1, -1)
  if (quotation.startsWith('«')) return inside.trim()
  if (!/^"[^]*"$/.test(quotation)) return inside
  try {
    return JSON.parse(quotation.replace(/[\n\r\t]/g, (space) => JSON.stringify(space).slice(1, -1))) as string
  } catch {
    // It is not valid JSON, so its backslashes are plain characters, as in a Windows path.
    return inside
  }
}

/** Part of a step. Patterns see its quotations blanked out, so a value is never taken for grammar. */
export class Wording {
  private constructor(
    readonly text: string,
    private readonly masked: string,
  ) {}

  static of(text: string): Wording {
    const masked = text.replaceAll(FILLER, ' ').replace(QUOTATION, ({ length }) => `"${FILLER.repeat(length - 2)}"`)
    return new Wording(text, masked).slice(0, text.length)
  }

  get isQuoted(): boolean {
    return this.masked.length > 1 && this.masked === `"${FILLER.repeat(this.masked.length - 2)}"`
  }

  get holdsQuotation(): boolean {
    return this.masked.includes(FILLER)
  }

  /** A quotation's content, or else the text as it stands. */
  get value(): string {
    return this.isQuoted ? unquote(this.text) : this.text
  }

  /** The pattern's named groups. It needs the `d` flag. */
  match(pattern: RegExp): Partial<Record<string, Wording>> | undefined {
    const match = pattern.exec(this.masked)
    if (!match) return undefined
    const groups = Object.entries(match.indices?.groups ?? {})
    return Object.fromEntries(groups.flatMap(([name, span]) => (span ? [[name, this.slice(...span)]] : [])))
  }

  /** The pattern needs the `g` flag. */
  split(separator: RegExp): Wording[] {
    let start = 0
    const parts = [...this.masked.matchAll(separator)].map(({ index, 0: { length } }) => {
      const part = this.slice(start, index)
      start = index + length
      return part
    })
    return [...parts, this.slice(start, this.text.length)].filter(({ text }) => text)
  }

  private slice(start: number, end: number): Wording {
    const masked = this.masked.slice(start, end)
    const from = start + masked.length - masked.trimStart().length
    const to = from + masked.trim().length
    return new Wording(this.text.slice(from, to), this.masked.slice(from, to))
  }
}
