import type { ElementQuery, IntentName } from '../../../shared/page/element-query.ts'
import type { CandidateQuery, RegionKind } from '../../../shared/page/candidates.ts'
import { foldedWords } from '../../../shared/text/words.ts'
import type { Page } from '../page.ts'
import { choose, heal, type Choice, type Memory, type Slot } from './cache/choose.ts'
import type { Finding } from '../../../shared/results/items.ts'
import { gather, gatherAll, gatherOne, gatherRegions, type Found, type Gathered } from './gather.ts'
import { Likeness } from './cache/healing.ts'
import { FIELD_INTENTS } from './phrases/intent-names.ts'
import { rankExactly } from './rank/rank-exact.ts'
import { queryForIntent, rankByIntent, type ControlIntent } from './rank/rank-named.ts'
import { nameFit, purposeFit, rankByPhrase, rowFit, WHOLE_LABEL, type Purpose } from './rank/rank-phrase.ts'
import { isDisabled, type Ranking } from './rank/ranking.ts'
import { fingerprint, isUnchanged, traitsOf, twinsOf, type Signature } from './cache/signature.ts'

export interface Resolution extends Ranking<Found> {
  source?: Finding['source']
  /** Stores the element in the cache. Call it once the element has served. */
  remember?(): void
}

const MOST_RIVALS = 60
/** These mean the same element whatever else the page is doing. The others depend on which form or dialog is in use. */
const STEADY_INTENTS = new Set<IntentName>(['search_field', 'accept_cookies', 'reject_cookies'])

function regionKindOf({ kind }: ElementQuery): RegionKind | undefined {
  return kind === 'table' || kind === 'list' || kind === 'section' ? kind : undefined
}

export function queryForPhrase({ name = '', row }: ElementQuery): CandidateQuery {
  return { words: foldedWords(name), row: foldedWords(row ?? '').at(-1) }
}

/** The remembered element, if it is where it was and nothing about it has changed. */
async function lookWhereItWas(
  page: Page,
  phrase: ElementQuery,
  purpose: Purpose,
  memory?: Memory,
): Promise<Found | undefined> {
  if (!memory || memory.isBorrowed || phrase.ordinal || regionKindOf(phrase)) return undefined
  if (phrase.intent && !STEADY_INTENTS.has(phrase.intent)) return undefined
  const found = await gatherOne(await page.frames.main(), memory.signature.selector)
  if (!found || found.layer === 'covered' || isDisabled(found) || !isUnchanged(memory.signature, found))
    return undefined
  // A label that has moved away from the words is checked against the page, where they may now name another element.
  const isNamed = phrase.intent ?? (phrase.name && nameFit(phrase.name, true, found).score >= WHOLE_LABEL)
  const isInScope = phrase.intent ?? rankByPhrase(phrase, purpose, [found]).verdict === 'clear'
  return isNamed && isInScope && purposeFit(purpose, found) > 0 ? found : undefined
}

async function byIntent(page: Page, intent: ControlIntent, purpose: Purpose, memory?: Memory): Promise<Choice<Found>> {
  const { candidates } = await gather(page, queryForIntent(intent))
  const ranking = rankByIntent(intent, candidates)
  const mayHeal = STEADY_INTENTS.has(intent) || FIELD_INTENTS.includes(intent)
  if (ranking.verdict !== 'none' || ranking.problem || !memory || !mayHeal) return ranking
  const keyed = candidates.filter((each) => new Likeness(memory.signature, each).sameKey)
  return heal({ phrase: { intent }, purpose, candidates: keyed }, memory, ranking.ranked)
}

