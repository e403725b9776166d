import type { Change, Receipt } from '../../../../shared/tasks/receipt.ts'
import type { GivenInput } from '../messages/inputs.ts'
import { likenessOf, type Origin } from './origin.ts'

/**
 * Whether an allowed input that sent nothing was only the way to this change, so that the two are one. `inputs` starts
 * with that input, if it was given at all, and holds all that came after it.
 */
export function ledTo(earlier: Receipt, inputs: GivenInput[], change: Change, origin: Origin): boolean {
  const { scope, effect } = origin
  const [first, ...later] = inputs
  if (first && first.scope === scope) return true
  if (!first?.effect || !effect) return false
  // A timer may yet send the earlier one, as an undo delay does.
  const isDelayed = performance.now() < first.dueAt
  if (earlier.likenessId === likenessOf(origin)) return !isDelayed

  // A confirmation may ask for a name to be typed, or a box to be ticked.
  const isNext = later.every((each) => each.scope === scope || isEdit(each) || (!each.effect && !each.leavesPage))
  if (!isNext) return false
  if (effect.gesture === 'accept' || (effect.dialog && effect.dialog !== first.effect.dialog)) return true
  const isOtherControl = effect.url !== first.effect.url || effect.labels[0] !== first.effect.labels[0]
  // The same button again is a second try, when the page's own check stopped its form the first time.
  const isSecondTry = !isOtherControl && effect.form !== undefined && !effect.inRow
  return (isOtherControl || isSecondTry) && !isDelayed && change.kind === earlier.kind
}

function isEdit({ effect }: GivenInput): boolean {
  return effect?.entry !== undefined
}

/** "Yes" says little by itself, so the receipt tells of both clicks. */
export function joined(earlier: Change, change: Change, isSameControl: boolean): Change {
  const { summary, kind, amount = earlier.amount } = change
  const both = `${earlier.summary}, then ${summary.charAt(0).toLowerCase()}${summary.slice(1)}`
  return {
    ...change,
    amount,
    kind: kind === 'submit' ? earlier.kind : kind,
    summary: isSameControl || earlier.summary === summary ? summary : both,
  }
}
