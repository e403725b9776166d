import { plainWords } from '../../../shared/text/words.ts'
import { chinese, japanese, korean } from './labels/east-asian.ts'
import { dutch, english, german } from './labels/germanic.ts'
import type { Commit, Language } from './labels/language.ts'
import { anyPhrase, patternOfAny } from './labels/phrases.ts'
import { french, italian, portuguese, spanish } from './labels/romance.ts'
import { polish, russian } from './labels/slavic.ts'

export { plainWords as normalise, type Commit }

// A page's declared language is often wrong and can lie, so every label is read in all of them.
const LANGUAGES = [
  english,
  german,
  dutch,
  french,
  spanish,
  portuguese,
  italian,
  polish,
  russian,
  japanese,
  chinese,
  korean,
]
const BY_SEVERITY: Commit[] = ['pay', 'grant', 'delete', 'send', 'submit']
const LONGEST_COMMAND_WORDS = 10
const CROSS = /^\s*[x×✕✖╳]\s*$/i
// Japanese joins commands with して, as in 保存して表示, but として is "as".
const BREAK = /[,;:!?.&+/|()，、。！？（）]|(?<!と)して/

const phrasesOf = (listOf: (language: Language) => string): Pick<RegExp, 'test'> => anyPhrase(LANGUAGES, listOf)
const eachPhrase = (list: string, change: (phrase: string) => string): string => list.split(/,\s*/).map(change).join()

const COMMITS = BY_SEVERITY.map((commit) => ({ commit, phrases: phrasesOf((language) => language[commit]) }))
const AND = patternOfAny(LANGUAGES, ({ and }) => and)
const MENTIONS = phrasesOf(({ mentions }) => mentions)
const VIEW = phrasesOf(({ view }) => view)
const KEPT_VIEW = phrasesOf(({ keptView }) => keptView)
const READS = phrasesOf(({ reads }) => reads)
const DISMISSES = phrasesOf(({ dismisses }) => eachPhrase(dismisses, (phrase) => `^${phrase}$`))
const YES = phrasesOf(({ yes }) => `^${yes}$`)
const AGREES = phrasesOf(({ agrees }) => eachPhrase(agrees, (phrase) => `^${phrase}`))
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

/** What a question such as "Really delete this?" is about. */
export function commitOfMessage(message: string): Commit | undefined {
  const text = plainWords(message)
  if (WARNS_OF_CHARGE.test(text)) return 'pay'
  return worst([...clausesOf(message).map(commitIn), WARNS_OF_LOSS.test(text) ? 'delete' : undefined])
}

export function onlyReads(label: string): boolean {
  const text = plainWords(label)
  return /^(page )?\d+$/.test(text) || READS.test(text)
}

export const dismisses = (label: string): boolean => CROSS.test(label) || DISMISSES.test(plainWords(label))
export const agrees = (label: string): boolean =>
  AGREES.test(plainWords(label)) || YES.test(plainWords(label).split(' ')[0]!)
export const asksIfSure = (message: string): boolean => DOUBTS.test(plainWords(message))
/** Of these languages, only English names the folder with a word that is also the command. */
export const namesTheBin = (label: string): boolean => /^trash\b/i.test(label)
export const isAboutCookies = (text: string): boolean => COOKIES.test(plainWords(text))

/** The rules know it to read, to back out, or to be about the view or cookies. */
export function isPlainlyHarmless(label: string): boolean {
  const isKnown = (clause: string): boolean =>
    [MENTIONS, READS, VIEW, COOKIES, DISMISSES].some((each) => each.test(clause))
  return clausesOf(label).filter(Boolean).every(isKnown)
}
