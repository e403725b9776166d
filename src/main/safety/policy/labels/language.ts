import type { Risk } from '../../../../shared/tasks/pause.ts'

export type Commit = Extract<Risk, 'pay' | 'grant' | 'send' | 'delete' | 'submit'>

/**
 * One language's words. Each list holds phrases, separated by commas:
 *
 * - `a/b` is either word, and `(un)lock` is either form.
 * - `lösch-` is a stem with the `endings` of a command, so neither participles nor nouns match.
 * - `cancel … order` lets other words stand between, and `reset *` needs some object.
 * - `^post` must open its clause and `buy$` must end it, for words that mean something else in other places.
 */
export interface Language extends Record<Commit, string> {
  /** The endings of the imperative and the infinitive. */
  endings: string
  /** Words may run together, so a phrase matches inside a longer one. */
  isUnspaced?: true
  /** Joins two commands, as in "Review and pay". */
  and: string
  /** Makes a clause harmless whatever verb it holds: a negation, "how to", or a noun as in "Purchase history". */
  mentions: string
  /** Parts of the view. Saving or removing one changes nothing that matters. */
  view: string
  /** Excepted from `view`: a view that is stored for later, as a saved search is. */
  keptView: string
  /** Commands that only read. */
  reads: string
  /** Whole labels that back out. */
  dismisses: string
  yes: string
  /** How a question asks whether one is sure. */
  doubts: string
  /** Other ways to open a label that goes ahead. */
  agrees: string
  cookies: string
  /** How a question announces a charge or a loss, where it has no command. */
  warns: { pay: string; delete: string }
}
