import { ipcRenderer } from 'electron'
import { SIGN_IN_CHANNEL, type FillOrder, type FormKind, type FormReport } from '../../shared/page/sign-in-forms.ts'
import { findForm, isPassword, isShown, type SignInForm } from './fields.ts'

const SETTLED_MS = 400
/** A script may draw the form well after the document has loaded. */
const SECOND_LOOK_MS = 2000
const POLL_MS = 300
const BUTTONS = 'button, [role=button], [type=submit], [type=button], [type=image]'

/** Passwords as they were typed or filled in. Some pages put a hash in their place before sending. */
const entered = new WeakMap<HTMLInputElement, string>()
let focused: HTMLInputElement | undefined
let shown: FormKind | undefined
let sent: SignInForm | undefined
let poll: number | undefined

function report(what: FormReport): void {
  ipcRenderer.send(SIGN_IN_CHANNEL, window.origin, what)
}

/** A form that changes a password often stays, and is emptied. A sign-in form does that when it refuses one. */
function hasGone({ kind, passwords }: SignInForm): boolean {
  if (kind === 'newPassword') return passwords.every((field) => !isShown(field) || field.value === '')
  return !passwords.some(isShown) && shown !== 'password'
}

/** A page with no such form costs nothing between the user's moves. */
function look(always?: 'shown' | 'loaded'): void {
  const form = findForm(focused)?.kind
  if (always || form !== shown) report({ kind: always ?? 'shown', form })
  shown = form
  if (sent && hasGone(sent)) {
    sent = undefined
    report({ kind: 'gone' })
  }
  window.clearTimeout(poll)
  if (shown) poll = window.setTimeout(() => look(), POLL_MS)
}

function noteSending(): void {
  const form = focused && findForm(focused)
  if (!form) return
  const values = form.passwords.flatMap((field) => (field.value && entered.get(field)) || [])
  const username = form.username?.value.trim() ?? ''
  const password = values.at(-1) ?? ''
  if (form.kind === 'username' ? !username : !password) return
  if (password) sent = form
  const previous = values[0] === password ? '' : (values[0] ?? '')
  report({ kind: 'sent', entered: { username, password, previous, isNew: form.kind === 'newPassword' } })
  look()
}

/** A link to another page, such as "Forgot your password?", sends nothing. */
function maySend(event: Event): boolean {
  const path = event.composedPath().filter((each) => each instanceof Element)
  const link = path.find((each) => each instanceof HTMLAnchorElement)
  if (link) return /^(#|javascript:|$)/.test(link.getAttribute('href') ?? '')
  return (
    path.some((each) => each.matches(BUTTONS)) ||
    (path[0] !== undefined && getComputedStyle(path[0]).cursor === 'pointer')
  )
}

function put(field: HTMLInputElement, value: string): void {
  if (field.readOnly && !isPassword(field)) return
  field.focus()
  field.value = value
  if (isPassword(field)) entered.set(field, value)
  focused = field
  for (const name of ['input', 'change']) field.dispatchEvent(new Event(name, { bubbles: true, composed: true }))
}

function fill(order: FillOrder): void {
  const form = order.origin === window.origin ? findForm(focused) : undefined
  if (!form) return
  if (order.kind === 'saved' && order.username && form.username && isShown(form.username))
    put(form.username, order.username)
  for (const field of order.kind === 'new' ? form.fresh : form.passwords.slice(0, 1)) put(field, order.password)
}

function onField(name: 'focusin' | 'input', listener: (field: HTMLInputElement) => void): void {
  const hear = (event: Event): void => {
    const [target] = event.composedPath()
    if (event.isTrusted && target instanceof HTMLInputElement) listener(target)
  }
  window.addEventListener(name, hear, true)
}

/** Tells the main process of this frame's sign-in forms, and fills one in when it says so. */
export function watchSignIns(): void {
  ipcRenderer.on(SIGN_IN_CHANNEL, (_, order: FillOrder) => fill(order))
  window.addEventListener('DOMContentLoaded', ({ isTrusted }) => {
    if (!isTrusted) return
    window.setTimeout(() => look(sent ? undefined : 'loaded'), SETTLED_MS)
    window.setTimeout(() => look(), SECOND_LOOK_MS)
  })
  onField('focusin', (field) => {
    focused = field
    look(shown && 'shown')
  })
  onField('input', (field) => {
    focused = field
    if (isPassword(field)) entered.set(field, field.value)
  })
  window.addEventListener('click', (event) => shown && event.isTrusted && maySend(event) && noteSending(), true)
  window.addEventListener('keydown', ({ key, isTrusted }) => isTrusted && key === 'Enter' && noteSending(), true)
  // A script's `form.submit()` fires only the second.
  for (const name of ['submit', 'formdata']) window.addEventListener(name, noteSending, true)
}
