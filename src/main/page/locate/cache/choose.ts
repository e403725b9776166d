import type { CacheCounts } from '../../../../shared/page/cache.ts'
import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import type { Candidate } from '../../../../shared/page/candidates.ts'
import { hasLeftAGap, heirsOf, Likeness, recognise } from './healing.ts'
import { nameFit, purposeFit, rankByPhrase, rowFit, underFit, WHOLE_LABEL, type Purpose } from '../rank/rank-phrase.ts'
import { CLEAR_SCORE, leaders, type Ranked, type Ranking } from '../rank/ranking.ts'
import { twinsOf, type Signature } from './signature.ts'

export interface Memory {
  signature: Signature
  /** It comes from another page of the same kind, or another row. */
  isBorrowed: boolean
}

/** The place in a cache for one phrase on one kind of page. */
export interface Slot {
  recall(): Memory | undefined
  store(signature: Signature, counted?: keyof CacheCounts): void
}

export interface Choice<Item extends Candidate> extends Ranking<Item> {
  /** The words no longer name it, and the memory found it. */
  isHeir?: boolean
  /** A look at the rest of the page could change the verdict. */
  wantsMore?: boolean
  /** All that an ordinal counted among. */
  namesakes?: Item[]
}

export interface Search<Item extends Candidate> {
  phrase: ElementQuery
  purpose: Purpose
  candidates: Item[]
}

/** A lower score comes from a placeholder or an icon, which an element with another label may share. */
const OWN_LABEL = 0.9
const HEALED_SCORE = 0.8

function withFirst<Item extends Candidate>(ranked: Ranked<Item>[], candidate: Item, reason: string): Ranking<Item> {
  const own = ranked.find((each) => each.candidate === candidate)
  const reasons = [...(own && own.score >= CLEAR_SCORE ? own.reasons : []), reason]
  const first = { candidate, score: Math.max(HEALED_SCORE, ranked[0]?.score ?? 0), reasons }
  return { verdict: 'clear', ranked: [first, ...ranked.filter((each) => each !== own)] }
}

/** Those that could be the remembered element, as far as the words' row and heading go. */
function heirsIn<Item extends Candidate>(
  { phrase, purpose, candidates }: Search<Item>,
  { signature, isBorrowed }: Memory,
): { candidate: Item; reason: string }[] {
  const possible = candidates.filter((candidate) => {
    if (candidate.layer === 'covered' || purposeFit(purpose, candidate) === 0) return false
    if (phrase.row && rowFit(phrase.row, candidate) < Math.max(1, signature.rowFit)) return false
    const like = new Likeness(signature, candidate)
    if (!phrase.row && signature.inTable && !like.sameRow && !like.isIdentified) return false
    const isMoved = phrase.under !== undefined && underFit(phrase.under, candidate) === 0
    const isOneOfMany = phrase.ordinal !== undefined && !(signature.inTable && like.sameRow)
    const needsIdentity = isMoved || isOneOfMany || (isBorrowed && !phrase.row)
    return !needsIdentity || like.isIdentified
  })
  return heirsOf(signature, possible)
}

/** Finds the remembered element when the words name nothing. */
export function heal<Item extends Candidate>(
  search: Search<Item>,
  memory: Memory,
  ranked: Ranked<Item>[],
): Choice<Item> {
  const heirs = heirsIn(search, memory)
  const [heir] = heirs
  if (heir && heirs.length === 1)
    return { ...withFirst(ranked, heir.candidate, heir.reason), isHeir: true, wantsMore: true }
  if (!heir)
    return {
      verdict: 'none',
      ranked,
      wantsMore: true,
      problem: memory.isBorrowed ? undefined : 'The one that was used before is gone.',
    }
  const listed = heirs.map(({ candidate, reason }) => ({ candidate, score: CLEAR_SCORE, reasons: [reason] }))
  return { verdict: 'unclear', ranked: listed, problem: 'Several could be the one that was used before.' }
}

/** The words name one element, which shows no sign of being the remembered one. */
function checkStranger<Item extends Candidate>(
  search: Search<Item>,
  memory: Memory,
  ranking: Ranking<Item>,
): Choice<Item> {
  const stranger = ranking.ranked[0]!
  const like = new Likeness(memory.signature, stranger.candidate)
  const heir = heirsIn(search, memory).find(({ candidate }) => candidate !== stranger.candidate)
  if (heir) {
    const ranked = [stranger, { candidate: heir.candidate, score: stranger.score, reasons: [heir.reason] }]
    return {
      verdict: 'unclear',
      ranked,
      problem: 'One has that label, and another seems to be the one that was used before.',
    }
  }
  const isElsewhere =
    !like.samePlace &&
    !like.isIdentified &&
    (like.otherHref || (!like.isRestyled && (!like.sameHeading || like.lacksKey)))
  if (!isElsewhere || !hasLeftAGap(memory.signature, search.candidates)) return { ...ranking, wantsMore: true }
  const problem =
    'The one that was used before is gone, and this one is somewhere else. If it is meant, say where it is.'
  return { verdict: 'unclear', ranked: ranking.ranked, problem }
}

