import { isCurrency, periodAfter, quantityKey, unitNamed } from './units.ts'
import type { Convention, RecognisedValue, Recogniser, Value } from './value.ts'

const FORMS = [
  /\d{1,3}(?:,\d{3})+(?:\.\d+)?/,
  /\d{1,2}(?:,\d\d)+,\d{3}(?:\.\d+)?/,
  /\d{1,3}(?:\.\d{3})+(?:,\d+)?/,
  /[1-9]\d{0,2}(?:[ '’]\d{3})+(?:[.,]\d+)?/,
  /\d+(?:\.\d+|(?<!\d,\d+),\d+(?![,\d]?\d))?/,
  /(?<![\p{L}\d.])\.\d+/u,
]
const BEFORE =
  /(?:(?<![\p{L}\d)%\0])([-−–]))?(?:((?<!\p{L})(?:[A-Z]{1,2}\$|[A-Z]{3}|Rs|kr)|\p{Sc})\.? ?(?:([-−–])|(\())?)?$/u
const MAGNITUDE = /^(?:[kKMB]|bn| ?(?:thousand|million|billion|trillion|Mio\.?|Mrd\.?))(?!\p{L})/u
const AFTER = /^[ -]?(%|\p{Sc}(?!\d)|[円元원]|sq(?:uare|\.)? \p{L}+|°?\p{L}+(?:\/(?:[sh]|[dm]?[lL])(?!\p{L})|²)?)/u
const POWERS: [RegExp, number][] = [
  [/^(k|thousand)$/i, 3],
  [/^([Mm]|million|Mio\.?)$/, 6],
  [/^(B|bn|billion|Mrd\.?)$/, 9],
  [/^trillion$/, 12],
]

function decimalMarkOf(digits: string, { decimalComma }: Convention): string | undefined {
  const marks = digits.match(/[.,]/g) ?? []
  const last = marks.at(-1)
  if (marks.length > 1) return marks[0] === last ? undefined : last
  const isAmbiguous = /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)
  return !isAmbiguous || last === (decimalComma ? ',' : '.') ? last : undefined
}

/** Multiplies by a power of ten. It works on text, since an ID may have more digits than a float holds. */
function exact(whole: string, fraction: string, power: number): string {
  const padded = fraction.padEnd(power, '0')
  const rest = padded.slice(power).replace(/0+$/, '')
  return `${(whole + padded.slice(0, power)).replace(/^0+/, '') || '0'}${rest && `.${rest}`}`
}

export function wholeNumber(text: string, start: number): Value {
  const number = Number(text)
  return { kind: 'number', text, start, end: start + text.length, keys: [`number:${number}`], number, decimals: 0 }
}

export function negated(value: Value): Value | undefined {
  const { kind, number, keys } = value
  if (kind !== 'number' || !number) return undefined
  const key = keys[0]!.replace(/:-?/, number < 0 ? ':' : ':-')
  return { ...value, keys: [key], number: -number, implies: undefined, quantity: undefined }
}

function readNumber({ 0: digits, index, input }: RegExpExecArray, convention: Convention): RecognisedValue {
  // In "4h 05m", the 05 is no code and the "m" no metre.
  const isMinutes =
    /\d ?h(?:rs?)? ?$/.test(input.slice(Math.max(0, index - 6), index)) &&
    /^\d\d? ?m(?:ins?)?\b/.test(input.slice(index, index + 8))
  if (/^0\d+$/.test(digits) && !isMinutes)
    return { kind: 'code', keys: [`code:${digits}`], implies: [`number:${Number(digits)}`] }
  const mark = decimalMarkOf(digits, convention)
  const [whole = '', fraction = ''] = (mark ? digits.split(mark) : [digits]).map((part) => part.replace(/\D/g, ''))

  const [lead, outerSign, prefix, innerSign, bracket] = BEFORE.exec(input.slice(Math.max(0, index - 8), index))!
  const currency = prefix && unitNamed(prefix)
  const hasLead = !prefix || currency
  const start = index - (hasLead ? lead.length : 0)
  let end = index + digits.length
  // After a currency, "m" is a million and not a metre.
  const magnitude =
    (MAGNITUDE.exec(input.slice(end, end + 12)) ??
      (currency ? /^m(?!\p{L})/u.exec(input.slice(end, end + 2)) : null))?.[0] ?? ''
  end += magnitude.length
  const [tail = '', word = ''] = AFTER.exec(input.slice(end, end + 18)) ?? []
  const named = isMinutes ? 'minute' : unitNamed(word)
  // "$5 CAD" narrows the currency, while "$5 day" does not change it.
  const suffix = currency && !isCurrency(named) ? undefined : named
  if (suffix) end += tail.length

  const unit = suffix ?? (currency || undefined)
  const power = POWERS.find(([name]) => name.test(magnitude.trim()))?.[1] ?? 0
  const size = exact(whole, fraction, power)
  const isBracketed =
    input[start - 1] === '(' && input[end] === ')' && (isCurrency(unit) || mark !== undefined || digits.includes(','))
  // Brackets mean a negative amount in accounts but an aside in prose. An aside follows the words that it is about.
  const isAlone =
    isBracketed && /(?:^|[:=|]|\b(?:is|was|of|at))\s*$/.test(input.slice(Math.max(0, start - 9), start - 1))
  const hasTrailingMinus = fraction.length === 2 && /^[-−]\s*$/.test(input.slice(end, end + 3))
  const isDebit = isAlone || hasTrailingMinus || (bracket !== undefined && input[end] === ')')
  const isMinus = hasLead ? outerSign || innerSign : innerSign && input[index - 2] === ' '
  const signed = (isMinus || isDebit) && size !== '0' ? `-${size}` : size
  const groups = /^\d+( \d+)+$/.test(digits) && !convention.decimalComma ? [...digits.matchAll(/\d+/g)] : undefined
  return {
    kind: 'number',
    start,
    end,
    keys: [`number:${signed}`],
    implies: isBracketed && !isDebit ? [`number:-${size}`] : undefined,
    parts: groups?.map((group) => wholeNumber(group[0], index + group.index)),
    number: Number(signed),
    decimals: fraction.length - power,
    unit,
    period: isCurrency(unit) ? periodAfter(input.slice(end, end + 32)) : undefined,
    quantity: quantityKey(Number(signed), unit),
  }
}

export const NUMBER: Recogniser = {
  pattern: new RegExp(`(?:${FORMS.map(({ source }) => source).join('|')})(?!\\d)`, 'gu'),
  read: readNumber,
}
