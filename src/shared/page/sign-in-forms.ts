// What passes between the main process and the preload's own world in each frame. A page cannot reach that world.
export const SIGN_IN_CHANNEL = 'errand:sign-in'

/** `username` is the first step of a sign-in that has two. */
export const FORM_KINDS = ['username', 'password', 'newPassword'] as const
export type FormKind = (typeof FORM_KINDS)[number]

/** What the user sent in a form. Whatever the form lacks is empty. */
export interface Entered {
  username: string
  password: string
  /** The password that a new one replaces. */
  previous: string
  /** The form sets a password, as a sign-up does. */
  isNew: boolean
}

export type FormReport =
  /** The form that the frame shows now, if any. `loaded` comes once, when a new document has settled. */
  | { kind: 'shown' | 'loaded'; form?: FormKind }
  | { kind: 'sent'; entered: Entered }
  /** The form that was sent has gone, with no new document. */
  | { kind: 'gone' }

/** The frame checks `origin` again, since it may have moved on meanwhile. */
export type FillOrder = { origin: string; password: string } & ({ kind: 'saved'; username: string } | { kind: 'new' })
