// Where no known verb heads a phrase, the rules have found a limit but can only guess what it means.
import type { Limit } from '../../../../shared/tasks/limit.ts'
import { actOf } from '../acts.ts'
import { placesIn } from '../limits.ts'
import { meaningOf } from '../verbs.ts'

/** "Go" is about a place only with a preposition or an address. "Go overboard" is an idiom. */
const IDIOM_WITH_GO = /^go(?:ing)? (?!(?:to|on|onto|into)\b|\S+\.\w)/i
const VERB_AND_OBJECT = /^\S+(?:$| (?:\w+ )?(?:the|my|our|an?|any\w*|it|them|th[eo]se)\b)/i
const NAMES_A_STEP = /\b(?:step|page|screen|dialog|confirmation)$/i
/** These are understood to be vague, so no one verb can stand for them. */
const IS_OPEN_ENDED =
  /\b(?:else|other|only|(?:do|make|doing|making) (?:any|some)thing|nothing (?:too )?(?:irreversible|permanent|risky|destructive|drastic))\b/i

export function isUnderstood(limit: Limit): boolean {
  if (limit.kind === 'unclear') return IS_OPEN_ENDED.test(limit.phrase)
  if (!('verb' in limit)) return true
  if (limit.verb === 'go') return /^go(?:ing)? /i.test(limit.phrase) && !IDIOM_WITH_GO.test(limit.phrase)
  return limit.verb === 'click' || meaningOf(limit.verb) !== undefined || placesIn(limit.phrase) !== undefined
}

/** "Star anything" and "the review page" can still be matched with a control of that name. "The football one" cannot. */
export function couldNameControl(phrase: string): boolean {
  if (NAMES_A_STEP.test(phrase)) return true
  return (
    VERB_AND_OBJECT.test(phrase) && !IDIOM_WITH_GO.test(phrase) && phrase.toLowerCase().startsWith(actOf(phrase).verb)
  )
}
