import { setTimeout as sleep } from 'node:timers/promises'
import { number, table } from '../report.js'
import { Samples } from '../samples.js'

export const SIZES = ['small', 'large']
const STALL = 'Longest stall'
const PING_MS = 10

/** Asks the main process for its status over and over. The returned function stops that, and gives the longest wait. */
async function watchStalls(errand) {
  const { socket, call } = await errand.connect()
  const done = new AbortController()
  async function ping() {
    let longest = 0
    while (!done.signal.aborted) {
      const sentAt = performance.now()
      await call({ method: 'status' })
      longest = Math.max(longest, performance.now() - sentAt)
      await sleep(PING_MS)
    }
    socket.end()
    return longest
  }
  const longest = ping()
  return () => (done.abort(), longest)
}

/** The figures of one part: a row for each feature, and a column for each way to it and size of input. */
export class Timings {
  samples = new Samples()

  /** @param {RegExp} wanted The rows to measure. */
  constructor(wanted, repeats) {
    this.wants = (row) => wanted.test(row)
    this.rounds = Array.from({ length: repeats }, (_, round) => round)
  }

  /** Times `work`, which must throw unless it did its job. `prepare` is not timed. */
  async measure(errand, row, column, work, prepare) {
    if (!this.wants(row)) return
    await this.samples.attempt(row, column, async () => {
      await prepare?.()
      const stopWatching = await watchStalls(errand)
      const startedAt = performance.now()
      try {
        await work()
        this.samples.add(row, column, { ms: performance.now() - startedAt })
      } finally {
        const stall = await stopWatching()
        if (column.endsWith('large')) this.samples.add(row, STALL, { ms: stall })
      }
    })
  }

  table(part) {
    const { samples } = this
    const used = new Set(Object.values(samples.rows).flatMap(Object.keys))
    const columns = [...[...used].filter((column) => column !== STALL), STALL]
    const rows = Object.keys(samples.rows).map((row) => [
      row,
      ...columns.map((column) => samples.cell(row, column).faults[0] ?? number(samples.cell(row, column).ms, 0)),
    ])
    return table(`${part} (ms)`, ['', ...columns], rows)
  }
}

/** @param {string} text @param {RegExp} pattern */
export function requireMatch(text, pattern) {
  if (!pattern.test(text)) throw new Error(`Expected ${pattern} in: ${text.slice(0, 300)}`)
}
