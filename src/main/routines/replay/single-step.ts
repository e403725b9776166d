// Lets `act` do any one step that a routine can.
import { setTimeout as sleep } from 'node:timers/promises'
import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { rowLine } from '../../../shared/results/lines.ts'
import { done, failed, failure, misused } from '../../../shared/results/result.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import type { ActionCall, ActionContext, Plan, Steps } from '../../actions/action.ts'
import { actCall } from '../../actions/intents/typed-calls.ts'
import { LONGEST_STEP, parseStep } from '../../page/locate/phrases/phrase.ts'
import { parseInstruction } from '../language/grammar.ts'
import { addressOf, ownTarget, type Instruction } from '../language/instruction.ts'
import { allHold } from './checks.ts'
import { readLine, readPart } from './read-lines.ts'
import { readTable } from './read-table.ts'
import { DOWNLOAD_CALL, NotDone, StepExecutor } from './step-executor.ts'

const NEEDS_A_RUN = 'Loops, blocks and questions need a run of their own: give the steps to "errand run".'

function linesOf({ plain }: { plain: string }): ActionResult {
  return done({ kind: 'lines', lines: plain.split('\n').map((text) => ({ parts: [text] })) })
}

async function resultOf(executor: StepExecutor, instruction: Instruction): Promise<ActionResult> {
  const { onlyIf = [] } = instruction
  if (!(await allHold(executor, onlyIf, { own: ownTarget(instruction) })))
    return done({ kind: 'notice', text: 'The condition does not hold, so nothing was done.' })
  switch (instruction.kind) {
    case 'element':
      return executor.look(actCall(instruction.step))
    case 'action':
      return executor.do(await executor.callFor(instruction))
    case 'line':
      return linesOf(await readLine(executor, instruction))
    case 'page':
      return linesOf(await readPart(executor, instruction.target))
    case 'table': {
      const { table, plain } = await readTable(executor, instruction)
      if (instruction.does === 'save') return done()
      return table ? done({ kind: 'lines', lines: [table.columns, ...table.rows].map(rowLine) }) : linesOf({ plain })
    }
    case 'download':
      return executor.do(DOWNLOAD_CALL)
    case 'pause':
      await sleep(instruction.seconds * 1000, undefined, { signal: executor.host.signal })
      return done({ kind: 'acted', verb: 'waited' })
    default:
      return misused(NEEDS_A_RUN)
  }
}

async function run(
  { space, page, signal }: ActionContext,
  steps: Steps,
  instruction: Instruction,
): Promise<ActionResult> {
  const extras: ResultItem[] = []
  const saveTable = async (extension: string, content: string | Uint8Array): Promise<unknown> =>
    extras.push({ kind: 'download', file: await space.saveFile(`${page.title || 'table'}.${extension}`, content) })
  const note = (text: string): void => void extras.push({ kind: 'notice', text })
  try {
    const result = await resultOf(
      new StepExecutor({ signal, act: (call) => steps.run(call), saveTable }, note),
      instruction,
    )
    return { ...result, items: [...result.items, ...extras] }
  } catch (error) {
    signal.throwIfAborted()
    return error instanceof NotDone ? error.result : failed(failure('failed', messageOf(error)))
  }
}

/** A call of `act` that reads its words as a routine would. Any other call, and a step on one element, stay as they are. */
export function withRoutineSteps(call: ActionCall): ActionCall {
  const { intent, text } = Object(call.args) as Record<string, unknown>
  if (call.action !== 'act' || call.step || text || typeof intent !== 'string' || intent.length > LONGEST_STEP)
    return call
  const instruction = parseInstruction(intent.trim())
  if ('problem' in instruction) {
    const isActs = !('problem' in parseStep(intent)) || /^\w+$/.test(intent)
    const plan = (): Plan => ({ summary: 'Read a step', run: async () => misused(instruction.problem) })
    return isActs ? call : { ...call, variant: { plan } }
  }
  const isActs = instruction.kind === 'element' || (instruction.kind === 'page' && !('problem' in parseStep(intent)))
  if (isActs && !instruction.onlyIf) return call
  const opens = addressOf(instruction) !== undefined && !instruction.onlyIf
  const plan = (context: ActionContext): Plan => ({
    summary: 'Do a step',
    run: (steps: Steps) => run(context, steps, instruction),
  })
  return { ...call, variant: { plan, worksInDialog: true, opensSpace: opens || undefined } }
}
