// Reads a table's columns as amounts or days, and keeps account of the cells that are neither.
import type Big from 'big.js'
import type { Table } from '../../../shared/results/content.ts'
import { quoted } from '../../../shared/results/inert.ts'
import type { LeftOut } from '../../../shared/tables/computed.ts'
import { isoDay } from '../../../shared/text/dates/formats.ts'
import { relativeDay } from '../../../shared/text/dates/relative.ts'
import { clip } from '../../../shared/text/strings.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import { isCurrency, unitNamed, unitsIn } from '../../../shared/text/values/units.ts'
import type { Convention } from '../../../shared/text/values/value.ts'
import { essence } from '../../../shared/text/words.ts'
import { amountIn, mixedUnits, type Amount } from './amounts.ts'

export type Row = string[]

/** This many rows tell how a table writes its values. */
const SAMPLE_ROWS = 500
const ALPHABET = new Intl.Collator('en', { numeric: true })

export function isBlank(cell = ''): boolean {
  return !/[\p{L}\p{N}]/u.test(cell)
}

export function indexOfColumn({ columns }: Pick<Table, 'columns'>, name: string): number {
  const exact = columns.indexOf(name)
  return exact >= 0 ? exact : columns.findIndex((column) => essence(column) === essence(name))
}

export function lacking(table: Table, columns: string[]): string[] {
  return columns.filter((name) => indexOfColumn(table, name) < 0)
}

export function noSuchColumn({ columns }: Pick<Table, 'columns'>, name: string): Error {
  return new Error(
    `The table has no column ${quoted(clip(name, 80))}. Its columns are ${columns.map(quoted).join(', ')}.`,
  )
}

/** A day as YYYY-MM-DD, with its time if it has one, or a month as YYYY-MM. 03/04/2027 alone could be two, and is none. */
export function dayIn(text: string, convention: Convention, now: Date): string | undefined {
  const values = scan(text, convention)
  const [date, other] = values.filter(({ kind }) => kind === 'date')
  const relative = date ? undefined : relativeDay(text, now)
  if (relative) return isoDay(relative)
  const day = date?.keys.length === 1 && !other ? /^date:(\d.*)/.exec(date.keys[0]!)?.[1] : undefined
  const time = values.find(({ kind }) => kind === 'time')?.keys[0]!.slice('time:'.length)
  return day && time ? `${day} ${time.replace(/^\d:/, '0$&')}` : day
}

export class Column {
  readonly name: string
  readonly convention: Convention
  readonly blank = new Set<Row>()
  readonly unreadable = new Set<Row>()
  private readonly amounts = new Map<string, Amount | undefined>()
  private readonly days = new Map<string, string | undefined>()
  private readonly sample: Row[]
  private readonly headerUnit?: string
  private knownKind?: 'amount' | 'day' | 'text'

