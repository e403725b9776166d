export interface Span {
  start: number
  end: number
}

/** A number, date, ID or address in a text, apart from how it is written. */
export interface Value extends Span {
  kind: 'number' | 'date' | 'time' | 'code' | 'address'
  text: string
  /** What it means. An ambiguous date has two, the likelier first. */
  keys: string[]
  /** What a page that shows it also shows, such as the year of a date. */
  implies?: string[]
  /** What it is made of, if it may be several values, as "9-17" is. */
  parts?: Value[]
  number?: number
  /** The digits after its decimal mark. */
  decimals?: number
  /** A currency, `%` or a measure. */
  unit?: string
}

/** How a text writes what is otherwise ambiguous. */
export interface Convention {
  decimalComma?: boolean
  dayFirst?: boolean
  /** What relative links start from. */
  base?: string
}

/** A value as a recogniser gives it. It covers the whole match unless it says otherwise. */
export type RecognisedValue = Omit<Value, 'text' | keyof Span> & Partial<Span>

export interface Recogniser {
  pattern: RegExp
  read(match: RegExpExecArray, convention: Convention): RecognisedValue | undefined
}
