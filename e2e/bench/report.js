// Markdown tables, and targets with their verdicts.

/**
 * @typedef {{ name: string, goal: string, measured: string, verdict: string }} Target
 * @typedef {{ tables: string[], targets: Target[], data: unknown }} Result
 */

/** @param {number} value */
export function number(value, digits = value < 10 && !Number.isInteger(value) ? 1 : 0) {
  if (!Number.isFinite(value)) return '–'
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits })
}

/**
 * @param {string} title
 * @param {string[]} header
 * @param {string[][]} rows
 */
export function table(title, header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  return `### ${title}\n\n${lines.join('\n')}`
}

/** @param {import('./samples.js').Cell} cell */
function cellText({ ms, tokens, faults }) {
  const figures = Number.isFinite(tokens) ? `${number(ms)} / ${number(tokens, 0)}` : number(ms)
  return faults.length > 0 ? `${figures} (${faults.join(', ')})` : figures
}

/**
 * @param {string} title
 * @param {import('./samples.js').Samples} samples
 * @param {string[]} columns
 */
export function samplesTable(title, samples, columns, { hasMean = true } = {}) {
  const names = Object.keys(samples.rows)
  const rows = names.map((row) => [row, ...columns.map((column) => cellText(samples.cell(row, column)))])
  if (hasMean && names.length > 1) rows.push(['**mean**', ...columns.map((column) => cellText(samples.mean(column)))])
  return table(title, ['', ...columns], rows)
}

/**
 * The smallest of the values that were measured, or NaN.
 * @param {number[]} values
 */
export function least(values) {
  const measured = values.filter(Number.isFinite)
  return measured.length > 0 ? Math.min(...measured) : NaN
}

/**
 * @param {string} name
 * @param {number} value
 * @param {{ atLeast?: number, atMost?: number, unit?: string }} goal
 * @returns {Target}
 */
export function target(name, value, { atLeast, atMost, unit = '' }) {
  const isMet = atLeast === undefined ? value <= atMost : value >= atLeast
  const isMeasured = Number.isFinite(value)
  return {
    name,
    goal: `${atLeast === undefined ? 'at most' : 'at least'} ${number(atLeast ?? atMost)}${unit}`,
    measured: isMeasured ? number(value, { '×': 2, '%': 2 }[unit]) + unit : '–',
    verdict: isMeasured ? (isMet ? 'met' : '**missed**') : 'not measured',
  }
}

/** @param {Target[]} targets */
export function targetsTable(targets) {
  const rows = targets.map(({ name, goal, measured, verdict }) => [name, goal, measured, verdict])
  return table('Targets', ['', 'Goal', 'Measured', ''], rows)
}
