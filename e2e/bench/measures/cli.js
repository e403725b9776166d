import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { benchCache } from '../paths.js'
import { samplesTable, target } from '../report.js'
import { inTurn, Samples, timed } from '../samples.js'
import { commandAt } from '../tools/interfaces.js'
import { ERRAND_CLI, startTools } from '../tools/tools.js'

const ROUNDS = 15
const ROW = 'List the tabs'
const EMPTY_NODE = 'Empty Node'

/**
 * The cheapest call that reaches a running browser, so that what is timed is the CLI itself.
 * @type {import('../options.js').Measure}
 */
export async function cli({ forms, repeats }) {
  const emptyScript = path.join(benchCache, 'empty.cjs')
  writeIfChanged(emptyScript, '')
  const calls = { [EMPTY_NODE]: commandAt([process.execPath, emptyScript], { cwd: benchCache }) }
  for (const tool of await startTools(forms, 'cli')) {
    calls[tool.label] = tool.listTabs
    if (tool.listTabsThroughNpm) calls[`${tool.label} through npm`] = tool.listTabsThroughNpm
  }
  const samples = new Samples()
  for (let round = 0; round < (repeats ?? ROUNDS); round++) {
    for (const [label, call] of inTurn(Object.entries(calls), round)) {
      await samples.attempt(ROW, label, async () => {
        const { ms, text } = await timed(call)
        if (label !== EMPTY_NODE && !text.includes('/own/empty')) throw new Error(`The tab is not listed: ${text}`)
        samples.add(ROW, label, { ms })
      })
    }
  }
  const overhead = samples.cell(ROW, ERRAND_CLI).ms - samples.cell(ROW, EMPTY_NODE).ms
  return {
    tables: [samplesTable('One CLI call (ms)', samples, Object.keys(calls))],
    targets: [target('One CLI call: time over an empty Node process', overhead, { atMost: 25, unit: ' ms' })],
    data: samples,
  }
}
