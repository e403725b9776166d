import { HIDDEN, type Span } from './spans.ts'

/** Each issuer's prefixes, with the lengths that it gives out. */
const ISSUED = new RegExp(
  `^(${[
    String.raw`4\d{15}`, // Visa
    String.raw`(5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}`, // Mastercard
    String.raw`3[47]\d{13}`, // American Express
    String.raw`(6011|64[4-9]\d|65\d\d)\d{12}`, // Discover
    String.raw`35(2[89]|[3-8]\d)\d{12}`, // JCB
    String.raw`(30[0-5]|3[689]\d)\d{11}(\d\d)?`, // Diners Club
    String.raw`62\d{14}(\d{3})?`, // UnionPay
    String.raw`(5018|5020|5038|5893|6304|6759|676[1-3]|220[0-4])\d{12}`, // Maestro and Mir
  ].join('|')})$`,
)
const GAP = '[ \u00a0\u202f.-]'
const MANY_DIGITS = new RegExp(String.raw`\d{4}${GAP}?\d{4}${GAP}?\d\d${GAP}?\d\d`)
// A lookahead, so that a number before the card's does not use up its first groups.
const WRITTEN = new RegExp(
  String.raw`(?<![\w/#]|\w[.-])(?=(\d{14,19}|\d{4}(${GAP})(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5}))(?!\w|[.-]\w))`,
  'g',
)
const CALLED_OTHER =
  /\b(order|invoice|tracking|parcel|shipment|ticket|serial|imei|iban|ref(erence)?|transaction)\W{0,3}(number|no|id)?\W{0,3}$/i
const WITHIN_IBAN = /\b[A-Z]{2}\d\d( [A-Z\d]{4})* $/
const LONGEST_LEAD = 30

function passesLuhn(digits: string): boolean {
  const terms = Array.from(digits, (digit, index) => Number(digit) * ((digits.length - index) % 2 === 0 ? 2 : 1))
  return terms.reduce((sum, term) => sum + (term > 9 ? term - 9 : term), 0) % 10 === 0
}

/** Whether the whole text is a card number: it has an issuer's prefix and length, and passes Luhn's test. */
export function isCardNumber(text: string): boolean {
  const digits = text.replace(/[\s.-]/g, '')
  return ISSUED.test(digits) && passesLuhn(digits)
}

/** One number in ten passes Luhn's test by chance, so a label such as "Order number" outweighs it. */
export function namesOtherNumber(label: string): boolean {
  return CALLED_OTHER.test(label)
}

/** The card numbers in a text. The last four digits stay, since people tell their cards apart by them. */
export function cardNumbersIn(text: string, before = ''): Span[] {
  if (!MANY_DIGITS.test(text)) return []
  return [...text.matchAll(WRITTEN)].flatMap(({ 1: number = '', index: start }) => {
    if (!isCardNumber(number)) return []
    const lead = `${before.slice(-LONGEST_LEAD)} ${text.slice(Math.max(0, start - LONGEST_LEAD), start)}`
    if (namesOtherNumber(lead) || WITHIN_IBAN.test(lead)) return []
    return { start, end: start + number.length, shown: `${HIDDEN} ${number.slice(-4)}` }
  })
}
