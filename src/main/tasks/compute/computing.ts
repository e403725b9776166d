// Runs a task's queries and calculations, each as a step of its log.
import type { ActionResult, ResultItem } from '../../../shared/results/items.ts'
import { itemOf } from '../../../shared/results/result.ts'
import type { Calculated, Join, Queried, QueryResult, TableOrigin } from '../../../shared/tables/computed.ts'
import { summaryOf } from '../../../shared/tables/describe.ts'
import { columnsNeeded, type TableQuery } from '../../../shared/tables/query.ts'
import { readsSource } from '../../../shared/tasks/asked.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { ActionCall } from '../../actions/action.ts'
import { findCall } from '../../actions/intents/typed-calls.ts'
import { sourcesIn } from '../check/compute/inputs.ts'
import { calculate } from './calculate.ts'
import { lacking } from './columns.ts'
import { evaluate } from './evaluate.ts'
import type { DocumentReader } from './file-tables.ts'
import { joinTables } from './join.ts'
import { chooseTable, isSameTable, originOf, TaskTables, type KnownTable } from './task-tables.ts'

export interface TableRequest {
  /** Without a name, it is the latest table that has the query's columns. */
  table?: string
  join?: { table: string; on?: [string, string] }
  query: TableQuery
}

export interface ComputingHost {
  /** What this many first steps showed no longer counts. */
  readonly staleSteps: number
  task(): Task
  readDocument: DocumentReader
  act(call: ActionCall): Promise<ActionResult>
  /** Logs a step that touched no page, and gives it as the log has it. */
  logStep(action: string, summary: string, items: ResultItem[]): Step
}

/** The rows of a result are kept short enough for a model's prompt. */
const MOST_SHOWN_ROWS = 100
const MOST_SHOWN_LENGTH = 8000
const LONGEST_CELL = 500

/** The query's result, with as many of its rows as a model and the log can take. */
export function queried(result: QueryResult, origin: TableOrigin, join?: Join): Queried {
  let left = MOST_SHOWN_LENGTH
  const rows = result.rows
    .slice(0, MOST_SHOWN_ROWS)
    .map((row) => row.map((cell) => clip(cell, LONGEST_CELL)))
    .filter((row, index) => (left -= row.join('|').length) > 0 || index === 0)
  const groups = new Set(rows.map(([name]) => name))
  const figures = result.figures.filter(({ group }) => !group || groups.has(group.values[0]))
  return { kind: 'queried', ...result, rows, figures, more: result.rows.length - rows.length, origin, join }
}

/** Its methods throw an error for the model when a request cannot be answered. */
export class Computing {
  readonly tables = new TaskTables((path) => this.host.readDocument(path))

  constructor(private readonly host: ComputingHost) {}

  async query({ table: name, join, query }: TableRequest): Promise<Step> {
    if (!join) {
      const table = await this.find(name, columnsNeeded(query))
      return this.log(queried(evaluate(table, query), originOf(table)))
    }
    const second = await this.find(join.table, [])
    const first = await this.find(name, [], second)
    const { table, ...outcome } = joinTables(first, second, join.on)
    return this.log(queried(evaluate(table, query), originOf(first), { origin: originOf(second), ...outcome }))
  }

  calculate(expression: string): Step {
    return this.log(calculate(expression, sourcesIn(this.host.task(), this.host.staleSteps)))
  }

  log(item: Queried | Calculated): Step {
    return this.host.logStep(item.kind === 'queried' ? 'query_table' : 'calculate', summaryOf(item), [item])
  }

  /** A snapshot may show only a part of a table, so a table of the present page is read with `extract` first. */
  private async find(name: string | undefined, columns: string[], other?: KnownTable): Promise<KnownTable> {
    const known = async (): Promise<KnownTable[]> => {
      const tables = await this.tables.of(this.host.task(), this.host.staleSteps)
      return tables.filter((table) => table.name !== other?.name)
    }
    const here = this.host.task().steps.findLast((step) => step.page && !readsSource(step))?.page
    let tables = await known()
    if (tables.length === 0 && here) {
      await this.host.act({ action: 'extract', args: {} })
      tables = await known()
    }
    const chosen = chooseTable(tables, name, columns)
    if (!chosen.isGlimpse || chosen.page?.url !== here?.url) return chosen
    const isAlone = tables.every((table) => table === chosen || table.page?.url !== here?.url)
    const target = isAlone ? undefined : await this.refOf(chosen)
    if (!isAlone && !target) return chosen
    await this.host.act({ action: 'extract', args: target ? { target } : {} })
    const extracted = (await known()).find(({ step }) => step === this.host.task().steps.length)
    return extracted && isSameTable(extracted, chosen) && lacking(extracted, columns).length === 0 ? extracted : chosen
  }

  private async refOf({ name, columns }: KnownTable): Promise<string | undefined> {
    for (const words of [name, columns.find(Boolean)]) {
      const { items } = await this.host.act(findCall({ kind: 'table', name: words, quoted: true }))
      const { verdict, ref } = itemOf(items, 'finding')?.finding ?? {}
      if (verdict === 'clear') return ref
    }
    return undefined
  }
}
