import type { FormKind } from '../page/sign-in-forms.ts'

/** What may be known of a saved login outside the keyring. */
export interface SavedLogin {
  id: number
  origin: string
  username: string
}

/** A whole login. Some sites ask for no user name, and then it is empty. */
export interface Login extends Omit<SavedLogin, 'id'> {
  password: string
  note?: string
  /** What an authenticator makes one-time codes from: an `otpauth:` address, or the bare key. */
  codeSecret?: string
}

/** Asks whether to keep the password that the user has just signed in with. The window is not given that password. */
export interface SaveOffer {
  id: string
  origin: string
  username: string
}

/** What can be put into the sign-in form that a tab shows. `origin` is that of the form's own frame. */
export interface FillOffer {
  origin: string
  form: FormKind
  logins: SavedLogin[]
  canSuggest: boolean
}

export interface OfferSettings {
  isOn: boolean
  /** The origins for which the user chose "Never". */
  never: string[]
}

/** What an agent types in place of a saved password, which it never holds. */
export function handleOf({ id }: SavedLogin): string {
  return `{{password:${id}}}`
}

export function isLoginHandle(text: string | undefined): boolean {
  return /^\s*\{\{password:\d+\}\}\s*$/.test(text ?? '')
}
