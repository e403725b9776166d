import { isLoginHandle } from '../../../shared/browser/login.ts'
import type { Outcome } from '../../../shared/socket/protocol.ts'
import { count } from '../../../shared/text/strings.ts'
import type { Finding } from '../../page/locate/finding.ts'
import { formatTarget, type FormStep } from '../../page/locate/phrases/phrase.ts'
import { candidateLines, findingOf, headline } from '../../page/locate/report.ts'
import { ActionError } from '../../page/errors.ts'
import { inert } from '../../page/snapshot/format.ts'
import { findOne } from '../../page/locate/target.ts'
import type { ActionContext, Plan, Steps } from '../action.ts'
import { looksSecret, plainCall, resolveStep, type PlainCall, type Resolved } from './intent-steps.ts'
import { fill } from '../input/typing.ts'

type Field = FormStep['fields'][number]

interface Checked {
  field: Field
  resolved: Resolved
  call?: PlainCall
  problem?: string
  secret?: string
}

/** Finds a field and makes its plan, which refuses whatever could not be done. Nothing is changed. */
async function checkField(context: ActionContext, field: Field): Promise<Checked> {
  const { page } = context
  const resolved = await resolveStep(context, field, 'form')
  const checked: Checked = { field, resolved, secret: looksSecret(field.target) ? field.value : undefined }
  if (resolved.verdict !== 'clear')
    return {
      ...checked,
      problem: [headline(page, field.target, resolved), ...candidateLines(page, resolved)].join('\n'),
    }
  try {
    // Text that is only typed into a page's own dropdown is lost when the focus leaves it.
    const { role, states = [] } = resolved.ranked[0]!.candidate
    const verb =
      role === 'combobox' && field.value && states.some((state) => /^(collapsed|expanded)$/.test(state))
        ? 'choose'
        : 'type'
    const call = plainCall(context, { verb, value: field.value }, resolved)
    const { secret } = await call.action.plan(context, call.args)
    if (call.action === fill && !isLoginHandle(field.value))
      await (await findOne(page, call.args.target)).call('refuseUnfillable', call.args.text!)
    return { ...checked, call, secret }
  } catch (error) {
    if (!(error instanceof ActionError)) throw error
    return { ...checked, problem: `${inert(formatTarget(field.target))}: ${error.message}` }
  }
}

/** Typing in one field may make the page draw the next afresh. */
async function stillThere(context: ActionContext, checked: Checked): Promise<Checked> {
  const { world, id } = checked.resolved.ranked[0]!.candidate
  return world.call('inspect', id).then(
    () => checked,
    () => checkField(context, checked.field),
  )
}

async function fillAll(context: ActionContext, all: Checked[], steps: Steps): Promise<Outcome> {
  const [lines, fields]: [string[], Finding[]] = [[], []]
  for (const [index, planned] of all.entries()) {
    const { field, resolved, call, problem } =
      index === 0 || context.page.activity.dialog ? planned : await stillThere(context, planned)
    fields.push(findingOf(context.page, resolved))
    if (resolved.source === 'healed') lines.push(headline(context.page, field.target, resolved))
    const outcome: Outcome = call
      ? await steps.run({ action: call.action.name, args: call.args }, index < all.length - 1)
      : { status: 'failed', text: problem! }
    lines.push(outcome.text)
    if (outcome.status !== 'done') {
      lines.push(`Stopped at field ${index + 1}; ${count(all.length - index - 1, 'later field')} left as before.`)
      return { status: outcome.status, text: lines.join('\n'), data: { verdict: 'clear', fields } }
    }
    resolved.remember?.()
  }
  return { status: 'done', text: lines.join('\n'), data: { verdict: 'clear', fields } }
}

/** Fills several fields by their labels, or none of them if any is unclear or would refuse its value. */
export async function planForm(context: ActionContext, { fields }: FormStep): Promise<Plan> {
  const all: Checked[] = []
  for (const field of fields) {
    context.signal.throwIfAborted()
    const checked = await checkField(context, field)
    const same = checked.call && all.find(({ call }) => call?.args.target === checked.call!.args.target)
    if (same)
      checked.problem = inert(`${formatTarget(same.field.target)} and ${formatTarget(field.target)} are one field.`)
    all.push(checked)
  }
  const problems = all.flatMap(({ problem }) => problem ?? [])
  const verdict = all.find(({ resolved }) => resolved.verdict !== 'clear')?.resolved.verdict ?? 'clear'
  const refusal = (): Outcome => ({
    status: 'failed',
    text: ['Nothing was filled in.', ...problems].join('\n'),
    data: { verdict, fields: all.map(({ resolved }) => findingOf(context.page, resolved)) },
  })
  const secrets = all.flatMap(({ secret }) => (secret && !isLoginHandle(secret) ? secret : []))
  return {
    summary: `Fill in ${count(fields.length, 'field')}`,
    secret: secrets[0],
    secrets,
    run: async (steps) => (problems.length > 0 ? refusal() : fillAll(context, all, steps)),
  }
}
