// Reads an expression such as `($84.50 + $12.00) * 8%` or `Mar 3, 2026 + 30 days` into a tree.
import { quoted } from '../../../shared/results/inert.ts'
import { clip } from '../../../shared/text/strings.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import type { Convention } from '../../../shared/text/values/value.ts'

export type Operator = '+' | '−' | '×' | '÷'

export interface Operand {
  text: string
  /** The operators beside it. */
  before?: string
  after?: string
}

export type Expression = Operand | { negated: Expression } | { left: Expression; operator: Operator; right: Expression }

export interface ReadExpression {
  tree: Expression
  operands: Operand[]
  convention: Convention
  /** The expression in standard signs. */
  text: string
}

const SIGNS: Record<string, string> = { '-': '−', '–': '−', '*': '×', x: '×', of: '×', '/': '÷' }
/** An amount alone in brackets is negative, as in accounts, so it keeps them. */
const SIGN = /\(\s*\p{Sc}\s?[\d.,]+\s*\)|([-–−+*×/÷()]|(?<=\s)x(?=\s)|(?<=%\s)of(?=\s))/gu
const EXAMPLE = 'Write values as they were shown, with + - * / and brackets, as in ($84.50 + $12.00) * 8%.'

function tokensOf(text: string, convention: Convention): (Operand | string)[] {
  const dates = scan(text, convention).filter(({ kind }) => kind === 'date')
  const tokens: (Operand | string)[] = []
  let done = 0
  const addOperand = (end: number): void => {
    if (text.slice(done, end).trim()) tokens.push({ text: text.slice(done, end).trim() })
  }
  for (const { 1: sign, index } of text.matchAll(SIGN)) {
    if (!sign || dates.some(({ start, end }) => index > start && index < end)) continue
    addOperand(index)
    tokens.push(SIGNS[sign] ?? sign)
    done = index + sign.length
  }
  addOperand(text.length)
  return tokens
}

export function readExpression(written: string): ReadExpression {
  const convention = conventionOf(written)
  const tokens = tokensOf(written.replace(/^\s*=|=\s*\??\s*$/g, ''), convention)
  let at = 0
  const unexpected = (): Error => {
    const token = tokens[at]
    const shown = typeof token === 'object' ? token.text : token
    return new Error(
      `${shown ? `${quoted(clip(shown, 40))} is out of place` : 'The expression ends early'}. ${EXAMPLE}`,
    )
  }
  const take = <Sign extends string>(...signs: Sign[]): Sign | undefined => {
    const sign = signs.find((each) => each === tokens[at])
    if (sign) at++
    return sign
  }
  const chain = (next: () => Expression, ...operators: Operator[]): Expression => {
    let left = next()
    for (let operator; (operator = take(...operators));) left = { left, operator, right: next() }
    return left
  }
  const sum = (): Expression => chain(() => chain(factor, '×', '÷'), '+', '−')
  const factor = (): Expression => {
    if (take('−')) return { negated: factor() }
    const token = tokens[at]
    if (typeof token === 'object') {
      const [before, after] = [tokens[at - 1], tokens[++at]].map((each) =>
        typeof each === 'string' ? each : undefined,
      )
      return Object.assign(token, { before, after })
    }
    const inner = take('(') && sum()
    if (!inner || !take(')')) throw unexpected()
    return inner
  }
  const tree = sum()
  if (at < tokens.length) throw unexpected()
  const words = tokens.map((token, index) => {
    if (typeof token === 'object') return token.text
    const isBinary = typeof tokens[index - 1] === 'object' || tokens[index - 1] === ')'
    return isBinary && token !== ')' ? ` ${token} ` : token
  })
  return { tree, operands: tokens.filter((token) => typeof token === 'object'), convention, text: words.join('') }
}
