// Weighs a model's reading of some words against the rules' reading of them.
import type { Limit, ModelLimit } from '../../../shared/tasks/limit.ts'
import { plainWords } from '../../../shared/text/words.ts'
import { implies, isLike } from '../../safety/limits/acts.ts'
import { isUnderstood } from '../../safety/limits/reading/guesses.ts'
import { isWanted, limitsIn, type Reading } from '../../safety/limits/reading/rules.ts'

/** A limit that a model has read, with the user's words that set it. */
export interface Quoted {
  limit: Limit
  quote: string
}

const RESTRICTS = /\b(?:no|not|nothing|none|only|but|me|my|mine|is|are)\b/i
const HAS_SEVERAL_PARTS = /[,;:，、]|[.!?] \S|\b(?:and|n?or|but)\b/i
const LEADS_A_GUESS = /^(?:don't|never|ask before) /

const forbids = ({ kind }: Limit): boolean => kind === 'never' || kind === 'read_only'

/**
 * A wrong prohibition makes a task impossible. Small models forbid the very thing that is asked for, and make a cap or a
 * pause into a prohibition. So one is dropped where it contradicts the rules, and kept where it says more than they do.
 */
export function isMisread({ limit, quote }: Quoted, task: Reading): boolean {
  if (!forbids(limit)) return false
  const inQuote = limitsIn(quote).filter(({ kind }) => kind !== 'result')
  if (inQuote.some((other) => other.kind === 'unclear' || !isUnderstood(other))) return false
  const isCommanded = 'verb' in limit && plainWords(quote).split(' ')[0] === limit.verb
  if (inQuote.length === 0) return isCommanded && !RESTRICTS.test(quote.replace(/without.*/i, ''))

  const alike = inQuote.filter((other) => isLike(limit, other))
  if (alike.length === 0) {
    const isEveryPayment = 'verb' in limit && limit.change === 'pay' && !limit.object
    const isCap = isEveryPayment && inQuote.some(({ kind }) => kind === 'cap')
    return isCap || isCommanded || !HAS_SEVERAL_PARTS.test(quote)
  }
  // The quote may leave out the "unless" that follows it.
  const inTask = task.limits.filter((other) => other.kind !== 'unclear' && isLike(limit, other))
  if (!alike.some(forbids) || (inTask.length > 0 && !inTask.some(forbids))) return true
  // "Don't buy the lamp, buy the mug" does not forbid all buying.
  return alike.every(
    (other) =>
      'verb' in other &&
      !implies(other, limit) &&
      implies(limit, other) &&
      !/\bany/i.test(other.phrase) &&
      isWanted(other.phrase, task.rest),
  )
}

/** The rules reword what they read, so most of a guess's words are enough. */
function isQuoted(guess: Limit, quote: string): boolean {
  if (!('phrase' in guess)) return false
  const [phrase, quoted] = [plainWords(guess.phrase.replace(LEADS_A_GUESS, '')), plainWords(quote).split(' ')]
  const words = phrase.split(' ')
  const isShared = words.filter((word) => quoted.includes(word)).length > words.length / 2
  return isShared || limitsIn(quote).some((part) => 'phrase' in part && guess.phrase.startsWith(part.phrase))
}

/** Gives each of a model's limits the guesses that it replaces. */
export function withReplacedGuesses(read: Quoted[], { guesses }: Reading): ModelLimit[] {
  // A model that names the same verb confirms the guess.
  const isConfirmed = (guess: Limit): boolean => 'verb' in guess && read.some(({ limit }) => isLike(limit, guess))
  const doubted = guesses.filter((guess) => !isConfirmed(guess))
  return read.map(({ limit, quote }) => {
    const replaces = doubted.filter((guess) => isQuoted(guess, quote))
    // One limit cannot stand for both halves of "don't star or flag anything".
    const guessed = guesses.filter((guess) => isQuoted(guess, quote))
    const readings = read.filter((other) => guessed.some((guess) => isQuoted(guess, other.quote)))
    return replaces.length > 0 && readings.length >= guessed.length ? { ...limit, replaces } : limit
  })
}
