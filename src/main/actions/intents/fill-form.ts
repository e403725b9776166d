import { isLoginHandle } from '../../../shared/browser/login.ts'
import { inert } from '../../../shared/results/inert.ts'
import type { ActionResult, Finding, ResultItem } from '../../../shared/results/items.ts'
import { done, failed, failure, itemOf } from '../../../shared/results/result.ts'
import { count } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { formatTarget } from '../../page/locate/phrases/target-phrase.ts'
import type { FormStep } from '../../../shared/page/element-query.ts'
import { opensSomething } from '../../page/locate/rank/rank-phrase.ts'
import { findingItem, findingOf } from '../../page/locate/report.ts'
import { findOne } from '../../page/locate/target.ts'
import type { ActionContext, Plan, Steps } from '../action.ts'
import { fill, refuseUnfillable } from '../input/fill.ts'
import { doubtOf, looksSecret, plainCall, resolveStep, type PlainCall, type Resolved } from './intent-steps.ts'

type Field = FormStep['fields'][number]

interface Checked {
  field: Field
  resolved: Resolved
  call?: PlainCall
  /** Why it cannot be filled: an error, and any candidates. */
  problem?: ResultItem[]
  secret?: string
}

/** Finds a field and makes its plan, which refuses whatever could not be done. Nothing is changed. */
async function checkField(context: ActionContext, field: Field): Promise<Checked> {
  const { page } = context
  const resolved = await resolveStep(context, field, 'form')
  const checked: Checked = { field, resolved, secret: looksSecret(field.target) ? field.value : undefined }
  if (resolved.verdict !== 'clear') {
    const found = findingItem(page, field.target, resolved, { showsVerdict: false, showsCandidates: true })
    return { ...checked, problem: [doubtOf(found), found] }
  }
  try {
    // Text that is only typed into a page's own dropdown is lost when the focus leaves it.
    const { candidate } = resolved.ranked[0]!
    const verb = candidate.role === 'combobox' && field.value && opensSomething(candidate) ? 'choose' : 'type'
    const call = plainCall(context, { verb, value: field.value }, resolved)
    const { secret } = await call.action.plan(context, call.args)
    if (call.action === fill && !isLoginHandle(field.value))
      await refuseUnfillable(context, await findOne(page, call.args.target), call.args.text!)
    return { ...checked, call, secret }
  } catch (error) {
    if (!(error instanceof ActionError)) throw error
    const subject = `${inert(formatTarget(field.target))}: ${error.failure.subject ?? ''}`.trim()
    return { ...checked, problem: [{ ...error.failure, subject }] }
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

async function fillAll(context: ActionContext, all: Checked[], steps: Steps): Promise<ActionResult> {
  const { page } = context
  const fields: Finding[] = []
  const items: ResultItem[] = [{ kind: 'form', verdict: 'clear', fields }]
  for (const [index, planned] of all.entries()) {
    const { field, resolved, call, problem } =
      index === 0 || page.activity.dialog ? planned : await stillThere(context, planned)
    const found = findingItem(page, field.target, resolved, { showsVerdict: true, showsCandidates: false })
    fields.push(found.finding)
    if (resolved.source === 'healed') items.push(found)
    const skipped = all.length - index - 1
    const { status, items: own }: ActionResult = call
      ? await steps.run({ action: call.action.name, args: call.args }, skipped > 0)
      : { status: 'failed', items: problem! }
    items.push(...own)
    if (status !== 'done')
      return { status, items: [...items, { kind: 'stopped', code: 'form', at: index + 1, skipped }] }
    resolved.remember?.()
  }
  return done(...items)
}

/** Fills several fields by their labels, or none of them if any is unclear or would refuse its value. */
export async function planForm(context: ActionContext, { fields }: FormStep): Promise<Plan> {
  const all: Checked[] = []
  for (const field of fields) {
    context.signal.throwIfAborted()
    const checked = await checkField(context, field)
    const same = checked.call && all.find(({ call }) => call?.args.target === checked.call!.args.target)
    if (same)
      checked.problem = [
        failure(
          'ambiguous',
          inert(`${formatTarget(same.field.target)} and ${formatTarget(field.target)} are one field.`),
        ),
      ]
    all.push(checked)
  }
  const problems = all.flatMap(({ problem }) => problem ?? [])
  const verdict = all.find(({ resolved }) => resolved.verdict !== 'clear')?.resolved.verdict ?? 'clear'
  const refusal = (): ActionResult => {
    const found = all.map(({ resolved }) => findingOf(context.page, resolved))
    const { code } = itemOf(problems, 'error')!
    return failed(failure(code, 'Nothing was filled in.'), ...problems, { kind: 'form', verdict, fields: found })
  }
  const secrets = all.flatMap(({ secret }) => (secret && !isLoginHandle(secret) ? secret : []))
  return {
    summary: `Fill in ${count(fields.length, 'field')}`,
    secret: secrets[0],
    secrets,
    run: async (steps) => (problems.length > 0 ? refusal() : fillAll(context, all, steps)),
  }
}
