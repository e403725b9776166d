export interface Span {
  start: number
  end: number
}

/** A number, date, ID or address in a text, with a meaning that does not depend on how it is written. */
export interface Value extends Span {
  kind: 'number' | 'date' | 'time' | 'code' | 'address'
  text: string
  /** Its meanings in a canonical form, such as `date:2027-03-04`. An ambiguous date has two, the likelier first. */
  keys: string[]
  /** The keys of other values that it is evidence for, such as the year of a date. */
  implies?: string[]
  /** The separate values that the text may also be read as, such as 9 and 17 for "9-17". */
  parts?: Value[]
  number?: number
  /** How many digits follow its decimal mark. */
  decimals?: number
  /** A currency, `%` or a measure. */
  unit?: string
  /** The period that an amount of money is for, as in "$9 a month". */
  period?: string
  /** The same quantity in any unit that converts exactly has the same key. */
  quantity?: string
}

/** How a text writes what is otherwise ambiguous. */
export interface Convention {
  decimalComma?: boolean
  dayFirst?: boolean
  /** The address that relative links are resolved against. */
  base?: string
}

/** A value as a recogniser gives it. It covers the whole match unless it says otherwise. */
export type RecognisedValue = Omit<Value, 'text' | keyof Span> & Partial<Span>

export interface Recogniser {
  pattern: RegExp
  read(match: RegExpExecArray, convention: Convention): RecognisedValue | undefined
}
