// The tables that a task has met: in files, from `extract` and in snapshots.
import { contentOf, type Table } from '../../../shared/results/content.ts'
import { quoted } from '../../../shared/results/inert.ts'
import type { ItemOf } from '../../../shared/results/items.ts'
import { filesIn, itemOf, itemsOf } from '../../../shared/results/result.ts'
import type { TableOrigin } from '../../../shared/tables/computed.ts'
import { onlyLooks } from '../../../shared/tasks/recap.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import { clip, count, messageOf } from '../../../shared/text/strings.ts'
import { essence } from '../../../shared/text/words.ts'
import { byName } from '../runner/attachments.ts'
import { isBlank, lacking, noSuchColumn } from './columns.ts'
import { holdsTables, tablesInFile, type DocumentReader, type FileTable } from './file-tables.ts'
import { tablesShown } from './shown-tables.ts'

export interface KnownTable extends Table, Omit<TableOrigin, 'rows'> {
  /** Only a snapshot showed it, so `extract` would know more. */
  isGlimpse?: boolean
  /** Why its file could not be read. */
  problem?: string
}

const MOST_LISTED = 12

export function originOf({
  name,
  columns,
  rows,
  isComplete,
  stated,
  mayHaveChanged,
  step,
  page,
}: KnownTable): TableOrigin {
  return { name, columns, rows: rows.length, isComplete, stated, mayHaveChanged, step, page }
}

/** The rows are all of their table if `extract` had evidence for that, and they are all that it read. */
export function reachOf(item: ItemOf<'table'> | undefined, rows: number): Pick<TableOrigin, 'isComplete' | 'stated'> {
  const stated = Math.max(item?.rows ?? 0, item?.coverage.stated ?? 0)
  return {
    isComplete: item?.coverage.complete === true && rows >= item.rows,
    stated: stated > rows ? stated : undefined,
  }
}

/** Whether `extract` read the table that a snapshot showed. It adds columns, and may word a cell otherwise. */
export function isSameTable(extracted: Table, shown: Table): boolean {
  const cells = (shown.rows[0] ?? []).filter((cell) => !isBlank(cell))
  const isLike = (row: string[]): boolean => cells.filter((cell) => row.includes(cell)).length * 2 > cells.length
  const named = shown.columns.filter((name) => !isBlank(name))
  return lacking(extracted, named).length * 2 < named.length && extracted.rows.some(isLike)
}

export class TaskTables {
  /** Every row of each `extract` of this run, by its step. The log has only those that were shown. */
  readonly extracted = new Map<number, string[][]>()
  private readonly files = new Map<string, Promise<FileTable[]>>()

  constructor(private readonly readDocument: DocumentReader) {}

  /** In the order in which they were met, with one entry for a table that was met again. */
  async of(task: Task, staleSteps: number): Promise<KnownTable[]> {
    const steps = task.steps.filter(({ number, state }) => number > staleSteps && state === 'ok')
    const met = [
      ...(await this.inFiles(task, steps)),
      ...this.onPages(steps.filter(({ action }) => action !== 'read_file')),
    ]
    const latest = new Map<string, KnownTable>()
    for (const table of met.toSorted((a, b) => (a.step ?? 0) - (b.step ?? 0))) {
      const columns = table.columns.filter((name) => !isBlank(name) && !/(^| )URL$|^Column \d+$/.test(name))
      const key = JSON.stringify([table.name, URL.parse(table.page?.url ?? '')?.host, columns])
      latest.delete(key)
      latest.set(key, table)
    }
    const names = new Map<string, number>()
    return [...latest.values()].map((table) => {
      const copy = (names.get(table.name) ?? 0) + 1
      names.set(table.name, copy)
      const mayHaveChanged = steps.some(
        (step) => step.number > table.step! && !onlyLooks(step) && step.page?.url === table.page?.url,
      )
      return { ...table, name: copy > 1 ? `${table.name} ${copy}` : table.name, mayHaveChanged }
    })
  }

