import { essence, writtenWords } from './words.ts'

const LONGEST_COUNTRY_CODE = 3

const AMOUNT = /^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/

/** A comma before the last one or two digits is a decimal comma. */
function amountIn(value: string): number {
  const plain = /,\d\d?\D*$/.test(value) ? value.replaceAll('.', '').replace(/,(?=\d+\D*$)/, '.') : value
  return /\d/.test(value) ? Number(plain.replace(/[^\d.-]/g, '')) : NaN
}

/** Whether a field's own formatting, such as a phone mask, explains why it holds `value` after `text` was typed. */
export function isFormatted(value: string, text: string): boolean {
  // In an amount, a lost point or sign makes a different number.
  if (AMOUNT.test(text) && amountIn(value) === amountIn(text)) return true
  if (/^(-\d+|-?\d+\.\d+)$/.test(text)) return false
  if (value.trim() === text.trim()) return true
  // Words that run together or come apart are other words.
  if (!/\d/.test(text) && writtenWords(value).length !== writtenWords(text).length) return false

  // A mask may move separators. Any other sign, such as the @ of an address, is part of the text.
  const separators = /\p{L}/u.test(text) ? /[\s()-]/g : /[\s()./+:,-]/g
  const signs = text.replace(separators, '').match(/[^\p{L}\p{N}]/gu) ?? []
  const countOf = (sign: string, within: string): number => within.split(sign).length
  if (signs.some((sign) => countOf(sign, value) < countOf(sign, text))) return false

  const [held, typed] = [essence(value), essence(text)]
  const shiftsDigits = /^\d+$/.test(text) && /^\D*([\d,]+\.\d\d?|[\d.]+,\d\d?)\D*$|^-\d/.test(value)
  const addsCountryCode =
    value.startsWith('+') && held.endsWith(typed) && held.length - typed.length <= LONGEST_COUNTRY_CODE
  return typed !== '' && !shiftsDigits && (held === typed || addsCountryCode)
}
