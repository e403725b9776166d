import type { ActStep, ElementQuery } from '../../../shared/page/element-query.ts'
import type { TableQuery } from '../../../shared/tables/query.ts'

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
}

export interface ActionStep {
  kind: 'action'
  action: string
  args: Record<string, unknown>
  /** These elements are found first, and their refs become the action's arguments of the same names. */
  target?: ElementQuery
  to?: ElementQuery
}

/** What one line of a routine asks for. */
export type Instruction = (
  | { kind: 'element'; step: ActStep }
  | ActionStep
  | LineReading
  | TableReading
  | { kind: 'page'; target?: ElementQuery }
  | { kind: 'download' }
  | { kind: 'pause'; seconds: number }
  | { kind: 'ask'; question: string; keepAs: string }
) & {
  /** The step is passed over unless the page has this element. */
  onlyIf?: ElementQuery
}

const MOVING_KEYS = /^(shift\+)?(tab|escape|esc|arrow\w+|page\w+|home|end)$/i

/** An answer about some of the rows would be wrong if it left pages out. */
export function impliesEveryPage({ does, where, extreme, groupBy, sort }: TableReading): boolean {
  return does !== 'read' || [where, extreme, groupBy, sort].some((part) => part !== undefined)
}

/** A copy of the instruction, with each of its element queries changed. */
export function withQueries(instruction: Instruction, change: (query: ElementQuery) => ElementQuery): Instruction {
  return JSON.parse(JSON.stringify(instruction), (key, item: unknown) =>
    ['target', 'to', 'onlyIf'].includes(key) ? change(item as ElementQuery) : item,
  ) as Instruction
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
