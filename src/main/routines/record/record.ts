import { unescape } from 'node:querystring'
import { isDeepStrictEqual } from 'node:util'
import { hostOf } from '../../../shared/browser/addresses.ts'
import type { Definition } from '../../../shared/routines/routine.ts'
import type { Limit } from '../../../shared/tasks/limit.ts'
import { MAX_TASK_LENGTH, type Step, type Task } from '../../../shared/tasks/task.ts'
import { squash } from '../../../shared/text/strings.ts'
import { limitsIn } from '../../safety/limits/limits.ts'
import { UNFINISHED } from '../language/grammar.ts'
import { addressOf } from '../language/instruction.ts'
import { readProgram } from '../language/program.ts'
import { copiedValues, readingsOf } from './record-readings.ts'
import { elementStepOf, StepWriter } from './step-writer.ts'
import { Templater, wordsOfTask } from './templater.ts'
import { usefulSteps } from './useful-steps.ts'

const LONGEST_NAME = 60
const TOOK_OVER = '# You took over here. What you did yourself is not among these steps.'

function nameFor(text: string): string {
  const [sentence = ''] = text.replace(/https?:\/\/\S*[^\s.,;]/g, hostOf).split(/[.!?](?:\s|$)|\n/)
  const words = squash(sentence)
  const name = words.length > LONGEST_NAME ? words.slice(0, LONGEST_NAME + 1).replace(/[\s,;]+\S*$/, '') : words
  return name.replace(/^./, (first) => first.toUpperCase()).toWellFormed() || 'Routine'
}

function offerValues(templater: Templater, step: Step): void {
  const element = elementStepOf(step)
  for (const { target, value } of element?.verb === 'form' ? element.fields : element ? [element] : []) {
    if (value && !step.recorded!.isSecret)
      templater.offer(value, target.name ?? target.intent?.replace(/fill|field/, '') ?? '')
    if (target.row) templater.offer(target.row, 'item')
  }
  const { url } = step.recorded!.args
  if (typeof url !== 'string' || step.action === 'wait' || !URL.canParse(url)) return
  const { searchParams, pathname } = new URL(url)
  for (const [key, value] of searchParams) if (value.length > 1) templater.offer(value, key)
  // A number or a proper name at the end of a path is what the page is about.
  const [kind = '', last = ''] = pathname
    .split('/')
    .filter(Boolean)
    .map((part) => unescape(part))
    .slice(-2)
  if (/\d\d|^\p{Lu}/u.test(last)) templater.offer(last, kind.replace(/s$/, ''))
}

/** A routine's task is text that the user edits, so a limit goes into it as a sentence that the user could have typed. */
function sentenceFor(limit: Limit): string[] {
  if (limit.kind === 'never') return [`Never ${limit.phrase}.`]
  if (limit.kind === 'pause_at') return [`Pause at ${limit.phrase}.`]
  return limit.kind === 'read_only' ? ['Read only.'] : []
}

/** The task's words with its parameters, and with each limit that it had, however that was set. */
function taskTemplate(task: Task, templater: Templater, steps: string): string {
  const words = wordsOfTask(task)
  const templated = templater.templateOfTask(
    words,
    readProgram(steps).parameters.map(({ name }) => name),
  )
  const written = limitsIn(words)
  const text = isDeepStrictEqual(limitsIn(templated), written) ? templated : words
  const added = task.limits.filter((limit) => !written.some((other) => isDeepStrictEqual(limit, other)))
  return [...added.flatMap(sentenceFor), text].join(' ').slice(0, MAX_TASK_LENGTH)
}

function linesOf(task: Task, templater: Templater): string[] {
  const done = task.steps.filter(({ state, recorded }) => state === 'ok' && recorded)
  for (const step of usefulSteps(task, () => false)) offerValues(templater, step)
  const copies = copiedValues(task, templater)
  const readings = [...copies.flatMap(({ reading }) => reading ?? []), ...readingsOf(task, templater)]
  const kept = usefulSteps(task, (step) => readings.some(({ after }) => after === step.number))
  const writer = new StepWriter(task, templater, copies)

  const lines: string[] = []
  const start = done[0]
  // The task began in a tab of the user's.
  if (start?.page && start.action !== 'navigate') lines.push(writer.opening(start.page.url))
  for (const step of task.steps) {
    const own = readings.filter(({ after }) => after === step.number).map(({ text }) => text)
    const tookOver = task.pauses.some(
      ({ request, afterSteps }) => request.kind === 'handover' && !request.site && afterSteps === step.number,
    )
    if (kept.includes(step)) lines.push(...writer.write(step, own.length > 0))
    lines.push(...own, ...(tookOver ? [TOOK_OVER] : []))
  }
  return lines.filter((line, index) => line !== lines[index - 1] || !/^(Expect|Read|Wait)/.test(line))
}

/** A finished task as a routine. `typed` is given when the task was written as steps. */
export function recordTask(task: Task, typed?: string): Definition {
  if (task.status !== 'done') throw new Error('Only a task that is done can be saved as a routine.')
  if (typed !== undefined) {
    const [address = ''] = readProgram(typed, true).lines.flatMap(({ instruction }) => addressOf(instruction) ?? [])
    const [first] = task.pages
    const steps = readProgram(typed).problems.length > 0 && first ? `Open ${first.url}\n${typed}` : typed
    return { name: nameFor(first?.title || address), steps, values: {}, task: '' }
  }
  const templater = new Templater(task)
  const lines = linesOf(task, templater)
  if (lines.every((line) => line.startsWith(UNFINISHED)))
    throw new Error('This task did nothing on a page that could be done again.')
  return {
    name: nameFor(task.text),
    steps: lines.join('\n'),
    values: templater.values,
    task: taskTemplate(task, templater, lines.join('\n')),
  }
}