/** An ordinal that was only a way to point at an element gives way to what is remembered of that element. */
function choosePinned<Item extends Candidate>(
  search: Search<Item>,
  memory: Memory,
  byPosition: Ranking<Item>,
): Choice<Item> {
  const { signature } = memory
  const { ranked } = rankByPhrase({ ...search.phrase, ordinal: undefined }, search.purpose, search.candidates)
  const named = new Set(ranked.filter(({ score }) => score >= CLEAR_SCORE).map(({ candidate }) => candidate))
  // An icon whose class has been renamed still draws the same.
  const drawsTheSame = (each: Item): boolean => signature.isNameless && !each.name && each.mark === signature.mark
  const namesakes = search.candidates.filter((each) => named.has(each) || (named.size === 0 && drawsTheSame(each)))
  const position = search.phrase.ordinal! - 1
  const atPosition =
    named.size === 0
      ? namesakes[position]
      : byPosition.verdict === 'clear'
        ? byPosition.ranked[0]!.candidate
        : undefined
  const known = recognise(signature, namesakes, atPosition)
  const like = known && new Likeness(signature, known)
  const isSure =
    like &&
    (like.isIdentified ||
      like.samePlace ||
      (signature.inTable && like.sameRow) ||
      like.traits.block === signature.block)
  if (isSure) return { ...withFirst(ranked, known, 'it is the remembered one'), namesakes, wantsMore: named.size === 0 }
  const others = search.candidates.filter((each) => !namesakes.includes(each))
  const healed = heal({ ...search, candidates: others }, memory, ranked)
  const isOneShort = twinsOf(signature, namesakes)[0].length === signature.twins[0] - 1
  if (healed.verdict === 'clear' && isOneShort) return { ...healed, namesakes }
  const problem = 'The one that was used before cannot be told from the others.'
  return { verdict: namesakes.length > 0 ? 'unclear' : 'none', ranked, problem, wantsMore: true }
}

/** Weighs what the words say against what is remembered. Where the two disagree, nothing is chosen. */
export function choose<Item extends Candidate>(search: Search<Item>, memory: Memory | undefined): Choice<Item> {
  const { phrase, purpose, candidates } = search
  const ranking = rankByPhrase(phrase, purpose, candidates)
  const isWhole = ({ candidate }: Ranked<Item>, least = WHOLE_LABEL): boolean =>
    !phrase.name ||
    [phrase.name, ...(phrase.literals ?? [])].some((name) => nameFit(name, true, candidate).score >= least)
  const plain = { ...ranking, wantsMore: ranking.verdict === 'none' || !isWhole(ranking.ranked[0]!) }
  if (!memory) return plain
  const { signature, isBorrowed } = memory
  if (phrase.ordinal) return signature.pinned && !isBorrowed ? choosePinned(search, memory, ranking) : plain
  if (ranking.verdict === 'none') return heal(search, memory, ranking.ranked)

  const best = ranking.ranked[0]!
  if (signature.pinned && !signature.inDialog && best.candidate.layer === 'dialog')
    return { ...ranking, verdict: 'unclear', problem: 'A dialog is open that was not there before.' }
  if (isBorrowed) return plain

  const front = leaders(ranking.ranked)
  const isOther = (each: Ranked<Item>): boolean =>
    new Likeness(signature, each.candidate).isRival ||
    (phrase.row !== undefined && rowFit(phrase.row, each.candidate) < signature.rowFit) ||
    (!isWhole(each, OWN_LABEL) && new Likeness(signature, each.candidate).traits.label !== signature.label)
  if (front.every(isOther)) return heal(search, memory, ranking.ranked)
  if (front.length > 1) {
    const known = recognise(
      signature,
      front.map(({ candidate }) => candidate),
    )
    if (!known || isOther(front.find(({ candidate }) => candidate === known)!)) return plain
    const chosen = withFirst(ranking.ranked, known, 'it is the remembered one')
    return new Likeness(signature, known).sameKey ? chosen : checkStranger(search, memory, chosen)
  }
  const like = new Likeness(signature, best.candidate)
  const isKnown = like.sameKey || (like.samePlace && !like.otherHref && !like.lacksKey)
  return isKnown ? ranking : checkStranger(search, memory, ranking)
}
