import { essence } from './words.ts'

const LONGEST_COUNTRY_CODE = 3

function amountIn(value: string): number {
  return /\d/.test(value) ? Number(value.replace(/[^\d.-]/g, '')) : NaN
}

/** Whether a field's own formatting, such as a phone mask, explains why it holds `value` after `text` was typed. */
export function isFormatted(value: string, text: string): boolean {
  // In an amount, a lost point or sign makes a different number.
  if (/^-?\d+(\.\d+)?$/.test(text) && amountIn(value) === Number(text)) return true
  if (/^(-\d+|-?\d+\.\d+)$/.test(text)) return false
  if (value.trim() === text.trim()) return true

  // A mask may move separators. Any other sign, such as the @ of an address, is part of the text.
  const separators = /\p{L}/u.test(text) ? /[\s()-]/g : /[\s()./+:,-]/g
  const signs = text.replace(separators, '').match(/[^\p{L}\p{N}]/gu) ?? []
  const countOf = (sign: string, within: string): number => within.split(sign).length
  if (signs.some((sign) => countOf(sign, value) < countOf(sign, text))) return false

  const [held, typed] = [essence(value), essence(text)]
  const shiftsDigits = /^\d+$/.test(text) && /^\D*[\d,]+\.\d\d$/.test(value)
  const addsCountryCode =
    value.startsWith('+') && held.endsWith(typed) && held.length - typed.length <= LONGEST_COUNTRY_CODE
  return typed !== '' && !shiftsDigits && (held === typed || addsCountryCode)
}
