import { flushSync } from 'react-dom'
import type { Notices } from '../../shared/bridge.ts'
import { send } from '../commands/send.ts'
import { showTaskPanel } from './layout.ts'
import { showPage } from './window.ts'

type Field = Notices['focus']

export const FIELD_IDS: Record<Field, string> = { address: 'address-field', composer: 'composer-field' }

/** Closes a screen, and gives the keyboard back to the page. */
export function leaveScreen(): void {
  showPage()
  send('focusPage', undefined)
}

export function focusField(field: Field): void {
  if (field === 'composer') flushSync(showTaskPanel)
  const element = document.getElementById(FIELD_IDS[field])
  element?.focus()
  if (element instanceof HTMLInputElement) element.select()
}
