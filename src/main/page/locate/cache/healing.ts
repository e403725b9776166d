import type { Candidate } from '../../../../shared/page/candidates.ts'
import { mark } from '../../../../shared/text/hash.ts'
import { compareLabels, namesSomethingElse } from '../rank/meaning.ts'
import { fingerprint, traitsOf, twinsOf, type Signature, type Traits } from './signature.ts'

/** How an element of the page now stands to a remembered one. */
export class Likeness {
  readonly traits: Traits
  readonly sameKey: boolean
  readonly sameHref: boolean
  readonly otherHref: boolean
  readonly sameHeading: boolean
  readonly sameRow: boolean
  readonly samePath: boolean
  /** How many of its neighbours are on the side where they were. */
  readonly neighbours: number
  /** It is between the same two controls. */
  readonly samePlace: boolean
  /** None of its classes is left, as after a redesign. */
  readonly isRestyled: boolean

  constructor(
    private readonly was: Signature,
    candidate: Candidate,
  ) {
    const now = (this.traits = traitsOf(candidate))
    this.sameKey = candidate.keys.some((key) => was.keys.includes(mark(key)))
    this.sameHref = was.href !== '' && now.href === was.href
    this.otherHref = was.href !== '' && now.href !== was.href
    this.sameHeading = now.heading === was.heading
    this.sameRow = now.row === was.row
    this.samePath = now.path === was.path
    const kept = (side: 'before' | 'after'): number =>
      new Set(now[side].filter((each) => was[side].includes(each))).size
    this.neighbours = kept('before') + kept('after')
    this.samePlace = now.before[0] === was.before[0] && now.after[0] === was.after[0]
    this.isRestyled = was.classes.length > 0 && !now.classes.some((each) => was.classes.includes(each))
  }

  get isIdentified(): boolean {
    return this.sameKey || this.sameHref
  }

  /** It was already there beside the remembered one, so it is another. */
  get isRival(): boolean {
    const own = fingerprint(this.traits)
    return !this.sameKey && own !== fingerprint(this.was) && this.was.rivals.includes(own)
  }

  /** The remembered one had an id or a name, this one has not, and no redesign explains it. */
  get lacksKey(): boolean {
    return this.was.keys.length > 0 && !this.sameKey && !this.isRestyled
  }
}

/** Positive when `a` has all that `b` has and more, negative the other way round, and NaN when each has something. */
function outweighs(a: boolean[], b: boolean[]): number {
  const [ahead, behind] = [a.some((has, index) => has && !b[index]), b.some((has, index) => has && !a[index])]
  return ahead && behind ? NaN : Number(ahead) - Number(behind)
}

function beats(a: Likeness, b: Likeness): boolean {
  const identity = outweighs([a.sameKey, a.sameHref], [b.sameKey, b.sameHref])
  if (identity !== 0) return identity > 0
  if (!a.isIdentified && (!a.sameHeading || a.otherHref)) return false
  const context = outweighs([a.sameHeading, a.sameRow, a.samePath], [b.sameHeading, b.sameRow, b.samePath])
  if (context > 0) return a.neighbours >= b.neighbours && !b.samePlace
  return context === 0 && a.samePlace && !b.samePlace && a.neighbours > b.neighbours
}

/**
 * Of several that the words fit, the remembered one, if it is plainly ahead of every other. `atPosition` is the one
 * that an ordinal points at, which decides only between twins, and only while they are all there.
 */
export function recognise<Item extends Candidate>(
  was: Signature,
  namesakes: Item[],
  atPosition?: Item,
): Item | undefined {
  const all = namesakes.map((each) => new Likeness(was, each))
  const index = all.findIndex((each) => !each.isRival && all.every((other) => other === each || beats(each, other)))
  const best = all[index]
  if (best?.sameKey) return namesakes[index]
  if (was.twins[0] <= 1)
    return best && !best.otherHref && (best.isIdentified || best.sameHeading) ? namesakes[index] : undefined

  // With one of several twins gone, the next slides into its place.
  const [twins, inLikeBlocks] = twinsOf(was, namesakes)
  if (twins.length < was.twins[0] || inLikeBlocks.length !== was.twins[1]) return undefined
  if (inLikeBlocks.length === 1) return inLikeBlocks[0]
  if (!atPosition || twins.length > was.twins[0] || !inLikeBlocks.includes(atPosition)) return undefined
  const like = new Likeness(was, atPosition)
  // Icons that draw the same may differ in nothing but their classes, and may have changed places.
  const hasSameClasses = (each: Item): boolean => String(traitsOf(each).classes) === String(was.classes)
  const mayHaveSwapped = !hasSameClasses(atPosition) && (was.isNameless || inLikeBlocks.some(hasSameClasses))
  return !mayHaveSwapped && (like.samePlace || like.sameHref) ? atPosition : undefined
}

