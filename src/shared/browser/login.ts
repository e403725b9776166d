/** What may be known of a saved login outside the keyring. */
export interface SavedLogin {
  id: number
  origin: string
  username: string
}

/** What an agent types in place of a saved password, which it never holds. */
export function handleOf({ id }: SavedLogin): string {
  return `{{password:${id}}}`
}

export function isLoginHandle(text: string | undefined): boolean {
  return /^\s*\{\{password:\d+\}\}\s*$/.test(text ?? '')
}
