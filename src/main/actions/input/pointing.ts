import { z } from 'zod'
import type { Acted } from '../../../shared/results/items.ts'
import { done } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import { click as clickOn } from '../../page/input/clicking.ts'
import { drag as dragTo } from '../../page/input/drag.ts'
import { clickModifiers } from '../../page/input/keys.ts'
import { aimAt, moveTo, retrying } from '../../page/input/pointer.ts'
import { findOne } from '../../page/locate/target.ts'
import { CLICK_PATIENCE_MS } from '../../page/settle/settle.ts'
import type { Report } from '../../page/snapshot/report.ts'
import { defineAction, flag, target as targetArgument, type Output } from '../action.ts'
import { effectOn, nameIn, perform, showingAim } from '../perform.ts'
import { clickRepeatedly } from './repeat.ts'
import { tickEntry, withTick } from './entries.ts'

export const click = defineAction({
  name: 'click',
  description: 'Click. Returns what changed.',
  help: 'Clicks an element once it is visible, enabled and not covered, and returns what changed.',
  arguments: {
    target: targetArgument,
    button: z.enum(['left', 'right', 'middle']).optional().describe('The mouse button'),
    double: flag('Click twice'),
    count: z.number().int().min(1).max(100).optional().describe('Click this many times, one after another'),
    hold: z.number().int().min(1).max(10_000).optional().describe('Keep the button down for this many milliseconds'),
    modifiers: z.string().optional().describe('Keys to hold, such as `Control+Shift`'),
  },
  positionals: ['target'],
  examples: ['click @8', 'click @8 --button right', 'click @8 --hold 800', 'click @8 --count 5', 'click 320,240'],
  readOnly: false,
  offered: 'always',
  async plan(context, { count = 1, hold: holdMs, ...args }) {
    const { page, signal } = context
    if (holdMs && args.double) throw new ActionError('invalid', 'A click is either held or double.')
    const options = {
      holdMs,
      button: args.button,
      clicks: args.double ? 2 : 1,
      modifiers: clickModifiers(args.modifiers ?? ''),
    }
    const target = await findOne(page, args.target)
    const effect = await withTick(target, await effectOn(target, 'activate'))
    if (count > 1) {
      const call = { action: 'click', args: { ...args, hold: holdMs } }
      const summary = `Click ${nameIn(effect, target)} ${count} times`
      return { summary, target, run: (steps) => clickRepeatedly(page, steps, call, target, count) }
    }
    const isField = effect.role === 'textbox' || effect.role === 'searchbox'
    if (isField && args.button === 'middle')
      throw new ActionError('refused', 'A middle click in a field can paste what the user has selected.', 'Use fill.')
    const run = (): Promise<Output> =>
      perform(context, {
        target,
        patienceMs: CLICK_PATIENCE_MS,
        input: () => clickOn(page, target, signal, { ...options, ...showingAim(context) }),
        outcome: () => ({
          kind: 'acted',
          target: target.label,
          ...(holdMs ? { verb: 'held', ms: holdMs } : { verb: 'clicked' }),
        }),
        whenUnchanged: isField ? 'focused' : effect.role === 'select' ? 'use_select' : undefined,
      })
    return { summary: `${holdMs ? 'Hold' : 'Click'} ${nameIn(effect, target)}`, effect, target, run }
  },
})

export const hover = defineAction({
  name: 'hover',
  description: 'Rest the pointer on an element, as to open a submenu.',
  help: 'Moves the pointer onto an element and leaves it there, for menus and tooltips.',
  arguments: { target: targetArgument },
  positionals: ['target'],
  examples: ['hover @3'],
  readOnly: false,
  offered: {
    words: /\b(hover|submenu)/i,
    control: ({ states }) => states?.includes('submenu') === true,
    item: (item) => item.kind === 'error' && item.code === 'unavailable',
  },
  async plan(context, args) {
    const target = await findOne(context.page, args.target)
    const input = async (): Promise<unknown> => {
      const spot = await retrying(context.signal, (attempt) => aimAt(target, attempt, false))
      showingAim(context).onAim?.(spot.box)
      return moveTo(spot)
    }
    const outcome = (): Acted => ({ kind: 'acted', verb: 'hovered', target: target.label })
    const summary = `Point at ${nameIn(await effectOn(target, 'edit'), target)}`
    return {
      summary,
      gesture: 'unknown',
      run: () => perform(context, { target, patienceMs: CLICK_PATIENCE_MS, input, outcome }),
    }
  },
})

