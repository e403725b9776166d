import type { ButtonBeside, ControlFacts, FormFacts } from '../../../shared/page/form-facts.ts'

/** A value that the agent puts into a page. */
export interface Entry {
  /** A `secret` is never shown. A `tick` has the value "yes" or "no". */
  kind: 'text' | 'search' | 'secret' | 'choice' | 'tick'
  label: string
  value: string
  /** It is one key, which adds to what the keys before it typed. */
  isKey?: boolean
}

/** What an action is about to do, as the page states it. No model has a say in any of it. */
export interface Effect extends ControlFacts {
  /**
   * `activate` clicks or submits; `edit` changes a field's value; `accept` answers yes to the
   * page's own question; `repost` sends a form again by reloading its answer.
   */
  gesture: 'activate' | 'edit' | 'accept' | 'repost' | 'upload'
  /** The page that it happens on. */
  url: string
  /** All of the control's names, both visible and hidden. */
  labels: string[]
  role?: string
  href?: string
  secret?: 'password' | 'card' | 'code'
  inCaptcha?: boolean
  /** The key that is pressed, after its modifiers, as in "Shift+Enter". A key that types a character is "Character". */
  key?: string
  isDrag?: boolean
  /** The text of the row or form around the control. */
  context?: string
  /** The paths of the files that an upload gives to the page. */
  files?: string[]
  inRow?: boolean
  dialog?: string
  heading?: string
  form?: FormFacts
  entry?: Entry
  /** The buttons near a field that has no form, from which the meaning of Enter is guessed. */
  beside?: ButtonBeside[]
}
