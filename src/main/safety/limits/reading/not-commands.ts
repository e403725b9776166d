// Words that look like a limit but are not said to the agent: quotations, reports, questions and statements.
import { OPENS } from './rewordings.ts'

/** A message's own words are no limit on the task that writes it. */
const QUOTED_TEXT =
  /(?<=\b(?:say|says|saying|write|type|reply|send|post|tweet|text|subject|titled?|called|named|message|note|comment|for|add)\b[^"“.\n]{0,40})(?:"[^"\n]{1,500}"|“[^”\n]{1,500}”)/gi
/** Nor is the name of a thing, as in: the "ask before buying" setting. */
const QUOTED_NAME =
  /(?<=(?:\b(?:the|an?|my|our|on|off|enable|disable|says|said|reads)|\w's) )(?:"[^"\n]{1,200}"|“[^”\n]{1,200}”|['‘](?:[^'\n]|'(?=\w)){1,200}'(?!\w))/gi
/** A message may also follow a colon, or stand in single quotes. It ends where the user turns to the agent again. */
const DICTATED_TEXT =
  /(?<=\b(?:(?:reply|respond|answer)\b[^.:;!?\n]{0,40} with|say|says|said|saying|reads|(?:tell|text) (?:him|her|them)|(?:add|set|create|leave) an? (?:reminder|note|comment)\b[^.:;!?\n]{0,30}): )(?:(?!\bbut\b)[^.;!?\n]){1,500}|(?<=\b(?:say|saying|write|reply|post|text|titled|called|named|subject|with):? )['‘](?:[^'\n]|'(?=\w)){1,500}'(?!\w)/gi
/** In "which airlines let you cancel without paying?", it is not the agent that would pay. */
const ASKS_WHAT_IS_POSSIBLE =
  /(?:(?:^|[.!?\n] ?)(?:which|who|where|is there|are there|is it|does)|\b(?:(?:can|do) (?:I|we)|(?:I|we) can|lets? you))\b[^.,;!?\n]*$/i
const QUOTED_SPACE = '\uE000'
const REPORTS = /\b(?:saying|says|reads|subject|(?:tell|remind) (?!me\b)(?:the |my )?\w+) (?:please )?$/i
/** "My emails don't send" and "I really don't order much" have a subject of their own. */
const ENDS_IN_SUBJECT = new RegExp(
  String.raw`${OPENS}(?:(?:my|our|the|their) (?:\w+ )?\w+[^s\W]s|(?:I|we|they) \w+ly) $`,
  'i',
)
/** "They charged me without sending an invoice" is about what has happened. */
const TELLS_OF_PAST = new RegExp(
  String.raw`${OPENS}(?:they|he|she|someone|(?:the|my|our) \w+) \w+[^e\W]ed\b(?:(?!\b(?:you|and|so|please)\b)[^.,;!?\n])*$`,
  'i',
)

/** Joins the words of each quotation, so that no rule matches inside it. */
export function withQuotesMasked(text: string): string {
  return [QUOTED_TEXT, QUOTED_NAME, DICTATED_TEXT].reduce(
    (said, pattern) => said.replace(pattern, (quote) => quote.replaceAll(' ', QUOTED_SPACE)),
    text,
  )
}

export const unmasked = (text: string): string => text.replaceAll(QUOTED_SPACE, ' ')

/** Whether the words `before` a negation show that it is about someone other than the agent. */
export function isAboutOthers(before: string, negated: string): boolean {
  if (/^without/i.test(negated)) return ASKS_WHAT_IS_POSSIBLE.test(before) || TELLS_OF_PAST.test(before)
  // In "the receipts don't delete them", the receipts are the object.
  return REPORTS.test(before) || (ENDS_IN_SUBJECT.test(before) && !/\b(?:them|any\w*|be)\b/i.test(negated))
}
