// Decides whether a condition holds.
import { isDeepStrictEqual } from 'node:util'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { comparesOrder } from '../../../shared/tables/query.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { caseless, foldWords } from '../../../shared/text/words.ts'
import { rowCall } from '../../actions/reading/loop-calls.ts'
import { quote } from '../../page/locate/phrases/quoting.ts'
import { fitsWildcards, WILDCARD } from '../../page/locate/rank/rank-phrase.ts'
import { Columns } from '../../tasks/compute/columns.ts'
import { rowsMeeting } from '../../tasks/compute/conditions.ts'
import type { Check } from '../language/instruction.ts'
import { wholePage } from './read-lines.ts'
import { required, type StepExecutor } from './step-executor.ts'

/** What the step before showed for a moment, and the element that the step itself is about. */
interface Around {
  notices?: string[]
  own?: ElementQuery
}

const BETWEEN_PIECES = /[.:!](?:\s|$)|\s[-–—·•|]\s|[()]/

/** A value that cannot be compared stops the run, since either branch could be the wrong one. */
export function meets({ value, test, values }: Extract<Check, { kind: 'value' }>): boolean {
  const table = { columns: [clip(value, 40) || 'value'], rows: [[value]] }
  const [columns, condition] = [new Columns(table, new Date()), { column: table.columns[0]!, test, values }]
  if (comparesOrder(condition) && columns.all[0]!.kind === 'text')
    throw new Error(`${quote(clip(value, 60))} is not a plain number or a clear date, so it cannot be compared.`)
  const isMet = rowsMeeting(columns, table.rows, condition).length > 0
  if (columns.leftOut.length > 0) throw new Error(`${quote(clip(value, 60))} cannot be read in only one way.`)
  return isMet
}

/** A quoted name is a whole label, so as plain text it is a whole line, cell or sentence, or a label's value. */
export function isAmong(name: string, texts: string[]): boolean {
  const fits = (piece: string): boolean =>
    WILDCARD.test(name) ? fitsWildcards(name, piece) : foldWords(piece) === foldWords(name)
  return foldWords(name) !== '' && texts.some((text) => fits(text) || text.split(BETWEEN_PIECES).some(fits))
}

async function isPresent(
  executor: StepExecutor,
  target: ElementQuery,
  { notices = [], own }: Around,
): Promise<boolean> {
  const { name, kind, row, under, ordinal, inDialog, inThatRow, loopRow } = target
  // A row that has gone has nothing in it, which is no answer to what was asked.
  const cells =
    inThatRow && loopRow && (name ?? kind) ? required(await executor.do(rowCall(loopRow, false))).rows![0] : undefined
  if (await executor.has(target)) return true
  if (!name || (kind ?? row ?? under ?? ordinal ?? inDialog) || isDeepStrictEqual(target, own)) return false
  if (inThatRow) return isAmong(name, cells ?? [])
  const lines = (await wholePage(executor)).filter(({ isControls }) => !isControls)
  return isAmong(name, [...notices, ...lines.flatMap((line) => line.cells ?? line.text)])
}

async function holds(executor: StepExecutor, check: Check, around: Around): Promise<boolean> {
  if (check.kind === 'value') return meets(check)
  if (check.kind === 'element') return (await isPresent(executor, check.target, around)) === check.isThere
  const texts = [...(around.notices ?? []), ...(await wholePage(executor)).map(({ text }) => text)]
  return caseless(texts.join(' ')).includes(caseless(squash(check.text))) === check.isThere
}

export async function allHold(executor: StepExecutor, checks: Check[], around: Around = {}): Promise<boolean> {
  for (const check of checks) if (!(await holds(executor, check, around))) return false
  return true
}
