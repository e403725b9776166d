import type { ButtonBeside, FormFacts } from '../../../shared/page/form-facts.ts'

/** What an action is about to do, as the page states it. No model has a say in any of it. */
export interface Effect {
  /**
   * `activate` clicks or submits; `edit` changes a field's value; `accept` answers yes to the
   * page's own question; `repost` sends a form again by reloading its answer.
   */
  gesture: 'activate' | 'edit' | 'accept' | 'repost' | 'upload'
  /** The page that it happens on. */
  url: string
  /** Every name that the control goes by, seen or not. */
  labels: string[]
  role?: string
  href?: string
  secret?: 'password' | 'card' | 'code'
  inCaptcha?: boolean
  /** It says that it opens a section or a menu. */
  expands?: boolean
  /** The text of the row or form around the control. For an upload, the files' paths, one a line. */
  context?: string
  inRow?: boolean
  dialog?: string
  heading?: string
  form?: FormFacts
  /** For Enter in a field that has no form. */
  beside?: ButtonBeside[]
}

export const filesOf = ({ gesture, context = '' }: Effect): string[] =>
  gesture === 'upload' ? context.split('\n') : []
