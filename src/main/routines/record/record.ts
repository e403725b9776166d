import { unescape } from 'node:querystring'
import { isDeepStrictEqual } from 'node:util'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { has, itemOf } from '../../../shared/results/result.ts'
import type { Definition } from '../../../shared/routines/routine.ts'
import { isSameLimit, type Limit } from '../../../shared/tasks/limit.ts'
import { MAX_TASK_LENGTH, type Task } from '../../../shared/tasks/task.ts'
import { squash } from '../../../shared/text/strings.ts'
import { describeMoney } from '../../../shared/text/values/money.ts'
import { implies } from '../../safety/limits/acts.ts'
import { limitsIn } from '../../safety/limits/reading/rules.ts'
import { UNFINISHED } from '../language/grammar.ts'
import { addressOf } from '../language/instruction.ts'
import { literal } from '../language/placeholders.ts'
import { printInstruction } from '../language/print.ts'
import { placeholdersOf, readProgram } from '../language/program.ts'
import { copiedValues, readingsOf, valuesOffPage } from './readings.ts'
import { seenSteps, type SeenStep } from './seen-steps.ts'
import { opening, StepWriter, type DraftLine } from './step-writer.ts'
import { Templater, wordingOf, wordsOfTask } from './templater.ts'
import { usefulSteps } from './useful-steps.ts'

const LONGEST_NAME = 90
/** The longest start of a sentence that ends with a clause and fits in a name. */
const FIRST_CLAUSES = new RegExp(`^.{30,${LONGEST_NAME}}(?=[,;:] )|^.{30,${LONGEST_NAME}}(?= (and|then|but) )`)
const TOOK_OVER = '# You took over here. What you did yourself is not among these steps.'
const NOT_REPEATED = '# A routine cannot do this, and gives the values that it reads instead:'
const NOT_READ = '# A routine cannot read these parts of the answer again, since they were in no text of a page:'

export function nameFor(text: string): string {
  const [sentence = ''] = text.replace(/https?:\/\/\S*[^\s.,;]/g, hostOf).split(/[.!?](?:\s|$)|\n/)
  const words = squash(sentence)
  const cut = (): string => FIRST_CLAUSES.exec(words)?.[0] ?? `${words.slice(0, LONGEST_NAME).replace(/\s\S*$/, '')}…`
  const name = words.length > LONGEST_NAME ? cut() : words
  return name.replace(/^./, (first) => first.toUpperCase()).toWellFormed() || 'Routine'
}