const GENERAL_KEY = /=(answer|input|value|field|text|primary|main|action|submit|next|ok|go|cta|btn|button|[-_\d])+$/i
const PRESSED = ['button', 'link']

/** Why the candidate is the remembered element under another label, if it is. */
function groundsForHealing(was: Signature, candidate: Candidate): string | undefined {
  const like = new Likeness(was, candidate)
  const { kind, type, label, mark: own, inDialog } = like.traits
  const isSameSort = kind === was.kind || (PRESSED.includes(kind) && PRESSED.includes(was.kind))
  const wasNeighbour = own !== was.mark && [...was.before, ...was.after].includes(own) && !like.sameKey
  const isOtherField = (type === 'password') !== (was.type === 'password')
  if (!isSameSort || isOtherField || wasNeighbour || like.isRival || inDialog !== was.inDialog) return undefined

  const isNear = like.neighbours >= 2 || (like.neighbours >= 1 && like.sameHeading && like.samePath)
  const hasKey = like.sameKey && (isNear || like.sameHeading || like.samePath)
  const hasHref = like.sameHref && isNear && like.samePath
  if (!hasKey && !hasHref && !isNear) return undefined
  const identity = hasKey ? 'it has the remembered id or field name' : 'it leads where the remembered one did'
  const isSamePart = like.sameHeading || (like.samePlace && like.samePath && like.neighbours >= 5)
  const isInPlace = isSamePart && like.samePlace && !like.lacksKey
  if (was.isNameless && like.traits.isNameless && !hasKey && !hasHref)
    return own === was.mark && like.sameHeading && !like.otherHref && like.isRestyled
      ? 'it has the remembered icon'
      : undefined
  switch (compareLabels(was.label, label)) {
    case 'same':
      if (like.otherHref) return isInPlace ? 'it is in the remembered place' : undefined
      if (hasKey || hasHref) return identity
      return isSamePart && label !== was.label && !like.lacksKey ? 'its label means the same' : undefined
    case 'related':
      if (like.otherHref) return undefined
      if (hasKey || hasHref) return identity
      if (namesSomethingElse(was.label, label, candidate.headings.join(' '))) return undefined
      return isInPlace ? 'it is in the remembered place' : undefined
    case 'other':
      // Each page of a wizard may call its one field `answer`.
      if (!hasHref && !like.sameHeading && candidate.keys.every((key) => GENERAL_KEY.test(key))) return undefined
      return (hasKey || hasHref) && !like.otherHref ? identity : undefined
    case 'renumbered':
    case 'different':
      return hasHref ? identity : undefined
    default:
      return undefined
  }
}

/** The candidates that may be the remembered element under another label. Only a single one can be used. */
export function heirsOf<Item extends Candidate>(
  was: Signature,
  candidates: Item[],
): { candidate: Item; reason: string }[] {
  const heirs = candidates.flatMap((candidate) => {
    const reason = groundsForHealing(was, candidate)
    return reason ? { candidate, reason } : []
  })
  const identified = heirs.filter(({ candidate }) => new Likeness(was, candidate).isIdentified)
  return identified.length > 0 ? identified : heirs
}

/** Whether the controls on either side of the remembered one now stand side by side, so that it has been taken out. */
export function hasLeftAGap(was: Signature, candidates: Candidate[]): boolean {
  const [before, after] = [was.before[0], was.after[0]]
  return candidates.some(
    (each) => (each.mark === before && each.after[0] === after) || (each.mark === after && each.before[0] === before),
  )
}
