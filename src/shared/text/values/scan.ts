import { DATES } from '../dates/written.ts'
import { squash } from '../strings.ts'
import { ADDRESSES, CODES } from './names.ts'
import { NUMBER } from './numbers.ts'
import type { Convention, Value } from './value.ts'

const RECOGNISERS = [...ADDRESSES, ...DATES, ...CODES, NUMBER]
const COMMA_LANGUAGE = /(?<!\p{L})(?:und|der|für|les|des|pour|del|los|che|het|een|och|się|não|и)(?!\p{L})/gu

/** Turns other scripts' digits, wide forms and odd spaces into ASCII. Every character keeps its index. */
function plain(text: string): string {
  return text
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u0966-\u096f]/g, (digit) => String(digit.charCodeAt(0) - 0x966))
    .replace(/[\u00a0\u2009\u202f\uff01-\uff5e\uffe5]/g, (sign) => sign.normalize('NFKC'))
    .replace(/[\u2010\u2011]/g, '-')
}

/** The numbers, dates, times, IDs and addresses of a text, in order. */
export function scan(text: string, convention: Convention = {}): Value[] {
  let rest = plain(text)
  const values: Value[] = []
  for (const recogniser of RECOGNISERS) {
    if (!/[\d@/\\]|www\./.test(rest)) break
    // What one recogniser has read is masked, so that the later ones do not read it again.
    let [masked, done] = ['', 0]
    recogniser.pattern.lastIndex = 0
    for (let match; (match = recogniser.pattern.exec(rest));) {
      const reading = recogniser.read(match, convention)
      if (!reading) continue
      const start = Math.max(done, reading.start ?? match.index)
      const end = reading.end ?? match.index + match[0].length
      values.push({ ...reading, start, end, text: text.slice(start, end) })
      masked += rest.slice(done, start) + '\0'.repeat(end - start)
      done = end
    }
    rest = masked + rest.slice(done)
  }
  return values.toSorted((a, b) => a.start - b.start)
}

/** Tells from a text's unambiguous numbers and dates, or else its language, how to read the ambiguous ones. */
export function conventionOf(text: string, otherwise: Convention = {}): Convention {
  const countOf = (pattern: RegExp): number => text.match(pattern)?.length ?? 0
  const vote = (yes: number, no: number): boolean | undefined => (yes === no ? undefined : yes > no)
  const decimalComma =
    vote(countOf(/\d,\d\d?(?![\d,])|\d\.\d{3} ?€/g), countOf(/(?<![\d.])\d+\.\d\d?(?![\d.]?\d)|\$\d+,\d{3}/g)) ??
    otherwise.decimalComma ??
    (countOf(COMMA_LANGUAGE) > 1 || undefined)
  const dayFirst = vote(
    countOf(/(?<![\d/-])(?:1[3-9]|2\d|3[01])[/-]\d\d?[/-]\d\d/g),
    countOf(/(?<![\d/-])\d\d?[/-](?:1[3-9]|2\d|3[01])[/-]\d\d/g),
  )
  return { ...otherwise, decimalComma, dayFirst: dayFirst ?? otherwise.dayFirst ?? (decimalComma || undefined) }
}

/** The text's date as YYYY-MM-DD, if it is the only value and is unambiguous, which 03/04/2027 is not. */
export function soleDayIn(text: string, convention?: Convention): string | undefined {
  const [value, other] = scan(squash(text).replace(/[ T]00:00(:00)?$/, ''), convention)
  return value?.keys.length === 1 && !other ? /^date:(\d{4}-\d\d-\d\d)$/.exec(value.keys[0]!)?.[1] : undefined
}
