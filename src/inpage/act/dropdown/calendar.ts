// The calendar that a date field has opened.
import { readMoments } from '../../../shared/text/dates/moment.ts'
import { isDisabled } from '../../dom/controls/roles.ts'
import { identify } from '../../dom/identity.ts'
import { elementsIn, hasClass, isDrawn, ownText } from './drawn.ts'
import { lists } from './list.ts'

const DAY_NAMES = ['data-date', 'data-day', 'title', 'aria-label']
const FARTHER = /year|super|double|decade/i

export interface Calendar {
  /** Its words, among which is the month that it shows. */
  text: string
  /** The first and the last day that it names in full. */
  span?: [string, string]
  day?: { id: number; isDisabled: boolean }
  /** The button that leads a month towards the day. */
  turn?: number
}

function dateOf(cell: Element): string | undefined {
  if (!/^\d\d?$/.test(cell.textContent.trim())) return undefined
  const readings = DAY_NAMES.map((name) => readMoments(cell.getAttribute(name)?.replace(/^Choose /, '') ?? ''))
  return readings.find((moments) => moments.length === 1)?.[0]!.date
}

export function readCalendar(date: string): Calendar {
  const parts = lists().flatMap(elementsIn).filter(isDrawn)
  const textOf = (part: Element): string =>
    part instanceof HTMLSelectElement ? (part.selectedOptions[0]?.label ?? '') : ownText(part)
  const text = parts.map(textOf).join(' ')
  const days = parts.flatMap((cell) => [dateOf(cell) ?? []].flat().map((named) => ({ cell, named })))
  if (days.length === 0) return { text }
  const names = days.map(({ named }) => named).toSorted()
  const cell = days.find(({ named }) => named === date)?.cell
  const way = date < names[0]! ? /prev/i : /next/i
  const turn = parts.find((part) => {
    const name = `${part.ariaLabel ?? ''} ${part.getAttribute('class') ?? ''}`
    return way.test(name) && !FARTHER.test(name) && !/\d/.test(part.textContent) && !isDisabled(part)
  })
  return {
    text,
    span: [names[0]!, names.at(-1)!],
    day: cell && { id: identify(cell), isDisabled: isDisabled(cell) || hasClass(cell, /disabled/i) },
    turn: turn && identify(turn),
  }
}
