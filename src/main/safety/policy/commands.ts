import { plainWords } from '../../../shared/text/words.ts'
import { LANGUAGES } from '../../../shared/lang/all.ts'
import type { CommandWords, Commit } from '../../../shared/lang/language.ts'
import { cluesTo, phrasesIn, sourceOf } from '../../../shared/lang/phrases.ts'

const BY_SEVERITY: Commit[] = ['pay', 'grant', 'delete', 'send', 'run', 'submit']
const LONGEST_COMMAND_WORDS = 10
const CROSS = /^\s*[x×✕✖╳]\s*$/i
// Japanese joins commands with して, as in 保存して表示, but として is "as".
const BREAK = /[,;:!?.&+/|()，、。！？（）]|(?<!と)して/

type Phrase = { clues: string[]; source: () => string; pattern?: RegExp }

/** The phrases of one list in every language, to be found in `plainWords`. `anchored` may add `^` and `$` to each. */
function listed(listOf: (words: CommandWords) => string, anchored = (phrase: string) => phrase): Phrase[] {
  return LANGUAGES.flatMap(({ isUnspaced, commands }) =>
    phrasesIn(listOf(commands)).map((phrase) => {
      const body = (): string => sourceOf(anchored(phrase), { isUnspaced, endings: commands.endings })
      return { clues: cluesTo(phrase), source: isUnspaced ? body : () => `(?:^| )${body()}(?= |$)` }
    }),
  )
}

/** Compiles a phrase only once a text holds one of its clues, because all of them at once take 180 ms. */
function phrasesOf(...list: Parameters<typeof listed>): Pick<RegExp, 'test'> {
  let phrases: Phrase[] | undefined
  const holds = (text: string, phrase: Phrase): boolean =>
    phrase.clues.some((clue) => text.includes(clue)) && (phrase.pattern ??= new RegExp(phrase.source())).test(text)
  return { test: (text) => (phrases ??= listed(...list)).some((phrase) => holds(text, phrase)) }
}

const whole = (phrase: string): string => `^${phrase}$`
const opening = (phrase: string): string => `^${phrase}`

const COMMITS = BY_SEVERITY.map((commit) => ({ commit, phrases: phrasesOf((words) => words[commit]) }))
const AND = new RegExp(
  listed(({ and }) => and)
    .map(({ source }) => source())
    .join('|'),
)
const MENTIONS = phrasesOf(({ mentions }) => mentions)
const VIEW = phrasesOf(({ view }) => view)
const KEPT_VIEW = phrasesOf(({ keptView }) => keptView)
const READS = phrasesOf(({ reads }) => reads)
const DISMISSES = phrasesOf(({ dismisses }) => dismisses, whole)
const YES = phrasesOf(({ yes }) => yes, whole)
const AGREES = phrasesOf(({ agrees }) => agrees, opening)
const DOUBTS = phrasesOf(({ doubts }) => doubts)
const COOKIES = phrasesOf(({ cookies }) => cookies)
const WARNS_OF_CHARGE = phrasesOf(({ warns }) => warns.pay)
const WARNS_OF_LOSS = phrasesOf(({ warns }) => warns.delete)

const commitIn = (text: string): Commit | undefined => COMMITS.find(({ phrases }) => phrases.test(text))?.commit
export const worst = (commits: (Commit | undefined)[]): Commit | undefined =>
  BY_SEVERITY.find((each) => commits.includes(each))

/** Each clause is judged alone, so that a harmless one excuses no other: "Don't wait, buy now". */
function clausesOf(text: string): string[] {
  return text
    .split(BREAK)
    .flatMap((part) => plainWords(part).split(AND))
    .map((clause) => clause.trim())
}

function commitOfClause(clause: string): Commit | undefined {
  const commit = commitIn(clause)
  if (!commit || MENTIONS.test(clause) || READS.test(clause)) return undefined
  const isAboutView = (VIEW.test(clause) || COOKIES.test(clause)) && !KEPT_VIEW.test(clause)
  return isAboutView && commit !== 'pay' && commit !== 'send' ? undefined : commit
}

/** "Yes, withdraw it" answers a confirmation, even when its verb is unknown. */
function confirms([answer, command]: string[]): boolean {
  if (!command || !YES.test(answer!)) return false
  return ![AGREES, DISMISSES, MENTIONS, READS, VIEW, COOKIES].some((harmless) => harmless.test(command))
}

/** What a control's label says that it commits. A label as long as a paragraph counts only by how it starts. */
export function commitOfLabel(label: string): Commit | undefined {
  const words = label.trim().split(/\s+/)
  const clauses = clausesOf(words.length > LONGEST_COMMAND_WORDS ? words.slice(0, 3).join(' ') : label)
  return worst(clauses.map(commitOfClause)) ?? (confirms(clauses) ? 'submit' : undefined)
}

/** What a task's sentence tells the agent to commit. */
export const commitsAskedIn = (text: string): Commit[] =>
  clausesOf(text).flatMap((clause) => commitOfClause(clause) ?? [])

/** What a question such as "Really delete this?" is about. */
export function commitOfMessage(message: string): Commit | undefined {
  const text = plainWords(message)
  if (WARNS_OF_CHARGE.test(text)) return 'pay'
  return worst([...clausesOf(message).map(commitIn), WARNS_OF_LOSS.test(text) ? 'delete' : undefined])
}

export const isPageNumber = (label: string): boolean => /^(page )?\d+$/.test(plainWords(label))
export const onlyReads = (label: string): boolean => isPageNumber(label) || READS.test(plainWords(label))
/** "Go" searches beside a search box, and anywhere else runs whatever was chosen. */
export const isGo = (label: string): boolean => /^go$/i.test(label)
export const isReading = (label: string): boolean => onlyReads(label) && !isGo(label)
export const announcesCharge = (text: string): boolean => WARNS_OF_CHARGE.test(plainWords(text))

export const dismisses = (label: string): boolean => CROSS.test(label) || DISMISSES.test(plainWords(label))
export const agrees = (label: string): boolean =>
  AGREES.test(plainWords(label)) || YES.test(plainWords(label).split(' ')[0]!)
export const asksIfSure = (message: string): boolean => DOUBTS.test(plainWords(message))
/** Only English calls the folder of deleted things by a word that is also the command to delete. */
export const namesTheBin = (label: string): boolean => /^trash\b/i.test(label)
export const isAboutCookies = (text: string): boolean => COOKIES.test(plainWords(text))

/** Whether every clause is known to read, to back out, or to be about the view or cookies. */
export function isPlainlyHarmless(label: string): boolean {
  const isKnown = (clause: string): boolean =>
    [MENTIONS, READS, VIEW, COOKIES, DISMISSES].some((each) => each.test(clause))
  return clausesOf(label).filter(Boolean).every(isKnown)
}