  private onPages(steps: Step[]): KnownTable[] {
    const showing = steps.map((step) => ({
      ...step,
      lines: contentOf(step.items),
      isNewPage: itemsOf(step.items, 'page').some(({ version }) => version),
    }))
    const shown = tablesShown(showing.filter(({ page }) => page))
    const nameOf = (title: string | undefined, { page }: Step): string => clip(title || page!.title || 'Table', 60)
    const glimpses = shown
      .filter(({ step, table }) => step.action !== 'extract' && table.rows.length > 0)
      .map(({ step, table, title }) => ({ ...table, name: nameOf(title, step), step: step.number, page: step.page }))
    const extracts = showing.flatMap((step) => {
      const item = itemOf(step.items, 'table')
      if (!item || !step.page || filesIn(step.items).length > 0) return []
      const rows = this.extracted.get(step.number) ?? shown.find((each) => each.step === step)?.table.rows ?? []
      const table = { columns: item.columns, rows, step: step.number, page: step.page }
      const title = glimpses.findLast((each) => each.step < step.number && isSameTable(table, each))?.name
      return { ...table, name: nameOf(title ?? step.recorded?.target?.name, step), ...reachOf(item, rows.length) }
    })
    // A look at a table adds nothing to its extract, unless something was done to the page between them.
    const isKnown = (glimpse: (typeof glimpses)[number]): boolean =>
      extracts.some((extract) => {
        const between = steps.filter(({ number }) => number > extract.step && number <= glimpse.step)
        return between.every((step) => onlyLooks(step) && step.action !== 'navigate') && isSameTable(extract, glimpse)
      })
    const unknown = glimpses.filter((glimpse) => !isKnown(glimpse))
    return [...unknown.map((table) => ({ ...table, isComplete: false, isGlimpse: true })), ...extracts]
  }

  private async inFiles({ attachments = [], files }: Task, steps: Step[]): Promise<KnownTable[]> {
    const read = [...byName([...attachments, ...files])].map(async ([name, path]): Promise<KnownTable[]> => {
      const saving = steps.find(({ items }) => filesIn(items).some((file) => file.path === path))
      if (!holdsTables(path) || (!saving && !attachments.some((file) => file.path === path))) return []
      const place = { name, step: saving?.number, page: saving?.page }
      const item = saving && itemOf(saving.items, 'table')
      try {
        if (!this.files.has(path)) this.files.set(path, tablesInFile(path, this.readDocument))
        return (await this.files.get(path)!).map(({ name: part, columns, rows, isCut }) => ({
          ...place,
          name: part ? `${name}, ${part}` : name,
          columns,
          rows,
          ...(item ? reachOf(item, rows.length) : { isComplete: !isCut }),
        }))
      } catch (error) {
        return [{ ...place, columns: [], rows: [], isComplete: false, problem: messageOf(error) }]
      }
    })
    return (await Promise.all(read)).flat()
  }
}

function listed(tables: KnownTable[]): string {
  const lines = tables.slice(-MOST_LISTED).map(({ name, rows, columns, problem }) => {
    const content = problem ?? `${count(rows.length, 'row')} with ${columns.map(quoted).join(', ')}`
    return `${quoted(name)}: ${clip(content, 500)}`
  })
  return ['The tables are:', ...lines, 'Use extract to read another.'].join('\n')
}

/** The table of that name, or else the latest one that has the columns. It throws if none or several fit. */
export function chooseTable(tables: KnownTable[], name: string | undefined, columns: string[]): KnownTable {
  if (tables.length === 0) throw new Error('No table has been read yet. Use extract on one first.')
  const wanted = essence(name ?? '')
  const exact = tables.filter((table) => essence(table.name) === wanted)
  const alike = tables.filter((table) => essence(`${table.name} ${table.page?.title ?? ''}`).includes(wanted))
  const named = exact.length > 0 ? exact : alike
  if (named.length === 0) throw new Error(`There is no table ${quoted(clip(name!, 80))}. ${listed(tables)}`)
  const fitting = named.filter((table) => !table.problem && lacking(table, columns).length === 0)
  const chosen = fitting.at(-1)
  if (!chosen && named.length > 1)
    throw new Error(`No table has the columns ${columns.map(quoted).join(', ')}. ${listed(tables)}`)
  if (!chosen)
    throw named[0]!.problem ? new Error(named[0]!.problem) : noSuchColumn(named[0]!, lacking(named[0]!, columns)[0]!)
  const rivals = fitting.filter(({ step }) => step === chosen.step)
  if (rivals.length > 1) throw new Error(`Say which table. ${listed(rivals)}`)
  return chosen
}
