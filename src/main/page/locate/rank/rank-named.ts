import { stemsOf } from '../../../../shared/lang/label.ts'
import type { IntentName } from '../../../../shared/page/element-query.ts'
import type { Candidate, CandidateQuery } from '../../../../shared/page/candidates.ts'
import { FIELD_RULES } from '../named/fields.ts'
import { FORM_RULES } from '../named/forms.ts'
import { MOVING_RULES } from '../named/moving.ts'
import { NOTICE_RULES } from '../named/notices.ts'
import { Seen, type Rule } from '../named/rule.ts'
import { FIELD_INTENTS } from '../phrases/intent-names.ts'
import { decide, isDisabled, leadToSamePlace, type Ranking } from './ranking.ts'

/** `main_content` is a region, which the page itself finds. */
export type ControlIntent = Exclude<IntentName, 'main_content'>

const MOST_MATCHES = 400
const RULES: Record<ControlIntent, Rule> = { ...FIELD_RULES, ...FORM_RULES, ...MOVING_RULES, ...NOTICE_RULES }

export function queryForIntent(intent: ControlIntent): CandidateQuery {
  const { concepts } = RULES[intent]
  // A short stem is inside half the words of a large page. Such labels come in with the rest.
  const words = stemsOf(concepts).filter((stem) => stem.length > 3 || /[^ -~]/.test(stem))
  const wide = !FIELD_INTENTS.includes(intent)
  return { words: words.map((word) => word.replaceAll(' ', '')), any: true, wide, settings: true, most: MOST_MATCHES }
}

export function rankByIntent<Item extends Candidate>(intent: ControlIntent, candidates: Item[]): Ranking<Item> {
  const { score, areAlike } = RULES[intent]
  const all = candidates.map((candidate) => new Seen(candidate))
  const scored = all.map((seen, index) => {
    const candidate = candidates[index]!
    const tally = score(seen, all)
    tally.adjust(candidate.layer === 'covered', -0.35 * tally.score, 'a dialog covers it')
    tally.adjust(isDisabled(candidate), -0.05, 'it is disabled')
    return { candidate, score: tally.score, reasons: tally.reasons }
  })
  const ranking = decide(scored, (a, b) => leadToSamePlace(a, b) || (areAlike?.(new Seen(a), new Seen(b)) ?? false))
  const isOff = ranking.verdict === 'clear' && isDisabled(ranking.ranked[0]!.candidate)
  return isOff ? { ...ranking, verdict: 'none', problem: 'The one that fits is disabled.' } : ranking
}
