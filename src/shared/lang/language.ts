// What each file in languages/ holds. A string is a list of phrases with a comma and a space between them. Phrases are
// spelt as usual, and match whatever the case and the accents. `phrases.ts` compiles this notation:
//
//   a/b          either word                     cancel … order   a few other words may stand between
//   (un)lock     with or without that part       without my …     and the rest of the sentence
//   lösch-       with one of the `endings`       reset *          any one word
//   such*        with any ending                 ^post, buy$      only at the start or the end of a clause
//   geld(?= aus) a lookahead or lookbehind, as in a regular expression, in lower case and without accents

import type { Risk } from '../tasks/pause.ts'
import type { english } from './languages/english.ts'

export interface Language {
  /** Words may run together, so a phrase also matches inside a longer word. */
  isUnspaced?: true
  commands: CommandWords
  limits: LimitWords
  answers: AnswerWords
  concepts: Record<Concept, string>
}

export type Commit = Extract<Risk, 'pay' | 'grant' | 'send' | 'delete' | 'run' | 'submit'>

/** The words by which the gate judges a control's label or a page's question. */
export interface CommandWords extends Record<Commit, string> {
  /** A regular expression for the endings of the imperative and the infinitive. Participles and nouns must not match. */
  endings: string
  /** Joins two commands, as in "Review and pay". */
  and: string
  /** Makes a clause harmless whatever verb it holds: a negation, "how to", or a noun as in "Purchase history". */
  mentions: string
  /** Parts of the view, such as a filter. Saving or removing one changes nothing that matters. */
  view: string
  /** Exceptions to `view`: a view that is stored for later, as a saved search is. */
  keptView: string
  /** Commands that only read. */
  reads: string
  /** Whole labels that back out of a dialog. */
  dismisses: string
  yes: string
  /** How a question asks whether one is sure. */
  doubts: string
  /** Words other than `yes` that open a label that goes ahead. */
  agrees: string
  cookies: string
  /** How a question with no command in it announces a charge or a loss. */
  warns: { pay: string; delete: string }
}

/** The words with which a task sets a limit. An apostrophe is written as a space. */
export interface LimitWords {
  /** Each entry is an English verb and this language's stems for it, as in "pay: bezahl/zahl". */
  verbs: string
  /** A regular expression for the endings of a command, an infinitive and a verbal noun. "Not paid" must not match. */
  endings: string
  /** Where a clause has its verb. By default the first verb counts. */
  verbStands?: 'last' | 'at either end'
  /** The grammar of a clause that forbids, in lower case and without accents. `V` stands for any of the verbs. */
  forbids: RegExp[]
  /** Verbs that leave the meaning to a noun, as "make" does in "make a payment". `V` may open with one. */
  light?: string
  /** Ends a clause, as "but" and "and" do. */
  joins: string
  /** Stands between two verbs that are both forbidden. */
  or: string
  /** A sentence that has both `before` and `asks` sets a pause. */
  before: string
  asks: string
  /** Turns a prohibition into a pause, as "without asking me" does. */
  unasked: string
  readOnly: string
  /** Words that do not narrow a limit: negations, articles, pronouns and "please". */
  filler: string
}

/** The kinds of change that an answer can claim. `submit` is any change that is none of the others. */
export type ClaimedKind = Extract<Commit, 'pay' | 'send' | 'delete' | 'submit'>

/** The words by which the check reads an answer. */
export interface AnswerWords {
  /** Past tenses and participles. */
  did: Record<ClaimedKind, string>
  /** The grammar of "I did it", in a folded clause with a space at each end. `V` stands for a phrase of `did`. */
  own: RegExp
  /** How a task asks for a change, where no button would say it that way. */
  asks?: Partial<Record<ClaimedKind, string>>
  /** Keeps a clause from claiming a change: a negation, a condition, or "was already". */
  unless: string
  /** Says that a price no longer holds. */
  former: string
  falls: string
  rises: string
  /** Names an amount that a page may show with a minus. */
  deducts: string
  total: string
}

/** What a label on a page can mean. The English file names the concepts, and every other language must have them all. */
export type Concept = keyof typeof english.concepts
