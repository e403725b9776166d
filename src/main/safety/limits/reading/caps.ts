import type { Money } from '../../../../shared/text/values/money.ts'
import { conventionOf, scan } from '../../../../shared/text/values/scan.ts'
import { isCurrency } from '../../../../shared/text/values/units.ts'

const SPOKEN_CURRENCIES: Record<string, string> = { bucks: '$', quid: 'GBP', pounds: 'GBP' }
const PAYS =
  /\b(?:buy|order\b|ordering|purchas|pay|book|spend|renew|reserv|bid|donat|top up|subscrib|check ?out|get me)/i
const NOT = String.raw`(?:no|not|don'?t|never|nothing|without)\b(?:(?!\b(?:delet|remov|show|list|includ|cancel|refund|approv|archiv))[^.;!?\n]){0,50}`
/** These make an amount a cap whatever the task is. */
const CAP_BEFORE = new RegExp(
  String.raw`\b(?:(?:budget|cap|ceiling|spending limit|my limit)\b[^.;!?\n]{0,20}|(?:only|keep|stay|must be|has to be|as long as|unless|provided)\b[^.;!?\n]{0,30}\b(?:under|below|less than|within|up to)|(?:spend|pay|go|cost)\w* (?:at most|up to|no more than)|${NOT}\b(?:spend|pay|go|cost)\w*[^.;!?\n]{0,20}\b(?:more than|over|above|beyond|past)|${NOT}\bexceed\w*|nothing (?:over|above)|unless it(?:'s| is| costs) (?:more than|over|above)|h(?:ö|oe)chstens|nicht mehr als|pas plus de|no m[aá]s de|m[aá]ximo(?: de)?):? $`,
  'i',
)
/** These do so in a task that pays. Elsewhere they are a filter, as in "list the lamps under $50". */
const BOUND_BEFORE = new RegExp(
  String.raw`\b(?:under|below|less than|cheaper than|up to|at most|max\w*\.?(?: of)?|limit(?: is| of)?|${NOT}\b(?:more than|over|above)):? $`,
  'i',
)
const BOUND_AFTER =
  /^,? ?(?:max\b|maximum|tops|at (?:the )?most|or (?:less|under|below|cheaper)|budget|limit|cap\b|is (?:my|the) (?:limit|max|budget))/i
/** A price for each thing says nothing about the sum. */
const FOR_EACH = /^ ?(?:each|apiece|per\b|an? (?:night|month|day|person|piece)|\/)/i
const FILTERS = /\b(?:all|every)\b(?! in\b)[^.,;!?\n]{0,40}$/i

/** The amounts that a task's text gives as the most to pay. */
export function capsIn(task: string): Money[] {
  const text = task.replaceAll('’', "'")
  return scan(text, conventionOf(text)).flatMap(({ number: amount, unit, start, end }) => {
    if (amount === undefined || amount < 0) return []
    const [, word = '', spoken = ''] = /^( (\w+))?/.exec(text.slice(end))!
    const named = Object.hasOwn(SPOKEN_CURRENCIES, spoken) ? SPOKEN_CURRENCIES[spoken] : undefined
    const currency = unit ?? named
    const [before, after] = [text.slice(Math.max(0, start - 120), start), text.slice(end + (named ? word.length : 0))]
    const isMoney = currency ? isCurrency(currency) : /\b(?:spend|budget)\b[^.;!?\n]{0,20}$/i.test(before) && !word
    if (!isMoney || FOR_EACH.test(after) || FILTERS.test(before)) return []
    const isBound = BOUND_BEFORE.test(before) || BOUND_AFTER.test(after)
    const standsAlone = text.length < end - start + 20
    return CAP_BEFORE.test(before) || (isBound && (PAYS.test(text) || standsAlone)) ? { amount, currency } : []
  })
}

/** The one amount of a text, such as what follows "Spend at most:". */
export function amountNamed(text: string): Money[] {
  const [{ number: amount, unit } = {}, other] = scan(text, conventionOf(text))
  return amount === undefined || amount < 0 || other || (unit && !isCurrency(unit)) ? [] : [{ amount, currency: unit }]
}
