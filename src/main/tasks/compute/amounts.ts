// Exact amounts: read as pages write them, and written plainly.
import Big from 'big.js'
import type { Quantity } from '../../../shared/tables/computed.ts'
import { scan } from '../../../shared/text/values/scan.ts'
import { isCurrency, isSameUnit, unitNamed } from '../../../shared/text/values/units.ts'
import type { Convention, Value } from '../../../shared/text/values/value.ts'
import { caseless, singular } from '../../../shared/text/words.ts'

export interface Amount {
  size: Big
  /** How many digits follow its decimal mark. */
  decimals: number
  unit?: string
  /** Its currency's sign, if it was written with one. */
  sign?: string
  /** A word after the number that is no known unit, such as "pallets". */
  word?: string
}

const PLAIN = /^-?[1-9]\d*(?:\.(\d\d?))?$/
const MOST_DECIMALS = 20
const SHOWN_DECIMALS = 4
const PLURAL_UNITS = new Set(['byte', 'second', 'minute', 'hour', 'day', 'week', 'month', 'year'])

/** A number's key has every digit, which a float may not. */
export function sizeOf({ kind, keys }: Value): Big | undefined {
  return kind === 'number' ? new Big(keys[0]!.slice('number:'.length)) : undefined
}

/** The amount of a text that holds just one. A price that is struck out does not count. */
export function amountIn(cell: string, convention: Convention): Amount | undefined {
  const text = cell.replace(/~~.*?~~/g, '').trim()
  // Most cells of a large file are plain, and need none of the patterns.
  const plain = PLAIN.exec(text)
  if (plain) return { size: new Big(text), decimals: plain[1]?.length ?? 0 }
  const [value, other] = scan(text, convention)
  const size = value && !other ? sizeOf(value) : undefined
  if (!value || !size) return undefined
  const [before, after] = [text.slice(0, value.start), text.slice(value.end)]
  // Accounts write a negative amount in brackets, or with the minus after it.
  const isDebit = (/^\p{Sc}? ?\( ?$/u.test(before) && /^ ?\)/.test(after)) || /^[-−]$/.test(after)
  const word = value.unit ? undefined : /^ ?(\p{L}[\p{L}/]*)/u.exec(after)?.[1]
  const sign = /\p{Sc}/u.exec(text)?.[0]
  return {
    size: isDebit ? size.abs().neg() : size,
    decimals: Math.max(0, value.decimals ?? 0),
    unit: value.unit ?? (sign && unitNamed(sign)),
    sign,
    word,
  }
}

/** The units among the amounts, if they cannot be added or compared. */
export function mixedUnits(amounts: Amount[]): string[] | undefined {
  const units = [...new Set(amounts.flatMap(({ unit, word }) => unit ?? (word ? singular(caseless(word)) : [])))]
  return units.some((a) => units.some((b) => !isSameUnit(a, b))) ? units : undefined
}

export function sumOf(amounts: Amount[]): Amount {
  return {
    ...(amounts.find(({ unit }) => unit) ?? amounts.find(({ word }) => word)),
    size: amounts.reduce((sum, { size }) => sum.plus(size), new Big(0)),
    decimals: amounts.reduce((most, { decimals }) => Math.max(most, decimals), 0),
  }
}

/** What has more digits than its inputs had, as a quotient may, is told to the cent or to four places. */
export function quantityOf({ size, decimals, unit, sign, word }: Amount): Quantity {
  const most = isCurrency(unit) && size.abs().gte(1) ? 2 : Math.max(SHOWN_DECIMALS, 2 - size.e)
  const own = size.round(most).toFixed().split('.')[1]?.length ?? 0
  const places = own > decimals && isCurrency(unit) ? Math.max(own, 2) : Math.max(own, decimals)
  const digits = size.abs().toFixed(Math.min(places, MOST_DECIMALS))
  const name = unit && PLURAL_UNITS.has(unit) && !size.abs().eq(1) ? `${unit}s` : (unit ?? word)
  const text = sign ? sign + digits : name === '%' ? `${digits}%` : [digits, name].filter(Boolean).join(' ')
  return { text: (size.lt(0) ? '-' : '') + text, exact: size.toFixed(), unit }
}