export const check = defineAction({
  name: 'check',
  description: 'Set a checkbox, radio or switch.',
  help: 'Sets a checkbox, radio button or switch, clicking it only if it needs to change.',
  arguments: { target: targetArgument, checked: flag('`false` clears it') },
  positionals: ['target', 'checked'],
  examples: ['check @5', 'check @5 false'],
  readOnly: false,
  offered: { control: ({ role }) => role === 'checkbox' || role === 'switch' },
  async plan(context, { checked: wanted = true, ...args }) {
    const { page, signal } = context
    const target = await findOne(page, args.target)
    const effect = await effectOn(target, 'activate')
    const acted = { kind: 'acted', verb: 'checked', target: target.label, checked: wanted } as const
    const summary = `${wanted ? 'Tick' : 'Untick'} ${nameIn(effect, target)}`
    const { checked } = await target.call('fieldState')
    if (checked === undefined) throw target.error('unsuitable', 'is not a checkbox, radio or switch.', 'Use click.')
    if (checked === wanted) return { summary, run: async () => done({ ...acted, wasAlready: true }) }
    if (!wanted && effect.role === 'radio')
      throw target.error('unsuitable', 'is a radio button. Check another one instead.')

    const outcome = async (): Promise<Acted> => {
      const after = await target.call('fieldState').catch(() => undefined)
      const isLost = !after || (after.checked !== wanted && (await target.call('isRecycled')))
      if (isLost) return { kind: 'acted', verb: 'clicked', target: target.label, wasReplaced: true }
      if (after.checked === wanted) return acted
      const reason = `was clicked, but did not become ${wanted ? 'checked' : 'unchecked'}.`
      throw target.error('no_effect', reason, 'See what the page asks for.')
    }
    const input = (): Promise<void> => clickOn(page, target, signal, showingAim(context))
    return {
      summary,
      effect: { ...effect, entry: tickEntry(effect, wanted) },
      target,
      run: () => perform(context, { target, patienceMs: CLICK_PATIENCE_MS, input, outcome, whenUnchanged: 'silent' }),
    }
  },
})

const POINTS = /^\d+,\d+(\s+\d+,\d+){0,99}$/

export const drag = defineAction({
  name: 'drag',
  description: 'Drag target onto another.',
  help: 'Drags an element onto another, or to a point, and says whether anything moved.',
  arguments: {
    target: targetArgument,
    to: targetArgument.describe('Where to drop it, given like `target`'),
    through: z
      .string()
      .trim()
      .regex(POINTS, 'must be up to 100 points, such as "120,80 200,140"')
      .optional()
      .describe('Points to pass on the way, such as `120,80 200,140`'),
  },
  positionals: ['target', 'to'],
  examples: ['drag @4 @9', 'drag @4 600,310', 'drag 100,100 300,100 --through "150,200 250,200"'],
  readOnly: false,
  offered: {
    words: /\b(drag|reorder|rearrange|slider|move .{1,60} (to|into|above|below|before|after)\b)/i,
    control: ({ role, at }) => role === 'slider' || at !== undefined,
  },
  async plan(context, args) {
    const { page, signal } = context
    const [target, destination] = [await findOne(page, args.target), await findOne(page, args.to)]
    const through = await Promise.all((args.through?.split(/\s+/) ?? []).map((point) => findOne(page, point)))
    const [source, onto] = [await effectOn(target, 'activate'), await effectOn(destination, 'edit')]
    // A press and release on one element is a click, and a drop on a bin deletes.
    const effect = {
      ...source,
      labels: [...source.labels, ...onto.labels],
      inCaptcha: source.inCaptcha || onto.inCaptcha,
      isDrag: true,
      // What the dragged thing does when clicked says nothing of where it lands.
      purpose: undefined,
      href: undefined,
    }
    const place = (): Promise<string> => target.call('positionOf').catch(() => 'gone')
    const run = async (): Promise<Output> => {
      const before = await place()
      const outcome = async ({ items, unseen }: Report): Promise<Acted> => {
        const moved = (await place()) !== before
        const pageChanged = items.length > 0
        return {
          kind: 'acted',
          verb: 'dragged',
          target: target.label,
          to: destination.label,
          moved,
          pageChanged,
          unseen,
        }
      }
      const input = (): Promise<void> => dragTo(page, target, destination, signal, through)
      return perform(context, { target, patienceMs: CLICK_PATIENCE_MS / 2, input, outcome, whenUnchanged: 'silent' })
    }
    return { summary: `Drag ${nameIn(source, target)} to ${nameIn(onto, destination)}`, effect, target, run }
  },
})
