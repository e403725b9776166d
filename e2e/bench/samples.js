import { createHash } from 'node:crypto'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { say } from '../../scripts/setup/output.js'

/** @typedef {{ ms: number, tokens?: number, faults: string[] }} Cell */

/** Counting a million tokens takes seconds, and snapshots repeat. */
const counted = new Map()

/** @param {string} text */
export function tokensIn(text) {
  const key = createHash('sha256').update(text).digest('hex')
  if (!counted.has(key)) counted.set(key, countTokens(text, { disallowedSpecial: new Set() }))
  return counted.get(key)
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2
}

/** @param {number[]} values */
export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)
}

/** @param {() => Promise<string>} call */
export async function timed(call) {
  const start = performance.now()
  const text = await call()
  return { ms: performance.now() - start, text }
}

/**
 * Each round starts with a different one, so that none always follows the same other.
 * @template T
 * @param {T[]} items
 * @param {number} round
 */
export function inTurn(items, round) {
  return items.map((_, index) => items[(index + round) % items.length])
}

const noSamples = () => ({ ms: [], tokens: [], faults: [] })

/** The measurements of one table, by row and column. */
export class Samples {
  /** @type {Record<string, Record<string, { ms: number[], tokens: number[], faults: string[] }>>} */
  rows = {}

  /** @param {string} row @param {string} column */
  at(row, column) {
    return ((this.rows[row] ??= {})[column] ??= noSamples())
  }

  /**
   * @param {string} row
   * @param {string} column
   * @param {{ ms: number, text?: string }} sample
   */
  add(row, column, { ms, text }) {
    const cell = this.at(row, column)
    cell.ms.push(ms)
    if (text !== undefined) cell.tokens.push(tokensIn(text))
  }

  /** @param {string} row @param {string} column @param {string} fault */
  addFault(row, column, fault) {
    const { faults } = this.at(row, column)
    if (!faults.includes(fault)) faults.push(fault)
  }

  /**
   * Records a failure in its cell, so that one tool cannot end the run.
   * @param {string} row
   * @param {string} column
   * @param {() => Promise<unknown>} work
   */
  async attempt(row, column, work) {
    try {
      await work()
    } catch (error) {
      say(`${column} failed on ${row}: ${error.message.slice(0, 500)}`)
      this.addFault(row, column, 'failed')
      process.exitCode = 1
    }
  }

  /**
   * The medians. A cell with no samples gives NaN, which spreads to every mean and ratio that needs it.
   * @param {string} row
   * @param {string} column
   * @returns {Cell}
   */
  cell(row, column) {
    const { ms, tokens, faults } = this.rows[row]?.[column] ?? noSamples()
    return { ms: median(ms), tokens: median(tokens), faults }
  }

  /**
   * @param {string} column
   * @returns {Cell}
   */
  mean(column) {
    const cells = Object.keys(this.rows).map((row) => this.cell(row, column))
    const mean = (key) => geometricMean(cells.map((cell) => cell[key]))
    return { ms: mean('ms'), tokens: mean('tokens'), faults: [] }
  }
}
