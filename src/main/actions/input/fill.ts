import { z } from 'zod'
import { note } from '../../../shared/results/result.ts'
import { HIDDEN } from '../../../shared/secrets/spans.ts'
import { readMoments } from '../../../shared/text/dates/moment.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import type { Filler, Filling } from '../../page/input/fill/filler.ts'
import { fillerFor } from '../../page/input/fill/fillers.ts'
import { findOne, Target } from '../../page/locate/target.ts'
import { defineAction, target as targetArgument, type ActionContext, type Output } from '../action.ts'
import { effectOn, nameIn, perform, showTarget } from '../perform.ts'
import { editCell } from './cells.ts'
import { enteringText, SUGGESTION_PATIENCE_MS } from './entries.ts'

const LONGEST_TEXT = 100_000

async function fillingOf({ page, signal }: ActionContext, given: Target, text: string): Promise<Filling> {
  const own = await given.call('fieldState')
  // A whole date or time that is given to one of its parts is meant for them all.
  const field = own.whole && !/^\d*$/.test(text) && readMoments(text).length > 0 ? own.whole : own.field
  const target = field ? new Target(given.world, field, given.label) : given
  return { page, target, state: field ? await target.call('fieldState') : own, text, signal }
}

/** Refuses what `fill` could not do. It changes nothing, so a whole form can be checked before any typing. */
export async function refuseUnfillable(context: ActionContext, given: Target, text: string): Promise<void> {
  const filling = await fillingOf(context, given, text)
  const { plainText } = await fillerFor(filling)
  if (plainText !== undefined && filling.state.kind !== 'cell') await filling.target.call('refuseUnfillable', plainText)
}

/** A field that took only a part of the text gets its old text back. */
async function withRestored(
  context: ActionContext,
  { target, state }: Filling,
  filler: Filler,
  error: unknown,
): Promise<never> {
  if (!(error instanceof ActionError) || error.code !== 'no_effect' || !filler.restore) throw error
  const held = async (): Promise<string | undefined> => (await target.call('fieldState').catch(() => state)).value
  if (state.kind === 'text' && (await held()) === state.value) throw error
  const input = (): Promise<void> => filler.restore!()
  const restoring = await perform(context, { patienceMs: 0, input, whenUnchanged: 'silent' }).catch(() => undefined)
  const isRestored = restoring !== undefined && (await held()) === state.value
  throw error.with({
    details: [...(error.extras.details ?? []), ...(isRestored ? [note('restored')] : []), ...(restoring?.items ?? [])],
  })
}

export const fill = defineAction({
  name: 'fill',
  description: "Replace a field's text.",
  help: "Replaces a field's text and reads it back. It presses no Enter. It also sets a date, a time, a slider or a grid's cell.",
  arguments: {
    target: targetArgument,
    text: z.string().max(LONGEST_TEXT).describe('The new text; empty clears the field'),
  },
  positionals: ['target', 'text'],
  examples: ['fill @4 socks', 'fill @6 2027-03-14', 'fill @7 "5:30 pm"'],
  readOnly: false,
  offered: 'always',
  async plan(context, { text, ...args }) {
    const given = await findOne(context.page, args.target)
    const [ownEffect, filling] = await Promise.all([effectOn(given, 'edit'), fillingOf(context, given, text)])
    const { target, state } = filling
    const field = target === given ? ownEffect : await effectOn(target, 'edit')
    if (
      text.includes(HIDDEN) &&
      state.value &&
      context.space.secrets.hideInResult(state.value, field.url) !== state.value
    )
      throw new ActionError(
        'refused',
        `That would write ${HIDDEN} over a secret in the field.`,
        'Ask the user to edit it.',
      )
    const { effect, secret } = enteringText(field, text)
    const summary = `Type ${secret === undefined ? `"${clip(text, 60)}"` : 'a secret'} into ${nameIn(field, target)}`
    if (state.kind === 'cell')
      return { summary, secret, run: (steps) => editCell(context, steps, target, { action: 'fill', text }) }

    const run = async (): Promise<Output> => {
      const filler = await fillerFor(filling)
      const { plainText } = filler
      return perform(context, {
        target,
        patienceMs: state.suggests && plainText ? SUGGESTION_PATIENCE_MS : 0,
        ignoreTarget: true,
        mayHurry: !state.suggests && plainText !== undefined,
        whenUnchanged: 'silent',
        async input() {
          await filler.input()
          if (!context.hurried) showTarget(context, target)
        },
        async outcome() {
          const wasReplaced = !(await filler.confirm())
          if (context.hurried && !effect.secret && !wasReplaced)
            context.page.baseline.knowValue(target.world, target.id, text)
          return { kind: 'acted', verb: 'filled', target: target.label, wasReplaced }
        },
      }).catch((error: unknown) => withRestored(context, filling, filler, error))
    }
    return { summary, effect, field: target, secret, run }
  },
})
