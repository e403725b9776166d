import type { Lines } from '../lines.ts'

const RAISABLE = /^[-−]?\d{1,3}(?: ?\p{Sc})?$/u
const CENTS = /^\d\d(?!\d)/
const NUMBER_AT_END = /(\d[\d.,]*?)([.,]?)( ?\p{Sc})?$/u
const CURRENCY = /\p{Sc}|\b(?:USD|EUR|GBP|CHF|SEK|PLN|kr)\b|zł/u
const LENGTH_AT_END = /[\d/] ?(?:[kcdm]?m|ft|in|yd|mi)$/
const POWERS: Record<string, string> = { 2: '²', 3: '³' }
const LONGEST_PRICE = 24
const range = document.createRange()

function boxOf(node: Text, from: number, to: number): DOMRect {
  range.setStart(node, from)
  range.setEnd(node, to)
  return range.getBoundingClientRect()
}

/** How a text sits against the last character of the one before it. */
function placement(node: Text, before: Text): 'raised' | 'smaller' | undefined {
  const end = before.data.trimEnd().length
  const [last, own] = [boxOf(before, end - 1, end), boxOf(node, 0, node.length)]
  const gap = (own.left - last.right) / last.height
  if (gap < -0.4 || gap > 0.5 || own.bottom <= last.top || own.top >= last.bottom) return undefined
  if (last.bottom - own.bottom > last.height * 0.2) return 'raised'
  return own.height < last.height * 0.85 && gap < 0.15 ? 'smaller' : undefined
}

/** The few characters that follow, where the currency may be. */
function textAfter(node: Text): string {
  return (node.nextSibling ?? node.parentElement?.nextSibling)?.textContent?.trimStart().slice(0, 4) ?? ''
}

/**
 * Joins small digits to the number or the unit before them, as its cents or its power, and says whether it did. Left apart, they
 * would read as two numbers or as one that is a hundred times too large.
 */
export function joinRaisedDigits(lines: Lines, node: Text, text: string): boolean {
  if (text.length > 5 || !RAISABLE.test(text) || !lines.lastNode) return false
  const { endText } = lines
  const tail = endText.slice(-LONGEST_PRICE)
  if (POWERS[text] && LENGTH_AT_END.test(tail) && placement(node, lines.lastNode) === 'raised') {
    lines.amend(endText + POWERS[text])
    return true
  }
  const number = NUMBER_AT_END.exec(tail)
  const placed = number && placement(node, lines.lastNode)
  if (!placed) return false

  const [all, whole, mark, sign = ''] = number
  const around = `${tail.slice(Math.max(0, number.index - 4))} ${text} ${textAfter(node)}`
  const isPrice = CENTS.test(text) && CURRENCY.test(around) && !/[.,]\d\d?$/.test(whole!)
  const decimalMark = mark || (whole!.includes('.') ? ',' : '.')
  if (isPrice) lines.amend(`${endText.slice(0, -all.length)}${whole}${decimalMark}${text}${sign}`)
  else if (placed === 'raised' && all === whole) lines.amend(`${endText}^${text}`)
  else return false
  return true
}