async function byPhrase(page: Page, phrase: ElementQuery, purpose: Purpose, memory?: Memory): Promise<Choice<Found>> {
  const among = ({ candidates, truncated }: Gathered): Choice<Found> => {
    const choice = choose({ phrase, purpose, candidates }, memory)
    if (!truncated || (choice.verdict === 'clear' && (phrase.ordinal ?? 0) > 0)) return choice
    return { verdict: 'unclear', ranked: choice.ranked, problem: 'Too many elements hold those words. Name the row.' }
  }
  const region = regionKindOf(phrase)
  if (region) {
    // "Click the Orders list" may mean a link, and "Choose … in the Country list" means a dropdown.
    if (purpose === undefined || purpose === 'read') return among(await gatherRegions(page, region))
    return byPhrase(page, { ...phrase, kind: undefined }, purpose, memory)
  }
  const query = { ...queryForPhrase(phrase), text: purpose === 'hover' }
  const narrow = among(await gather(page, query))
  if (!narrow.wantsMore) return narrow
  const around = memory && [memory.signature.before[0]!, memory.signature.after[0]!]
  return among(await gather(page, { ...query, wide: true, around }))
}

async function mainContent(page: Page): Promise<Ranking<Found>> {
  const { candidates } = await gatherRegions(page, 'main')
  const ranked = candidates.map((candidate) => ({
    candidate,
    score: candidate.type === 'main' ? 1 : 0.7,
    reasons: [candidate.type === 'main' ? 'the page marks it as main' : 'it holds most of the text'],
  }))
  return { verdict: ranked.length > 0 ? 'clear' : 'none', ranked }
}

/** What to store of the first of `ranked`. */
export async function signatureOf(
  phrase: ElementQuery,
  { ranked }: Ranking<Found>,
  namesakes: Found[],
  pinned: boolean,
): Promise<Signature> {
  const { candidate } = ranked[0]!
  const { selector } = await candidate.world.call('inspect', candidate.id)
  const rivals = namesakes
    .filter((each) => each.id !== candidate.id || each.world !== candidate.world)
    .slice(0, MOST_RIVALS)
  const traits = traitsOf(candidate)
  const [twins, inLikeBlocks] = twinsOf(traits, namesakes)
  return {
    ...traits,
    selector,
    twins: [twins.length, inLikeBlocks.length],
    rivals: rivals.map((each) => fingerprint(traitsOf(each))),
    rowFit: phrase.row ? rowFit(phrase.row, candidate) : 0,
    pinned,
  }
}

function hasMoved(was: Signature, now: Signature, candidate: Found): boolean {
  const like = new Likeness(was, candidate)
  return was.selector !== now.selector || was.label !== now.label || !like.samePath || like.lacksKey || like.isRestyled
}

/** Finds the element that a query names: where the cache remembers it, or else by ranking what the page has. */
export async function resolve(page: Page, phrase: ElementQuery, purpose?: Purpose, slot?: Slot): Promise<Resolution> {
  if (phrase.role) return rankExactly(phrase, await gatherAll(page))
  const { intent } = phrase
  if (intent === 'main_content') return { ...(await mainContent(page)), source: 'ranker' }
  const memory = slot?.recall()
  const candidate = await lookWhereItWas(page, phrase, purpose, memory)
  if (candidate) {
    const ranked = [{ candidate, score: 1, reasons: ['it is where it was last time, and unchanged'] }]
    return { verdict: 'clear', ranked, source: 'cache', remember: () => slot!.store(memory!.signature, 'hits') }
  }
  const choice = await (intent ? byIntent(page, intent, purpose, memory) : byPhrase(page, phrase, purpose, memory))
  const { verdict, ranked, problem } = choice
  if (verdict !== 'clear') return { verdict, ranked, problem }
  if (!slot) return { verdict, ranked, source: 'ranker' }

  const own = memory?.isBorrowed ? undefined : memory?.signature
  const others = intent ? [] : (choice.namesakes ?? ranked.map((each) => each.candidate))
  const signature = await signatureOf(phrase, choice, others, own?.pinned ?? false)
  // A query with an ordinal asks for a position, so a new element there has not been healed.
  const isPositional = phrase.ordinal !== undefined && !own?.pinned
  const hasChanged = own && hasMoved(own, signature, ranked[0]!.candidate)
  const isHealed = own ? hasChanged && !isPositional : choice.isHeir
  const source = isHealed ? 'healed' : own && !hasChanged ? 'cache' : 'ranker'
  const counted = ({ cache: 'hits', healed: 'heals', ranker: 'misses' } as const)[source]
  return { verdict, ranked, source, remember: () => slot.store(signature, counted) }
}
