// One question about a table. The agent's tool and a routine's steps both ask it.

export const TEXT_TESTS = ['is', 'is not', 'contains', 'does not contain'] as const
export const ORDER_TESTS = ['is above', 'is below', 'is at least', 'is at most'] as const

export interface Condition {
  column: string
  test: (typeof TEXT_TESTS)[number] | (typeof ORDER_TESTS)[number]
  /** A cell is tested against any of them. */
  values: string[]
}

/** Its parts apply in the order in which they are declared. With `groupBy`, `sort` and `first` apply to the groups. */
export interface TableQuery {
  /** A row must meet them all. */
  where?: Condition[]
  groupBy?: string
  extreme?: { column: string; end: 'lowest' | 'highest' }
  sort?: { column: string; descending: boolean }
  first?: number
  does: 'read' | 'count' | 'sum' | 'average'
  /** The columns to keep, or the one to add up or average. */
  columns: string[]
}

/** The parts of a query that pick and order rows. */
export type Selection = Omit<TableQuery, 'does' | 'columns'>

export function comparesOrder({ test }: Condition): boolean {
  return ORDER_TESTS.some((each) => each === test)
}

/** The columns of the table that a query cannot do without. Groups may be sorted by their own figure. */
export function columnsNeeded(query: Selection & Pick<TableQuery, 'columns'>): string[] {
  const { columns, where = [], groupBy, extreme, sort } = query
  const parts = [...where, extreme, groupBy === undefined ? sort : { column: groupBy }]
  return [...columns, ...parts.flatMap((part) => part?.column ?? [])]
}

/** A copy of the query, with each name of a column and each value changed. */
export function withWords<Query extends Selection & Pick<TableQuery, 'columns'>>(
  query: Query,
  name: (column: string) => string,
  value: (text: string, column: string) => string = (text) => text,
): Query {
  const { columns, where, groupBy, extreme, sort } = query
  return {
    ...query,
    columns: columns.map(name),
    where: where?.map(({ column, test, values }) => ({
      column: name(column),
      test,
      values: values.map((text) => value(text, column)),
    })),
    groupBy: groupBy && name(groupBy),
    extreme: extreme && { ...extreme, column: name(extreme.column) },
    sort: sort && { ...sort, column: name(sort.column) },
  }
}

/** The clauses that say which rows are meant, as a routine has them. `write` gives a name or a value its quotes. */
export function clausesOf(
  { where = [], extreme, groupBy, sort }: Selection,
  write: (text: string) => string,
): string[] {
  const conditions = where.map(
    ({ column, test, values }) => `${write(column)} ${test} ${values.map(write).join(' or ')}`,
  )
  return [
    conditions.length > 0 && `where ${conditions.join(' and ')}`,
    extreme && `with the ${extreme.end} ${write(extreme.column)}`,
    groupBy !== undefined && `for each ${write(groupBy)}`,
    sort && `sorted by ${write(sort.column)}${sort.descending ? ' descending' : ''}`,
  ].filter((clause) => typeof clause === 'string')
}
