import type { SavedLogin } from '../../shared/browser/login.ts'

export function userOf({ username }: Pick<SavedLogin, 'username'>): string {
  return username || 'No user name'
}