  constructor(
    private readonly reader: Columns,
    readonly at: number,
  ) {
    this.name = reader.table.columns[at]!
    this.sample = reader.sample.filter((row) => !isBlank(row[at]))
    this.convention = conventionOf(this.sample.map((row) => row[at]).join('\n'), reader.convention)
    // "Days" or "Min" as a whole name says what the column is, and "Price (EUR)" what it is in.
    this.headerUnit = unitsIn(this.name).find((unit) => isCurrency(unit) || /[(,[]/.test(this.name))
  }

  /** What most of its cells hold. */
  get kind(): 'amount' | 'day' | 'text' {
    const isMostly = (read: (row: Row) => unknown): boolean =>
      this.sample.length > 0 && this.sample.filter(read).length * 2 >= this.sample.length
    // The number in "Widget 3" is part of a name.
    const isAmount = (row: Row): unknown =>
      this.amount(row) && (this.amount(row)!.unit ?? !/^\p{L}/u.test(this.text(row)))
    return (this.knownKind ??= isMostly((row) => this.day(row)) ? 'day' : isMostly(isAmount) ? 'amount' : 'text')
  }

  /** Whether its numbers are sums of money or measures, which an ID or a year is not. */
  get isMeasured(): boolean {
    return this.kind === 'amount' && this.sample.some((row) => this.amount(row)?.unit ?? this.amount(row)?.decimals)
  }

  text(row: Row): string {
    return row[this.at]?.trim() ?? ''
  }

  day(row: Row): string | undefined {
    const text = this.text(row)
    if (!this.days.has(text)) this.days.set(text, dayIn(text, this.convention, this.reader.now))
    return this.days.get(text)
  }

  /** A bare number takes its unit from the header, or from a column of currencies. */
  amount(row: Row): Amount | undefined {
    const text = this.text(row)
    if (!this.amounts.has(text)) this.amounts.set(text, amountIn(text, this.convention))
    const amount = this.amounts.get(text)
    if (!amount || amount.unit || amount.word) return amount
    const isMoney = amount.decimals > 0 || !/qty|quantity|count|units|items|^id$|number|#/i.test(this.name)
    const unit = this.headerUnit ?? (isMoney ? this.reader.currencyOf(row) : undefined)
    return unit ? { ...amount, unit, sign: /^\p{Sc}$/u.exec(unit)?.[0] } : amount
  }

  /** The amounts of the rows that have one. It throws if they are in different units. */
  amountsOf(rows: Row[], others: Amount[] = []): Map<Row, Amount> {
    const amounts = this.read(rows, (row) => this.amount(row))
    const units = mixedUnits([...amounts.values(), ...others])
    if (!units) return amounts
    const mixes = mixedUnits([...amounts.values()]) ? 'mixes' : 'is compared across'
    throw new Error(`The column ${quoted(this.name)} ${mixes} currencies or units: ${units.slice(0, 5).join(', ')}.`)
  }

  /** What the rows are put in order by: their days, or else their amounts. */
  ranksOf(rows: Row[]): Map<Row, Big | string> {
    if (this.kind === 'day') return this.read(rows, (row) => this.day(row))
    return new Map([...this.amountsOf(rows)].map(([row, { size }]) => [row, size]))
  }

  private read<Read>(rows: Row[], read: (row: Row) => Read | undefined): Map<Row, Read> {
    const found = new Map<Row, Read>()
    for (const row of rows) {
      const value = read(row)
      if (value !== undefined) found.set(row, value)
      else (isBlank(this.text(row)) ? this.blank : this.unreadable).add(row)
    }
    return found
  }
}

export function compareRanks(a: Big | string, b: Big | string): number {
  return typeof a === 'string' ? ALPHABET.compare(a, String(b)) : a.cmp(b)
}

/** The columns of one table. */
export class Columns {
  readonly sample: Row[]
  readonly convention: Convention
  readonly all: Column[]
  private readonly currencyAt: number

  constructor(
    readonly table: Table,
    readonly now: Date,
  ) {
    this.sample = table.rows.slice(0, SAMPLE_ROWS)
    this.convention = conventionOf(this.sample.flat().join('\n'))
    this.all = table.columns.map((_, at) => new Column(this, at))
    this.currencyAt = table.columns.findIndex((_, at) => {
      const cells = this.sample.map((row) => row[at]?.trim() ?? '').filter(Boolean)
      return cells.length > 0 && cells.every((cell) => isCurrency(unitNamed(cell)))
    })
  }

  named(name: string): Column {
    const column = this.all[indexOfColumn(this.table, name)]
    if (!column) throw noSuchColumn(this.table, name)
    return column
  }

  currencyOf(row: Row): string | undefined {
    return unitNamed(row[this.currencyAt]?.trim() ?? '')
  }

  /** The cells that were needed as amounts or days, and were neither. */
  get leftOut(): LeftOut['cells'] {
    return this.all
      .filter(({ blank, unreadable }) => blank.size + unreadable.size > 0)
      .map((column) => {
        const [odd] = column.unreadable
        const { name, blank, unreadable } = column
        return { column: name, blank: blank.size, unreadable: unreadable.size, example: odd && column.text(odd) }
      })
  }
}
