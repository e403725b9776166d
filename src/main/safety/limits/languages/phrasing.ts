/**
 * How people set a limit in one language. Each field but `verbs` is a regular expression, written in lower case
 * without accents or apostrophes. In `forbids`, `V` stands for any of the verbs.
 */
export interface Phrasing {
  /** An English verb and this language's stems for it, as in "pay bezahl/zahl, delete losch". */
  verbs: string
  /** The endings of a command, an infinitive and a verbal noun. Never a participle's: "not paid" forbids nothing. */
  endings: string
  /** Words run together, so a pattern matches inside a longer one. */
  isUnspaced?: true
  /** Where a clause has its verb. By default it is the first one there. */
  verbStands?: 'last' | 'at either end'
  /** A clause that forbids. */
  forbids: string
  /** Verbs that leave the meaning to a noun, as "make" does in "make a payment". `V` may open with one. */
  light?: string
  /** Ends a clause, as "but" and "and" do. */
  joins: string
  /** Stands between two verbs that are both forbidden. */
  or: string
  /** With `asks` in the same sentence, a pause. */
  before: string
  asks: string
  /** Turns a prohibition into a pause: "without asking me". */
  unasked: string
  readOnly: string
  /** Words that do not narrow a limit: negations, articles, pronouns, "please". */
  filler: string
}
