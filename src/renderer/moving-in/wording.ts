import type { Belonging, Obstacle } from '../../shared/browser/moving-in.ts'

/** `unit` is what a kind is counted in, and `part` what may stay behind of it. */
export const KINDS: Record<Belonging, { title: string; unit: string; part: string }> = {
  signIns: { title: 'Sign-ins', unit: 'site', part: 'cookie' },
  passwords: { title: 'Passwords', unit: 'password', part: 'password' },
  bookmarks: { title: 'Bookmarks', unit: 'bookmark', part: 'bookmark' },
  history: { title: 'History', unit: 'page', part: 'page' },
}

export const OBSTACLES: Record<Obstacle, string> = {
  google: 'Google accepts a sign-in only in the browser that made it',
  bound: 'the other browser lets no other program read this',
  partitioned: 'kept for a container, or for use inside another site',
  undecipherable: 'could not be decrypted',
  invalid: 'not valid',
  notWeb: 'not for a website',
  differs: 'another password is already saved for that user',
}
