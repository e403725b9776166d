import type { FormKind } from '../../shared/page/sign-in-forms.ts'

export interface SignInForm {
  kind: FormKind
  /** At the second step of a sign-in it may be hidden or read-only. */
  username?: HTMLInputElement
  passwords: HTMLInputElement[]
  /** Those of `passwords` that a new password goes into. */
  fresh: HTMLInputElement[]
}

const OTHER_SECRET = /one.?time|\bt?otp|otp\b|2fa|mfa|(verification|security|auth).?code|cc-|cv[vc]/i
const USER_NAME = /user|login|e-?mail|account|identifier/i
const OLD_PASSWORD = /current|\bold|old\b/i

/** A "Show password" button makes the field a plain one. */
const passwordFields = new WeakSet<HTMLInputElement>()

function namesOf(input: HTMLInputElement): string {
  return `${input.getAttribute('autocomplete') ?? ''} ${input.name} ${input.id}`.replaceAll('_', ' ')
}

function isMarked(input: HTMLInputElement, token: string): boolean {
  return input.getAttribute('autocomplete')?.includes(token) ?? false
}

export function isPassword(input: HTMLInputElement): boolean {
  if (input.type === 'password' && !OTHER_SECRET.test(namesOf(input))) passwordFields.add(input)
  return passwordFields.has(input)
}

function isText(input: HTMLInputElement): boolean {
  return ['text', 'email', 'tel'].includes(input.type) && !isPassword(input) && !OTHER_SECRET.test(namesOf(input))
}

function isNamedForUser(input: HTMLInputElement): boolean {
  return isText(input) && (input.type === 'email' || USER_NAME.test(namesOf(input)))
}

export function isShown(input: HTMLInputElement): boolean {
  const isDrawn = input.checkVisibility({ visibilityProperty: true }) && input.offsetWidth > 1 && input.offsetHeight > 1
  return isDrawn && input.getAttribute('aria-hidden') !== 'true'
}

function inputsBelow(root: Document | ShadowRoot): HTMLInputElement[] {
  return [...root.querySelectorAll('*')].flatMap((element) =>
    element instanceof HTMLInputElement ? [element] : element.shadowRoot ? inputsBelow(element.shadowRoot) : [],
  )
}

function usernameAmong(inputs: HTMLInputElement[], password: HTMLInputElement): HTMLInputElement | undefined {
  const marked = inputs.filter((input) => isMarked(input, 'username'))
  const before = inputs.slice(0, inputs.indexOf(password)).filter((input) => isText(input) && isShown(input))
  const candidates = before.filter((input) => input.form || isNamedForUser(input) || !/search/i.test(namesOf(input)))
  return marked.find(isShown) ?? marked[0] ?? candidates.findLast(isNamedForUser) ?? candidates.at(-1)
}

/** Finds the form of the field that the user was last in, or else the first one that asks for a password. */
export function findForm(focused: HTMLInputElement | undefined): SignInForm | undefined {
  // Walking every shadow root is slow, so that waits until the user has been in one.
  const isInShadow = focused?.getRootNode() instanceof ShadowRoot
  const all = isInShadow ? inputsBelow(document) : [...document.querySelectorAll('input')]
  const shownPasswords = all.filter((input) => isPassword(input) && !input.disabled && isShown(input))
  const own = focused && isShown(focused) ? focused : undefined
  const first = shownPasswords.find(({ form }) => form === own?.form) ?? shownPasswords[0]
  if (!first) {
    const username = own && isNamedForUser(own) ? own : all.find((each) => isMarked(each, 'username') && isShown(each))
    return username && { kind: 'username', username, passwords: [], fresh: [] }
  }
  const passwords = shownPasswords.filter(({ form }) => form === first.form)
  const username = usernameAmong(
    all.filter(({ form }) => form === first.form),
    first,
  )
  const beginsWithOld = passwords.length > 2 || (passwords.length === 2 && OLD_PASSWORD.test(namesOf(first)))
  const kind = passwords.length > 1 || isMarked(first, 'new-password') ? 'newPassword' : 'password'
  return { kind, username, passwords, fresh: passwords.slice(beginsWithOld ? 1 : 0) }
}
