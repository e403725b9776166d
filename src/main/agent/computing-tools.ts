// The tools that work out an answer. Their arguments are flat words, which a small model writes more surely than trees.
import { z } from 'zod'
import { quoted } from '../../shared/results/inert.ts'
import type { ResultItem } from '../../shared/results/items.ts'
import { has, linesIn } from '../../shared/results/result.ts'
import type { Condition, TableQuery } from '../../shared/tables/query.ts'
import { clip } from '../../shared/text/strings.ts'
import type { TableRequest } from '../tasks/compute/computing.ts'

// Models fill in an argument that they do not need with null or nothing.
const unused = (value: unknown): unknown => (value === null || value === '' || value === 0 ? undefined : value)
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> =>
  z.preprocess(unused, schema.optional()).optional()
const words = optional(z.string().trim().max(1000))

export const COMPUTING_TOOLS = {
  query_table: {
    description: 'Filter, count, sum, sort, group or join all rows of a table or CSV file. Never do that in your head.',
    schema: z.object({
      table: words,
      where: words,
      compute: optional(z.enum(['count', 'sum', 'average', 'lowest', 'highest', 'rows'])),
      column: words,
      group_by: words,
      sort: words,
      limit: optional(z.number().int().min(1).max(9999)),
      join: words,
    }),
  },
  calculate: {
    description: 'Exact arithmetic on values that you saw, with their units.',
    schema: z.object({ expression: z.string().trim().min(1).max(1000) }),
  },
}

export const COMPUTING_HINTS = {
  'query_table.table': 'heading or file name; omit for the latest',
  'query_table.where': 'Status = Paid|Sent; Total > 100; Name contains x',
  'query_table.column': 'to compute on, or those to show',
  'query_table.sort': 'Total desc',
  'query_table.join': 'Table on Column = Its column',
  'calculate.expression': '($4.50 + $12) * 8%, or 2026-03-04 + 30 days',
}

const FEWEST_ROWS = 3
const TESTS: Record<string, Condition['test']> = {
  '!=': 'is not',
  '<>': 'is not',
  '≠': 'is not',
  '>=': 'is at least',
  '≥': 'is at least',
  '<=': 'is at most',
  '≤': 'is at most',
  '==': 'is',
  '=': 'is',
  '>': 'is above',
  '<': 'is below',
  'does not contain': 'does not contain',
  'not contains': 'does not contain',
  contains: 'contains',
  'is not': 'is not',
  is: 'is',
}
const SIGNS = Object.keys(TESTS).filter((test) => !/\w/.test(test))
const VERBS = Object.keys(TESTS).filter((test) => /\w/.test(test))
const QUOTATION = /(?<![\p{L}\d])(?:"[^"]*"|'[^']*'|`[^`]*`)(?![\p{L}\d])/gu
const TEST = `${SIGNS.join('|')}|\\s(?:${VERBS.join('|')})\\s`

/** Splits where the separator stands outside quotation marks. */
function split(text: string, separator: RegExp): string[] {
  const masked = text.replace(QUOTATION, ({ length }) => '_'.repeat(length))
  const cuts = [...masked.matchAll(separator)].map(({ index, 0: { length } }) => [index, index + length] as const)
  return [0, ...cuts.map(([, end]) => end)].map((start, at) => text.slice(start, cuts[at]?.[0]).trim())
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'`])(.*)\1$/s, '$2')
}

function conditionIn(text: string): Condition {
  const masked = text.replace(QUOTATION, ({ length }) => '_'.repeat(length))
  // A column's name may hold "is", but hardly "=".
  const match = new RegExp(SIGNS.join('|')).exec(masked) ?? new RegExp(TEST, 'i').exec(masked)
  if (!match?.index)
    throw new Error(`${quoted(clip(text, 80))} is no condition. Write Column = value, or use != > < >= <= or contains.`)
  const values = split(text.slice(match.index + match[0].length), /\|/g).map(unquoted)
  return { column: unquoted(text.slice(0, match.index)), test: TESTS[match[0].trim().toLowerCase()]!, values }
}

/** "And" and "or" part conditions only where another follows, so "Ada and Sons" is a value. */
function conditionsIn(text: string): Condition[] {
  const before = (word: string): string => `\\s${word}\\s(?=(?:(?!\\s(?:and|or)\\s)[^;])+?(?:${TEST}))`
  const parts = split(text, new RegExp(`;|&&|${before('and')}|,\\s(?=[^;,]+?(?:${SIGNS.join('|')}))`, 'gi')).filter(
    Boolean,
  )
  return parts.map((part) => {
    const [first, ...others] = split(part, new RegExp(`\\|\\||${before('or')}`, 'gi')).map(conditionIn)
    const isAlike = ({ column, test }: Condition): boolean => column === first!.column && test === first!.test
    if (!others.every(isAlike)) throw new Error('"Or" joins values of one column only, as in Status = Paid|Sent.')
    return { ...first!, values: [first!, ...others].flatMap(({ values }) => values) }
  })
}

function sortIn(text: string): TableQuery['sort'] {
  const [, minus, column, direction = ''] = /^(-)?(.*?)(?:,?\s+(asc|desc)(?:ending)?)?$/is.exec(text)!
  return { column: unquoted(column!), descending: Boolean(minus) || /desc/i.test(direction) }
}

function joinIn(text: string): TableRequest['join'] {
  const [table, ...rest] = split(text, /\son\s/gi)
  const [own, other = own] = split(rest.join(' on '), /==?/g).map(unquoted)
  return { table: unquoted(table!), on: own ? [own, other!] : undefined }
}

/** It throws an error for the model if the arguments make no query. */
export function requestOf(args: z.infer<typeof COMPUTING_TOOLS.query_table.schema>): TableRequest {
  const { table, where, column, group_by: groupBy, sort, limit, join } = args
  const compute = args.compute ?? (groupBy ? (column ? 'sum' : 'count') : 'rows')
  if (!column && compute !== 'count' && compute !== 'rows') throw new Error(`For the ${compute}, give its column.`)
  const isExtreme = compute === 'lowest' || compute === 'highest'
  const columns = !column || isExtreme || compute === 'count' ? [] : compute === 'rows' ? split(column, /,/g) : [column]
  return {
    table: table && unquoted(table),
    join: join ? joinIn(join) : undefined,
    query: {
      where: where ? conditionsIn(where) : undefined,
      groupBy: groupBy ? unquoted(groupBy) : undefined,
      extreme: isExtreme ? { column: unquoted(column!), end: compute } : undefined,
      sort: sort ? sortIn(sort) : undefined,
      first: limit,
      does: isExtreme || compute === 'rows' ? 'read' : compute,
      columns: columns.map(unquoted),
    },
  }
}

export function showsTable(items: ResultItem[]): boolean {
  return has(items, 'table') || linesIn(items).filter(({ kind }) => kind === 'row').length >= FEWEST_ROWS
}
