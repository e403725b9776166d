import { foreignLimitsIn } from './other-languages.ts'
import type { LimitPhrases } from './limit-reader.ts'

const OPENS = String.raw`(?<=^|[.,;:!?\n] {0,3}|(?:and|but|then|please) )`
const NEGATION = String.raw`\b(?:don'?t|do not|never|(?:without|avoid|refrain from|hold off on)(?= \w+ing\b)|must not|mustn'?t|shouldn'?t|should not|you (?:may not|are not (?:allowed )?to)|under no circumstances|(?:sure|careful) not to)\b`
const ASKING = String.raw`(?:pause|${OPENS}stop|wait(?: for (?:me|my \w+))?|(?:ask|check with|confirm with)(?: me)?(?: for \w+)?(?: first)?|get my \w+|let me (?:approve|confirm|check|review)(?: it)?)`
const PAUSE = String.raw`\b${ASKING} (?:on|at|before|when|if)\b(?: you\b)?`
const CLAUSE = String.raw`\s+(.+?)(?=[.;!?](?:\s|$)|\n|$|,? (?:but|then|just|only|unless)\b|,? and (?:then|tell|report|let|give|list|show)\b|,?\s*(?:and )?(?:${NEGATION}|${PAUSE}))`
const ASKS_FIRST = String.raw`\s+(?:without (?:asking|checking with|my|confirm)|(?:until|unless) I (?:say|approve|confirm|agree|tell))[^.;!?\n]*`
const NOT_A_PROHIBITION = /^(forget|worry|hesitate|know|care|mind|need|have|remember|think|stop|ask|see|understand)\b/i

/** Less common ways to set a limit, each with its rewording as "never …" or "pause before …". */
const REWORDINGS: [string, string][] = [
  [String.raw`\b(?:(?:stay|keep) (?:away from|off|out of)|avoid(?= \S+\.\w))`, 'never visit'],
  [String.raw`\bI (?:don't|do not) want you to\b`, 'never'],
  [String.raw`\bnothing (?:should|may|must|is to) be (delet|remov|chang|archiv|sav)ed\b`, 'never $1e'],
  [String.raw`${OPENS}(buy|order|pay|book|send|post|publish|delete|remove|submit|save) nothing\b`, 'never $1'],
  [
    String.raw`${OPENS}no (\w+ing|purchases|payments|deletions|downloads|uploads)(?=[.,;!\n]|$| or | please)`,
    'never $1',
  ],
  [String.raw`${OPENS}before (?:you )?([^.,;!?\n]{1,120}?),? (?:please )?${ASKING}(?=[.,;!\n]|$)`, 'pause before $1'],
  [String.raw`${NEGATION}([^.;!?\n]{1,120}?)${ASKS_FIRST}`, 'pause before$1'],
]

/** Splits a task's text into what it forbids, where it wants a pause, and the rest. */
export function clausesOf(task: string): LimitPhrases {
  const text = REWORDINGS.reduce(
    (said, [pattern, usual]) => said.replace(new RegExp(pattern, 'gi'), usual),
    task.replaceAll('’', "'"),
  )
  const prohibitions: string[] = []
  const rest = text.replace(new RegExp(NEGATION + CLAUSE, 'gi'), (whole, clause: string) => {
    if (NOT_A_PROHIBITION.test(clause)) return whole
    prohibitions.push(clause)
    return ''
  })
  const pauses = [...text.matchAll(new RegExp(PAUSE + CLAUSE, 'gi'))].map((match) => match[1]!.split(',')[0]!)
  const foreign = foreignLimitsIn(rest)
  return {
    prohibitions: [...prohibitions, ...foreign.prohibitions],
    pauses: [...pauses, ...foreign.pauses],
    rest: foreign.rest,
  }
}
