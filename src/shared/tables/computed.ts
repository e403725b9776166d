// What a query or a calculation gave, as the log keeps it.
import type { PageVisit } from '../results/sources.ts'
import type { Condition, TableQuery } from './query.ts'

/** A number or a day that code worked out. */
export interface Quantity {
  /** As it is told, such as "$1199.90". */
  text: string
  /** A decimal with all its digits, or a day as YYYY-MM-DD. */
  exact: string
  unit?: string
}

export interface Figure extends Quantity {
  /** `groups` counts the groups, which are the different values of their column. */
  does: 'count' | 'groups' | 'sum' | 'average'
  /** The group that it is of, if the query has groups. */
  group?: Condition
  /** How many rows it covers. */
  rows: number
  /** The cells that were added, if they are few. */
  terms?: string[]
  /** The indexes of the result's labels that its rows have. */
  labels: number[]
}

export function isCount({ does }: Figure): boolean {
  return does === 'count' || does === 'groups'
}

export const MOST_LABELS = 400

/** Words that an answer could use to speak of some of a table's rows, such as "Paid" in the column "Status". */
export interface Label {
  column: string
  text: string
}

/** What a query could not use. None of it was taken as 0. */
export interface LeftOut {
  /** Rows that sum up others. */
  totals: number
  cells: { column: string; blank: number; unreadable: number; example?: string }[]
}

export interface QueryResult {
  /** With the table's own names for its columns. */
  query: TableQuery
  /** The rows that were read, or one for each group. */
  columns: string[]
  rows: string[][]
  /** How many of the table's rows were picked. */
  picked: number
  figures: Figure[]
  labels: Label[]
  /** The columns that hold amounts. */
  amounts: string[]
  leftOut: LeftOut
}

export interface TableOrigin {
  name: string
  columns: string[]
  rows: number
  /** There is evidence that no row is missing. */
  isComplete: boolean
  /** The number of rows that the whole table is known to have, if that is more. */
  stated?: number
  /** Something was done on its site after it was read. */
  mayHaveChanged?: boolean
  /** The step that showed or saved it, and its page. An attached file has neither. */
  step?: number
  page?: PageVisit
}

export interface Join {
  origin: TableOrigin
  /** The columns whose cells must be the same, in the first table and in this one. */
  on: [string, string]
  /** How many rows of the first table met no row, and how many met several. */
  unmatched: number
  repeated: number
}

export interface Queried extends QueryResult {
  kind: 'queried'
  origin: TableOrigin
  join?: Join
  /** How many more rows the result has than `rows` holds. */
  more: number
}

export interface Calculated extends Quantity {
  kind: 'calculated'
  /** The expression, with each value as it was understood. */
  working: string
  /** It multiplies or divides, so an answer may round it. */
  mayRound: boolean
  /** The inputs that were neither seen, given nor computed. With any, the result is no evidence. */
  unseen: string[]
  /** The earlier results among its inputs. `figure` is an index into a query's figures. */
  uses: { step: number; figure?: number }[]
  /** How many of its inputs came from a page or from the user. */
  seen: number
  /** The keys of its inputs, if it only adds them up. */
  terms?: string[]
}
