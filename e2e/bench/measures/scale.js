import { say } from '../../../scripts/setup/output.js'
import { megabytesOf } from '../memory.js'
import { number, samplesTable, table, target } from '../report.js'
import { Samples, timed } from '../samples.js'
import { leaveFor, rest, showNotice } from '../site/in-page.js'
import { ERRAND, startTools } from '../tools/tools.js'

const SIZES = [3500, 35_000, 350_000]
// The same at each size, since a page's first whole walk costs more than the next.
const ROUNDS = 3
const COLUMNS = ['First snapshot', 'Default, just changed', 'Whole page, just changed']
const [FIRST, CHANGED, WHOLE] = COLUMNS
/** Ten times the elements may cost this much more for each, and still count as linear. */
const LINEAR_SLACK = 1.5

/** @param {number} elements */
const rowOf = (elements) => `${number(elements)} elements`

/**
 * @param {import('../tools/tools.js').Tool} errand
 * @param {number} elements
 * @param {number} rounds
 * @param {Samples} samples
 */
async function measureSize(errand, elements, rounds, samples) {
  const { site } = errand
  const row = rowOf(elements)
  const pid = await errand.pid()
  await site.loading(() => site.evaluate(leaveFor, `/own/large?elements=${elements}`))
  await site.evaluate(rest)
  const lastControl = await site.evaluate(() => document.querySelector('section:last-of-type button').textContent)
  const loaded = megabytesOf(pid)
  samples.add(row, FIRST, await timed(errand.snapshot))
  for (let round = 0; round < rounds; round++) {
    await site.evaluate(showNotice, `Notice ${round}`)
    samples.add(row, CHANGED, await timed(errand.snapshot))
    await site.evaluate(showNotice, `Another notice ${round}`)
    await samples.attempt(row, WHOLE, async () => {
      const whole = await timed(errand.wholePage)
      samples.add(row, WHOLE, whole)
      if (!whole.text.includes(`"${lastControl}"`)) samples.addFault(row, WHOLE, 'partial')
    })
  }
  return { loaded, read: megabytesOf(pid) }
}

/**
 * Errand alone, on generated pages.
 * @type {import('../options.js').Measure}
 */
export async function scale({ forms, repeats }) {
  const [errand] = await startTools(
    forms.filter(({ label }) => label === ERRAND),
    'mcp',
  )
  if (!errand) return { tables: [], targets: [], data: undefined }
  const idle = megabytesOf(await errand.pid())
  const samples = new Samples()
  const memory = {}
  for (const elements of SIZES) {
    const row = rowOf(elements)
    say(`  ${row}`)
    await samples.attempt(row, FIRST, async () => {
      memory[row] = await measureSize(errand, elements, repeats ?? ROUNDS, samples)
    })
  }

  const [, middle, largest] = SIZES.map(rowOf)
  // A partial result says nothing about growth.
  const isWhole = samples.cell(largest, WHOLE).faults.length === 0
  const growth = (cost) => (isWhole ? cost(largest) / cost(middle) : NaN)
  const linear = { atMost: 10 * LINEAR_SLACK, unit: '×' }
  const memoryRows = Object.entries(memory).map(([row, { loaded, read }]) => [row, number(loaded), number(read)])
  return {
    tables: [
      samplesTable('Errand on generated pages (ms / tokens)', samples, COLUMNS, { hasMean: false }),
      table(
        "Errand's memory (MB, PSS)",
        ['', 'Loaded', 'After the snapshots'],
        [['Empty page', '', number(idle)], ...memoryRows],
      ),
    ],
    targets: [
      target(
        'Ten times the elements: time for the whole page',
        growth((row) => samples.cell(row, WHOLE).ms),
        linear,
      ),
      target(
        'Ten times the elements: memory over idle',
        growth((row) => memory[row]?.read - idle),
        linear,
      ),
      target('Memory with one tab and no window', idle, { atMost: 350, unit: ' MB' }),
    ],
    data: { samples, idle, memory },
  }
}
