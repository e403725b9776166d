import type { Table } from '../../../shared/results/content.ts'
import type { ActionResult, ItemOf } from '../../../shared/results/items.ts'
import type { QueryResult } from '../../../shared/tables/computed.ts'
import type { Step } from '../../../shared/tasks/task.ts'
import type { ActionCall } from '../../actions/action.ts'
import type { Model } from '../../models/model.ts'
import { queried } from '../../tasks/compute/computing.ts'
import { originOf, reachOf } from '../../tasks/compute/task-tables.ts'
import type { TaskContext } from '../../tasks/runner/task-context.ts'
import { actPastCaptcha } from './captchas.ts'
import { pickAmong } from './healing.ts'

export type Send = (call: ActionCall) => Promise<ActionResult>

/** Where a step is done: in a task, or in an outside agent's Space. */
export interface StepHost {
  signal: AbortSignal
  act: Send
  /** Saves a file that is named after the page. */
  saveTable(extension: string, content: string | Uint8Array): Promise<unknown>
  /** Figures are evidence only once the log has them. */
  logFigures?(result: QueryResult, table: Table & { item?: ItemOf<'table'> }, name: string | undefined): void
  /** It is missing when no model is ready, or when this step must not be left to one. */
  healer?: { name: string; pick: (step: string, candidates: string[]) => Promise<number | undefined> }
}

export function hostIn(context: TaskContext, model?: Model): StepHost {
  const latest = (): Step | undefined => context.task().steps.findLast(({ page }) => page)
  return {
    signal: context.signal,
    act: (call) => actPastCaptcha(context, call),
    saveTable: (extension, content) => context.saveFile(`${latest()?.page!.title || 'table'}.${extension}`, content),
    logFigures(result, { columns, rows, item }, name) {
      const { page, number: step } = latest()!
      const reach = reachOf(item, rows.length)
      const origin = originOf({ columns, rows, name: name ?? (page!.title || 'Table'), page, step, ...reach })
      context.computing.log(queried(result, origin))
    },
    healer: model && { name: model.name, pick: (step, candidates) => pickAmong(context, model, step, candidates) },
  }
}
