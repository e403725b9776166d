import { z } from 'zod'
import { isLoginHandle } from '../../../shared/browser/login.ts'
import { INTENT_NAMES, type ActStep, type ElementStep } from '../../../shared/page/element-query.ts'
import { done, failed, misused } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import { LONGEST_STEP, parseStep, parseTarget, type Problem } from '../../page/locate/phrases/phrase.ts'
import { findingItem } from '../../page/locate/report.ts'
import { defineAction, type ActionContext, type Output, type Plan, type Steps } from '../action.ts'
import { planForm } from './fill-form.ts'
import { doubtOf, looksSecret, plainCall, resolveStep } from './intent-steps.ts'

const intent = z.string().trim().min(1).max(LONGEST_STEP)
// Callers often give a form's fields as the object itself.
const asText = (value: unknown): unknown => (typeof value === 'object' ? JSON.stringify(value) : value)
const text = z.preprocess(asText, z.string().max(LONGEST_STEP)).optional()
const NAMES = INTENT_NAMES.map((name) => `\`${name}\``).join(', ')

function misuse(written: string, { problem }: Problem): Plan {
  const names = /^\w+_\w+$/.test(written) ? ` The named intents are ${INTENT_NAMES.join(', ')}.` : ''
  return { summary: 'Read a step', run: async () => misused(problem + names) }
}

async function planStep(context: ActionContext, step: ElementStep): Promise<Plan> {
  const { page } = context
  const resolved = await resolveStep(context, step, step.verb)
  const isClear = resolved.verdict === 'clear'
  const found = findingItem(page, step.target, resolved, { showsVerdict: isClear, showsCandidates: !isClear })
  if (!isClear) {
    const advice = `Nothing was done.${resolved.ranked.length > 0 ? ' Act on a ref, or say more:' : ''}`
    return {
      summary: `Look for ${clip(formatTarget(step.target), 80)}`,
      secret: looksSecret(step.target) ? step.value : undefined,
      run: async () => failed({ ...doubtOf(found), advice }, found),
    }
  }
  const { action, args } = plainCall(context, step, resolved)
  const plain = await action.plan(context, args)
  // Only the gate can put a saved password in its handle's place.
  const usesLogin = isLoginHandle(step.value)
  const run = async (steps: Steps): Promise<Output> => {
    const output = await (usesLogin ? steps.run({ action: action.name, args }) : plain.run(steps))
    if (output.status === 'done') resolved.remember?.()
    return { ...output, items: [found, ...output.items] }
  }
  return usesLogin ? { summary: plain.summary, run } : { ...plain, run }
}

function planAct(context: ActionContext, step: ActStep): Plan | Promise<Plan> {
  if (step.verb === 'form') return planForm(context, step)
  const lacksValue = (step.verb === 'type' || step.verb === 'choose') && step.value === undefined
  // Without a text, `search_field` puts the cursor there.
  if (lacksValue && step.target.intent !== 'search_field')
    return misuse('', { problem: `The step does not say what to ${step.verb}. Give that as text.` })
  return planStep(context, step)
}

/** `find-best` also takes the words for an element alone. */
function parseSought(words: string, value: string | undefined): ActStep | Problem {
  const step = parseStep(words, value)
  if (!('problem' in step) || /^\w+_\w+$/.test(words)) return step
  const target = parseTarget(words)
  return 'problem' in target ? target : { verb: 'read', target }
}

export const act = defineAction({
  name: 'act',
  description: 'Do a step by its words, or refuse: Click "Save", accept_cookies, or fill_form with text {label:value}.',
  help: `Does one step written in plain words, or a named intent, with no model. If no element is clearly the one, it does nothing and lists the candidates. The named intents are ${NAMES}. \`fill_form\` fills a whole form by its labels.`,
  arguments: {
    intent: intent.describe('A step such as `Click "Save"`, or a named intent'),
    text: text.describe("What to type or choose. For `fill_form`, a JSON object of the fields' labels and values"),
  },
  positionals: ['intent', 'text'],
  examples: [
    `act 'click Export in the row for order 1042'`,
    'act reject_cookies',
    'act fill_email ada@example.com',
    `act fill_form '{"Name":"Ada","Country":"Peru","Newsletter":false}'`,
  ],
  readOnly: false,
  offered: 'never',
  async plan(context, args, step) {
    const parsed = step ?? parseStep(args.intent, args.text)
    return 'problem' in parsed ? misuse(args.intent, parsed) : { ...(await planAct(context, parsed)), step: parsed }
  },
})

export const findBest = defineAction({
  name: 'find-best',
  description: 'Score the elements that act would choose from.',
  help: 'Lists the elements that a step, a named intent or the words for an element may mean, with scores and reasons, and says whether one is clear. It does nothing to the page.',
  arguments: {
    intent: intent.describe('What `act` takes, or only the words for an element, such as `the table "Orders"`'),
    text: text.describe('What `act` would type or choose'),
  },
  positionals: ['intent', 'text'],
  examples: ['find-best submit_form', `find-best 'the second "Delete" button'`],
  readOnly: true,
  offered: 'never',
  plan(context, args, given) {
    const { page } = context
    const step = given ?? parseSought(args.intent, args.text)
    if ('problem' in step) return misuse(args.intent, step)
    if (step.verb === 'form') return misuse('', { problem: 'find-best looks for one element. Give one label.' })
    const run = async (): Promise<Output> => {
      const resolved = await resolveStep(context, step, step.verb)
      resolved.remember?.()
      return done(findingItem(page, step.target, resolved, { showsVerdict: true, showsCandidates: true }))
    }
    return { summary: `Look for ${clip(formatTarget(step.target), 80)}`, run }
  },
})
