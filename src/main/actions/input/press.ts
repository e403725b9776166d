import { z } from 'zod'
import type { Acted } from '../../../shared/results/items.ts'
import { ActionError } from '../../page/errors.ts'
import { press as pressKey } from '../../page/input/keyboard.ts'
import { isPaste, MODIFIER_BITS, parseKeystroke, type Keystroke } from '../../page/input/keys.ts'
import { findOne, focusedTarget, type Target } from '../../page/locate/target.ts'
import { CLICK_PATIENCE_MS } from '../../page/settle/settle.ts'
import type { Effect } from '../../safety/policy/effect.ts'
import { asButtonBeside } from '../../safety/policy/enter.ts'
import { defineAction, target as targetArgument } from '../action.ts'
import { nameIn, perform, showTarget } from '../perform.ts'
import { typedEntry, withTick } from './entries.ts'

/** The gate judges a key once, so only keys that just move may repeat. */
const REPEATABLE = /^(Arrow|Page)/

/** A key counts as the action that it triggers. */
async function effectOfKey(target: Target, { key, text, modifiers }: Keystroke): Promise<Effect> {
  const { editable, ...facts } = await target.facts(key === 'Enter')
  const held = Object.entries(MODIFIER_BITS).flatMap(([name, bit]) => (modifiers & bit ? name : []))
  // A character may be part of a secret.
  const pressed = [...held, key.length === 1 ? 'Character' : key].join('+')
  const activation: Effect = { ...facts, gesture: 'activate', key: pressed }
  if (key === 'Enter') return asButtonBeside(activation)
  if (key === ' ' && !editable) return withTick(target, asButtonBeside(activation))
  const deletes = !editable && (key === 'Delete' || key === 'Backspace')
  const types = key.length === 1 && editable
  return {
    ...facts,
    gesture: 'edit',
    key: pressed,
    labels: deletes ? ['Delete'] : [],
    form: undefined,
    secret: types ? facts.secret : undefined,
    entry: types && text ? { ...typedEntry(activation, text), isKey: true } : undefined,
  }
}

export const press = defineAction({
  name: 'press',
  description: 'Press a key, e.g. Enter or Control+A.',
  help: 'Presses a key or a combination, in the focused element or in a target.',
  arguments: {
    key: z.string().min(1).max(40).describe('Such as `Enter`, `Tab`, `ArrowDown` or `Control+A`'),
    target: targetArgument.optional().describe('The element to focus first'),
    times: z.number().int().min(1).max(500).optional().describe('Repeats an arrow or page key, as for a slider'),
  },
  positionals: ['key', 'target'],
  examples: ['press Enter', 'press Control+A @4', 'press ArrowRight @6 --times 12'],
  readOnly: false,
  offered: 'always',
  async plan(context, { times = 1, ...args }) {
    const { page } = context
    const stroke = parseKeystroke(args.key)
    if (isPaste(stroke))
      throw new ActionError('refused', "Pasting would give the page the user's clipboard.", 'Use fill.')
    if (times > 1 && !REPEATABLE.test(stroke.key))
      throw new ActionError('invalid', 'Only an arrow or page key can repeat. Press this one once for each call.')
    const target = args.target ? await findOne(page, args.target) : await focusedTarget(page)
    const effect = await effectOfKey(target, stroke)
    const input = async (): Promise<void> => {
      // What was judged must be what gets the key.
      if (args.target) await target.call('focus')
      else if (!target.isSame(await focusedTarget(page)))
        throw new ActionError('unavailable', 'The focus moved before the key was pressed.', 'Give a target.')
      if (args.target) showTarget(context, target)
      for (let pressed = 0; pressed < times; pressed++) {
        context.signal.throwIfAborted()
        await pressKey(target.world.session, stroke)
      }
    }
    const outcome = async (): Promise<Acted> => {
      const focused = stroke.key === 'Tab' ? await focusedTarget(page) : undefined
      const focus = focused && !focused.isSame(target) ? page.refs.show(focused.world, focused.id) : undefined
      return { kind: 'acted', verb: 'pressed', key: args.key, times, focus }
    }
    const patienceMs = effect.gesture === 'activate' ? CLICK_PATIENCE_MS : 50
    const on = effect.gesture === 'activate' && effect.labels[0] ? ` for ${nameIn(effect, target)}` : ''
    return {
      summary: `Press ${effect.secret && stroke.text?.trim() ? 'a key' : args.key}${on}`,
      effect,
      field: target,
      target: effect.gesture === 'activate' && effect.labels.length > 0 ? target : undefined,
      run: () =>
        perform(context, {
          target,
          patienceMs,
          input,
          outcome,
          whenUnchanged: stroke.key === 'Tab' ? 'silent' : undefined,
        }),
    }
  },
})
