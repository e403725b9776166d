import { Label } from '../../../shared/lang/label.ts'
import type { Failure, ItemOf } from '../../../shared/results/items.ts'
import { renderVerdict } from '../../../shared/results/render.ts'
import { failure } from '../../../shared/results/result.ts'
import { mayNameSecret } from '../../../shared/secrets/names.ts'
import { ActionError } from '../../page/errors.ts'
import type { Found } from '../../page/locate/gather.ts'
import { rankInLoopRow } from '../../page/locate/in-loop-row.ts'
import type { ElementStep, ElementQuery } from '../../../shared/page/element-query.ts'
import { isCheckable, isDropdown, type Purpose } from '../../page/locate/rank/rank-phrase.ts'
import { refOf } from '../../page/locate/report.ts'
import { resolve, type Resolution } from '../../page/locate/resolve.ts'
import type { Action, ActionContext } from '../action.ts'
import { check, click, hover } from '../input/pointing.ts'
import { select } from '../input/select.ts'
import { fill } from '../input/fill.ts'
import { read } from '../reading/reading.ts'

/** The plain action that a step comes down to. */
export interface PlainCall {
  action: Action
  args: { target: string; text?: string; checked?: boolean }
}

export interface Resolved extends Resolution {
  /** The value chose a radio button, which is only to be ticked. */
  isChoice?: boolean
}

const YES = /^(true|yes|y|on|1|x|checked|ticked)$/i
const NO = /^(false|no|n|off|0|unchecked|unticked|)$/i

/** Guesses from the query whether its value is a secret, for when the field was not found and cannot be asked. */
export function looksSecret({ intent, name = '' }: ElementQuery): boolean {
  return intent === 'fill_password' || mayNameSecret(name) || new Label(name).has('password')
}

/** Finds a step's element. A value for a group of radio buttons names one of them. */
export async function resolveStep(
  { page, cache }: ActionContext,
  { target, value }: Pick<ElementStep, 'target' | 'value'>,
  purpose: Purpose,
): Promise<Resolved> {
  const resolution: Resolution =
    (await rankInLoopRow(page, target, purpose)) ??
    (await resolve(page, target, purpose, await cache?.slotFor(page, target)))
  const best = resolution.ranked[0]
  const isSure = resolution.verdict === 'clear' && best!.score >= 0.8 && best!.candidate.role !== 'radio'
  if (isSure || !value?.trim() || !target.name || value.length > 140 || looksSecret(target)) return resolution
  // It is not cached, since its words hold the value.
  const option = { name: value.trim(), kind: 'radio', under: target.name, row: target.row } as const
  const { inDialog, inThatRow, loopRow } = target
  const sought = { ...option, inDialog, inThatRow, loopRow }
  const choice = (await rankInLoopRow(page, sought, 'check')) ?? (await resolve(page, sought, 'check'))
  return choice.verdict === 'clear' ? { ...choice, isChoice: true } : resolution
}

function setting(field: Found, target: string, value: string, chooses: boolean): PlainCall {
  if (isCheckable(field)) {
    if (!YES.test(value.trim()) && !NO.test(value.trim()))
      throw new ActionError('unsuitable', `is a ${field.role}. Give it yes or no.`, undefined, { subject: target })
    return { action: check, args: { target, checked: YES.test(value.trim()) } }
  }
  if (field.role === 'file') throw new ActionError('unsuitable', 'takes a file.', 'Use upload.', { subject: target })
  const takesText =
    field.role === 'slider' || (field.isTextField && !(isDropdown(field) && field.states?.includes('read-only')))
  if (chooses || !takesText) return { action: select, args: { target, text: value } }
  return { action: fill, args: { target, text: value } }
}

export function plainCall(
  { page }: ActionContext,
  { verb, value }: Omit<ElementStep, 'target'>,
  resolved: Resolved,
): PlainCall {
  const { candidate } = resolved.ranked[0]!
  const target = refOf(page, candidate)
  if (resolved.isChoice) return { action: check, args: { target } }
  if (verb === 'check' || verb === 'uncheck') return { action: check, args: { target, checked: verb === 'check' } }
  if (value !== undefined) return setting(candidate, target, value, verb === 'choose')
  return { action: verb === 'hover' ? hover : verb === 'read' ? read : click, args: { target } }
}

/** The error for a search that found no clear element. */
export function doubtOf(item: ItemOf<'finding'>): Failure {
  return failure(item.finding.verdict === 'none' ? 'not_found' : 'ambiguous', renderVerdict(item))
}
