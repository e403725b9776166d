// Reads what a page showed in answer to a step.
import { contentOf, type ContentLine } from '../../../shared/results/content.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import { isControl, type ShownControl } from '../../../shared/results/lines.ts'
import { has, itemsOf, linesIn } from '../../../shared/results/result.ts'

const MOST_CLOSING_LINES = 12

/** The messages that showed only for a moment, or off screen. */
export function noticesIn(items: ResultItem[]): string[] {
  return itemsOf(items, 'messages').flatMap(({ texts }) => texts)
}

/** A link on a line of its own is content, such as a search's result. Buttons, fields and rows of links are not. */
function isToolbar({ isMenu, isControls, isHeading, source }: ContentLine): boolean {
  const controls = source.parts.filter(isControl)
  return isMenu || (isControls && !isHeading && (controls.length > 1 || controls.some(({ role }) => role !== 'link')))
}

/** What the last step brought up. After a change, a passing notice says more than the page that follows. */
export function closingLines(items: ResultItem[], hasSent: boolean): string[] {
  const lines = contentOf(items).filter((line) => !isToolbar(line))
  const start = Math.max(0, has(items, 'page') ? lines.findIndex(({ isHeading }) => isHeading) : 0)
  const notices = noticesIn(items)
  if (notices.length > 0 && (lines.length === 0 || (hasSent && has(items, 'page')))) return notices
  return lines.slice(start, start + MOST_CLOSING_LINES).map(({ text }) => text)
}

/** The field that kept a form from being sent. A form that was taken and then emptied may mark its fields too. */
export function refusedField(snapshot: ResultItem[], typed: Set<string>): ShownControl | undefined {
  const controls = linesIn(snapshot).flatMap(({ parts }) => parts.filter(isControl))
  const isAsTyped = typed.has('') || controls.some(({ value }) => value && typed.has(value.toLowerCase()))
  return isAsTyped ? controls.find(({ states }) => states?.includes('invalid')) : undefined
}
