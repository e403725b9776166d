import type { ActStep, ElementQuery } from '../../../shared/page/element-query.ts'
import type { Condition, TableQuery } from '../../../shared/tables/query.ts'

/** Words that a line of the page holds. Every second item is a wildcard: `…` for anything, `#` for a number. */
export type LinePattern = string[]

export interface LineReading {
  kind: 'line'
  /** Without a pattern, the step reads the line next to the anchor. */
  pattern?: LinePattern
  anchor?: LinePattern
  /** Where the line is from its anchor. */
  side?: 'after' | 'before'
  /** The parameter that keeps the value for later steps. */
  keepAs?: string
}

export interface TableReading extends Omit<TableQuery, 'does'> {
  kind: 'table'
  does: TableQuery['does'] | 'save'
  /** Without a target, the step reads the page's main table or list. */
  target?: ElementQuery
  /** The step calls the page's main records a list. They are read in the same way. */
  isList?: true
  /** A table is saved as CSV unless this is set. */
  format?: 'xlsx'
  everyPage: boolean
  /** The parameter that keeps the figure, or the one cell that was read. */
  keepAs?: string
}

export interface ActionStep {
  kind: 'action'
  action: string
  args: Record<string, unknown>
  /** These elements are found first, and their refs become the action's arguments of the same names. */
  target?: ElementQuery
  to?: ElementQuery
}

/** One thing that a condition asks. */
export type Check =
  | { kind: 'element'; target: ElementQuery; isThere: boolean }
  | { kind: 'text'; text: string; isThere: boolean }
  | ({ kind: 'value'; value: string } & Omit<Condition, 'column'>)

export type Loop =
  | { kind: 'rows'; rows: TableReading }
  | { kind: 'links'; target: ElementQuery; everyPage: boolean }
  | { kind: 'repeat'; checks: Check[]; goesOn: 'while' | 'until'; mostTimes?: number }

/** A line that governs the indented ones below it. */
export type BlockStart = Loop | { kind: 'if'; checks: Check[] } | { kind: 'otherwise' }

/** What one line of a routine asks for. */
export type Instruction = (
  | { kind: 'element'; step: ActStep }
  | ActionStep
  | LineReading
  | TableReading
  | { kind: 'page'; target?: ElementQuery }
  | BlockStart
  | { kind: 'download' }
  | { kind: 'pause'; seconds: number }
  | { kind: 'ask'; question: string; keepAs: string }
) & {
  /** The step is passed over unless these all hold. */
  onlyIf?: Check[]
}

export function isLoop(instruction: Instruction): instruction is Loop {
  return ['rows', 'links', 'repeat'].includes(instruction.kind)
}

export function startsBlock(instruction: Instruction): instruction is BlockStart {
  return isLoop(instruction) || instruction.kind === 'if' || instruction.kind === 'otherwise'
}

/** The condition that the page has the element. */
export function isThere(target: ElementQuery): Check[] {
  return [{ kind: 'element', target, isThere: true }]
}

/** The element that the step acts on, which a condition calls "it". */
export function ownTarget(instruction: Instruction): ElementQuery | undefined {
  const subject = instruction.kind === 'element' ? instruction.step : instruction
  return 'target' in subject ? subject.target : undefined
}

const MOVING_KEYS = /^(shift\+)?(tab|escape|esc|arrow\w+|page\w+|home|end)$/i

/** An answer about some of the rows would be wrong if it left pages out. */
export function impliesEveryPage({ does, where, extreme, groupBy, sort }: TableReading): boolean {
  return does !== 'read' || [where, extreme, groupBy, sort].some((part) => part !== undefined)
}

/** A copy of the instruction, with each of its element queries changed. */
export function withQueries<Parsed extends object>(
  parsed: Parsed,
  change: (query: ElementQuery) => ElementQuery,
): Parsed {
  return JSON.parse(JSON.stringify(parsed), (key, item: unknown) =>
    key === 'target' || key === 'to' ? change(item as ElementQuery) : item,
  ) as Parsed
}

/** The query for the element whose whole label is `name`, in the same place. */
export function withLabel(query: ElementQuery, name: string): ElementQuery {
  return { ...query, name, quoted: true, literals: undefined }
}

/** Whether doing it twice could do harm. Filling, choosing and ticking set a state, and can be done again. */
export function mayCommit(instruction: Instruction): boolean {
  if (instruction.kind === 'element') return instruction.step.verb === 'click'
  if (instruction.kind !== 'action') return false
  const { action, args } = instruction
  if (action === 'press') return !MOVING_KEYS.test(String(args.key))
  return ['click', 'type', 'upload', 'drag'].includes(action) || args.answer === 'accept' || args.url === 'reload'
}

/** Whether what `navigate` is given moves in the tab's history, and is no address. */
export function isMove(url: unknown): boolean {
  return url === 'back' || url === 'forward' || url === 'reload'
}

/** The address that the step opens, if it opens one. */
export function addressOf(instruction: Instruction): string | undefined {
  if (instruction.kind !== 'action' || instruction.action === 'wait') return undefined
  const { url } = instruction.args
  return typeof url === 'string' && !isMove(url.trim()) ? url : undefined
}

/** The fields that the step types into, each with its value. */
export function fieldsOf(instruction: Instruction): { target: ElementQuery; value?: string }[] {
  if (instruction.kind !== 'element') return []
  const { step } = instruction
  return step.verb === 'form' ? step.fields : step.verb === 'type' ? [step] : []
}
