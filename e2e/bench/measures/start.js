import { least, number, samplesTable, table, target } from '../report.js'
import { CORPUS } from '../pages.js'
import { inTurn, Samples, tokensIn } from '../samples.js'
import { ERRAND, startTool } from '../tools/tools.js'

const ROUNDS = 3
const ROW = 'Cold start'

/**
 * From starting the MCP server, with no browser running and an empty profile, to the first snapshot.
 * @type {import('../options.js').Measure}
 */
export async function start({ forms, repeats }) {
  const servers = forms.filter(({ roles }) => roles.includes('mcp'))
  const samples = new Samples()
  const definitions = {}
  for (let round = 0; round < (repeats ?? ROUNDS); round++) {
    for (const form of inTurn(servers, round)) {
      await samples.attempt(ROW, form.label, async () => {
        const tool = await startTool(form, { isFirstUse: true })
        try {
          const snapshot = await tool.open(tool.site.origin + CORPUS['sb-login'])
          const ms = performance.now() - tool.startedAt
          if (!snapshot.includes('Forgot Password?')) throw new Error(`The snapshot lacks the page: ${snapshot}`)
          samples.add(ROW, form.label, { ms })
          definitions[form.label] ??= tokensIn(await tool.definitions())
        } finally {
          await tool.close()
        }
      })
    }
  }

  const labels = servers.map(({ label }) => label)
  const fastestPeer = least(labels.filter((label) => label !== ERRAND).map((label) => samples.cell(ROW, label).ms))
  const speed = fastestPeer / samples.cell(ROW, ERRAND).ms
  return {
    tables: [
      samplesTable('Cold start to first snapshot (ms)', samples, labels),
      table('MCP tool definitions (tokens)', labels, [labels.map((label) => number(definitions[label]))]),
    ],
    targets: [
      target('Cold start: speed against the fastest peer', speed, { atLeast: 1, unit: '×' }),
      target('MCP tool definitions: tokens', definitions[ERRAND], { atMost: 2000 }),
    ],
    data: { samples, definitions },
  }
}