function offerValues(templater: Templater, { action, args, element, isSecret }: SeenStep): void {
  for (const { target, value } of element?.verb === 'form' ? element.fields : element ? [element] : []) {
    if (value && !isSecret) templater.offer(value, target.name ?? target.intent?.replace(/fill|field/, '') ?? '')
    if (target.row) templater.offer(target.row, 'item')
  }
  const { url } = args
  if (typeof url !== 'string' || action === 'wait' || !URL.canParse(url)) return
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

const ASKS_ALWAYS = 'Pause at any change.'

function wordsFor(limit: Limit): string | undefined {
  if (limit.kind === 'never') return `Never ${limit.phrase}.`
  if (limit.kind === 'pause_at') return `Pause at ${limit.phrase}.`
  if (limit.kind === 'cap') return `Spend at most ${describeMoney(limit)}.`
  if (limit.kind === 'unclear') return ASKS_ALWAYS
  return limit.kind === 'read_only' ? 'Read only.' : undefined
}

/**
 * A routine's task is text that the user edits, so a limit goes into it as a sentence that the user could have typed.
 * A routine has no model to read it, so if the rules would not, every change asks.
 */
function sentenceFor(limit: Limit): string[] {
  const words = wordsFor(limit)
  if (words === undefined) return []
  return limitsIn(words).some((read) => implies(read, limit)) ? [words] : [words, ASKS_ALWAYS]
}

/** The task's words with its parameters, and with each limit that it had, however that was set. */
function taskTemplate(task: Task, templater: Templater, lines: DraftLine[]): string {
  const words = wordsOfTask(task)
  const names = lines
    .flatMap((line) => (line.kind === 'unfinished' || line.kind === 'not_repeated' ? [] : placeholdersOf(line)))
    .map(({ name }) => name)
  const templated = templater.templateOfTask(words, names)
  const written = limitsIn(words)
  const text = isDeepStrictEqual(limitsIn(templated), written) ? templated : words
  const added = task.limits.filter((limit) => !written.some((other) => isSameLimit(limit, other)))
  return [...added.flatMap(sentenceFor), text].join(' ').slice(0, MAX_TASK_LENGTH)
}

/** Whether the line only reads or waits, so that once is as good as twice. */
function onlyLooks(line: DraftLine): boolean {
  if (line.kind === 'action') return line.action === 'wait'
  return line.kind === 'table' ? line.does === 'read' : ['line', 'page', 'download'].includes(line.kind)
}

/** A step that was left to the user has failed, but shows the page that they handed back. */
function showsPage({ state, page, items }: SeenStep): boolean {
  return page !== undefined && (state === 'ok' || has(items, 'handed_back'))
}

function linesOf(task: Task, steps: SeenStep[], templater: Templater): DraftLine[] {
  for (const step of usefulSteps(steps)) offerValues(templater, step)
  const shown = steps.filter(showsPage)
  const copies = copiedValues(shown, templater)
  const readings = [...copies.flatMap(({ reading }) => reading ?? []), ...readingsOf(task, shown, templater)]
  const kept = usefulSteps(
    steps,
    readings.map(({ after }) => after),
  )
  const writer = new StepWriter(steps, templater, copies)

  const lines: DraftLine[] = []
  const start = steps.find(({ isDone }) => isDone)
  // The task began in a tab of the user's.
  if (start?.page && start.action !== 'navigate') lines.push(opening(templater.templateOfAddress(start.page.url)))
  for (const step of steps) {
    const own = readings.filter(({ after }) => after === step.number).map(({ instruction }) => instruction)
    const tookOver = task.pauses.some(
      ({ request, afterSteps }) => request.kind === 'handover' && !request.site && afterSteps === step.number,
    )
    if (kept.includes(step)) lines.push(...writer.write(step, own.length > 0))
    if (itemOf(step.items, 'error')?.code === 'user_only') lines.push({ kind: 'took_over' })
    lines.push(...own)
    if (tookOver) lines.push({ kind: 'took_over' })
  }
  return lines.filter((line, index) => !onlyLooks(line) || !isDeepStrictEqual(line, lines[index - 1]))
}

export function printLine(line: DraftLine): string {
  if (line.kind === 'took_over') return TOOK_OVER
  if (line.kind === 'not_repeated') return `${NOT_REPEATED} ${line.summary}`
  if (line.kind !== 'unfinished') return printInstruction(line)
  return `${UNFINISHED} ${line.instruction ? printInstruction(line.instruction) : line.summary}`
}

/** A finished task as a routine. `typed` is given when the task was written as steps. */
export function recordTask(task: Task, typed?: string): Definition {
  if (task.status !== 'done') throw new Error('Only a task that is done can be saved as a routine.')
  if (task.parts)
    throw new Error('This task was split into parts. Run it for one site or item, and save that as the routine.')
  if (typed !== undefined) {
    const [address = ''] = readProgram(typed, true).lines.flatMap(({ instruction }) => addressOf(instruction) ?? [])
    const [first] = task.pages
    const needsPage = first && readProgram(typed).problems.length > 0
    const steps = needsPage ? `${printInstruction(opening(literal(first.url)))}\n${typed}` : typed
    return { name: nameFor(first?.title || address), steps, values: {}, task: '' }
  }
  const steps = seenSteps(task)
  const templater = new Templater(wordingOf(task), steps.map(({ words }) => words).join('\n'))
  const lines = linesOf(task, steps, templater)
  if (lines.every(({ kind }) => kind === 'unfinished' || kind === 'not_repeated'))
    throw new Error('This task did nothing on a page that could be done again.')
  const unread = valuesOffPage(task, steps.filter(showsPage), templater.said).map((value) => `"${squash(value)}"`)
  return {
    name: nameFor(task.text),
    steps: [...lines.map(printLine), ...(unread.length > 0 ? [`${NOT_READ} ${unread.join(', ')}`] : [])].join('\n'),
    values: templater.values,
    task: taskTemplate(task, templater, lines),
  }
}
