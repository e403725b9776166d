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

/** What an agent types in place of a saved password, which it never holds. */
export function handleOf({ id }: SavedLogin): string {
  return `{{password:${id}}}`
}

export function isLoginHandle(text: string | undefined): boolean {
  return /^\s*\{\{password:\d+\}\}\s*$/.test(text ?? '')
}
