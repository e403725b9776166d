import { z } from 'zod'
import type { Acted, ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { done } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { press, typeAtCaret } from '../../page/input/keyboard.ts'
import { parseKeystroke } from '../../page/input/keys.ts'
import { findOne, focusedTarget, Target } from '../../page/locate/target.ts'
import type { Report } from '../../page/snapshot/report.ts'
import { defineAction, target as targetArgument, type ActionContext, type Plan, type Steps } from '../action.ts'
import { effectOn, nameIn, perform, showTarget } from '../perform.ts'
import { enteringText, SUGGESTION_PATIENCE_MS } from './entries.ts'

const LONGEST_TEXT = 5000
const ECHO_PATIENCE_MS = 150
const TO_END = process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End'

async function planLine(context: ActionContext, text: string, named: string | undefined): Promise<Plan> {
  const { page, signal } = context
  const given = named ? await findOne(page, named) : await focusedTarget(page)
  if (!named && !(await given.world.call('caret')))
    throw new ActionError('unavailable', 'Nothing has the focus.', 'Click where the text should go, or give a target.')
  const target = new Target(given.world, await given.call('keyTaker'), given.label)
  const [field, before] = await Promise.all([effectOn(target, 'edit'), target.call('fieldState')])
  const { effect, secret } = enteringText(field, text)
  const isField = before.kind === 'text' || before.kind === 'code'

  const input = async (): Promise<void> => {
    // What was judged must be what gets the keys.
    if (!named && !given.isSame(await focusedTarget(page)))
      throw new ActionError('unavailable', 'The focus moved before anything was typed.', 'Give a target.')
    if (await target.call('placeCaret')) await press(target.world.session, parseKeystroke(TO_END))
    if (named) showTarget(context, given)
    await typeAtCaret(target, text, signal)
  }
  const outcome = async ({ items }: Report): Promise<Acted> => {
    const after = await target.call('fieldState').catch(() => undefined)
    const isDeaf =
      before.kind === 'text' && !field.purpose && before.value !== undefined && after?.value === before.value
    if (isDeaf && items.length === 0 && !context.hurried)
      throw target.error('no_effect', 'took none of the keys.', 'Check what the field accepts.')
    return { kind: 'acted', verb: 'typed', target: named && target.label }
  }
  const patienceMs = before.suggests ? SUGGESTION_PATIENCE_MS : ECHO_PATIENCE_MS
  return {
    summary: `Type ${secret ? 'a secret' : `"${clip(text, 60)}"`} into ${nameIn(field, target)}`,
    // Outside a field, a letter may be a shortcut for anything.
    effect: isField
      ? { ...effect, entry: { ...effect.entry, isKey: true } }
      : { ...effect, entry: undefined, key: 'Character' },
    field: target,
    secret,
    run: () => perform(context, { target, patienceMs, input, outcome, whenUnchanged: effect.secret && 'silent' }),
  }
}

/** Each line and each Enter goes through the gate by itself, since each may land somewhere else. */
async function typeLines(steps: Steps, lines: string[], target: string | undefined): Promise<ActionResult> {
  const items: ResultItem[] = []
  let named = target
  for (const [index, text] of lines.entries()) {
    const calls = [
      ...(text ? [{ action: 'type', args: { text } }] : []),
      ...(index < lines.length - 1 ? [{ action: 'press', args: { key: 'Enter' } }] : []),
    ]
    for (const { action, args } of calls) {
      const { status, items: own } = await steps.run({ action, args: { ...args, target: named } })
      named = undefined
      items.push(...own)
      const skipped = lines.slice(index + 1).filter(Boolean).length
      if (status !== 'done')
        return { status, items: [...items, { kind: 'stopped', code: 'lines', at: index + 1, skipped }] }
    }
  }
  return done(...items)
}

export const type = defineAction({
  name: 'type',
  description: 'Type keys at the caret; \\n is Enter.',
  help: 'Types at the caret with real key events, and replaces nothing. A line break presses Enter.',
  arguments: {
    text: z.string().min(1).max(LONGEST_TEXT).describe('The text'),
    target: targetArgument.optional().describe('The element to focus first, with the caret at its end'),
  },
  positionals: ['text'],
  examples: ['type ls --target @4', 'type " and more"'],
  readOnly: false,
  offered: {
    words: /\b(terminal|console|shell|command line|append|caret|cursor|cell|spreadsheet)\b/i,
    control: ({ role, name }) => role === 'textbox' && /terminal/i.test(name),
  },
  async plan(context, { text, target }) {
    const lines = text.split(/\r\n?|\n/)
    if (lines.some((line) => /\p{Cc}/u.test(line)))
      throw new ActionError(
        'invalid',
        'The text holds a tab or another control character.',
        'Use press for such a key.',
      )
    if (lines.length === 1) return planLine(context, text, target)
    const first = lines[0] ? await planLine(context, lines[0], target) : undefined
    const summary = first ? `${first.summary}, and press Enter` : 'Press Enter'
    return { summary, secret: first?.secret, run: (steps) => typeLines(steps, lines, target) }
  },
})
