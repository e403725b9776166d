import { holdsMoment, readMoments } from '../../shared/text/dates/moment.ts'
import { isFormatted } from '../../shared/text/formatting.ts'
import { squash } from '../../shared/text/strings.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { rawValue } from '../dom/controls/states.ts'
import { ancestry } from '../dom/tree.ts'
import { askAboutWork } from '../watch/page-work.ts'
import { subjectOf } from './subject.ts'

const NEAREST_WRAPPERS = 3

/** Editors turn line breaks into paragraphs and spaces into no-break spaces, but a line must stay a line. */
function linesOf(text: string): string {
  return text
    .replace(/[\u200b\ufeff]/g, '')
    .split(/\r?\n/)
    .map(squash)
    .filter(Boolean)
    .join('\n')
}

/** A phone field may move the country's code to a picker beside it. */
function dialCodesBeside(field: Element): string[] {
  const wrappers = ancestry(field).slice(1, NEAREST_WRAPPERS + 1)
  const own = wrappers.findLast((each) => !each.matches('body,html,form')) ?? field
  const labels = [...own.querySelectorAll('button,[role=combobox],select')].map(
    (each) => rawValue(each) ?? each.ariaLabel ?? each.getAttribute('title'),
  )
  const shown = own.querySelector('select') ? '' : (own as HTMLElement).innerText
  return [shown, ...labels].join(' ').match(/\+\d{1,4}/g) ?? []
}

function isKept(field: Element, value: string, text: string): boolean {
  if (
    (field as HTMLElement).isContentEditable ? linesOf(value) === linesOf(text) : value === text.replace(/\r\n?/g, '\n')
  )
    return true
  if (/[\r\n]/.test(text.trim() + value.trim())) return value.trim() === text.trim()
  if (isFormatted(value, text)) return true
  // A national number may start with a zero that the international one leaves out.
  if (text.startsWith('+'))
    return dialCodesBeside(field).some((code) =>
      [value, value.replace(/^\(?0/, '')].some((rest) => isFormatted(code + rest, text)),
    )
  const [[shown, ...rivals], [wanted, ...others]] = [readMoments(value), readMoments(text)]
  return shown !== undefined && wanted !== undefined && rivals.length === others.length && holdsMoment(shown, wanted)
}

/** Compares here, so that a secret never leaves the page. `value` is what the field holds instead. */
export async function readBack(id: number, text: string): Promise<{ kept: boolean; value?: string }> {
  // A mask often puts its work off until just after the event.
  if (askAboutWork('pending').timers.some(({ delayMs }) => delayMs === 0))
    await new Promise((resolve) => setTimeout(resolve))
  const element = subjectOf(id)
  const value = rawValue(element) ?? (element as HTMLElement).innerText
  return { kept: isKept(element, value, text), value: secretKind(element) ? undefined : value }
}
