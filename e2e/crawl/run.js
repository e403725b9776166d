// Gives real apps seeded inputs through Errand, and compares their stored state. docs/crawl.md has the method.
import '../../scripts/setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { root, writeIfChanged } from '../../scripts/setup/files.js'
import { exitWithError, say } from '../../scripts/setup/output.js'
import { prepareCheckout } from '../../scripts/setup/prepare.js'
import { requireProgram } from '../apps/support/install.js'
import { closeStages } from '../apps/support/stage.js'
import { runtimeRecord } from '../bench/machine.js'
import { runAgainUnder, virtualDisplay } from '../support/run-again.js'
import { readOptions, USAGE } from './options.js'
import { findings, hasFault, summarise, summaryTable } from './report.js'

const ISOLATED = 'ERRAND_CRAWL_ISOLATED'

/** The command that gives another a network of its own with only loopback, so that no input can reach anything else. */
function privateNetwork() {
  const asUser = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps']
  const bringUp = ['sh', '-c', '"$0" link set lo up && exec "$@"', requireProgram('ip')]
  return [requireProgram('unshare'), '--net', ...asUser, ...bringUp, 'env', `${ISOLATED}=1`]
}

/** @param {import('./options.js').Options} options */
async function crawlAll(options) {
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { crawl } = await import('./crawl.js')
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void closeStages().then(() => process.exit(1)))
  const { seed, cards, output } = options
  const apps = []
  for (const app of options.apps) {
    const record = await crawl(app, options)
    apps.push({ summary: summarise([record]), ...record })
    say(findings(record, cards))
    writeIfChanged(output, JSON.stringify({ seed, cards, summary: summarise(apps), apps }, undefined, 1))
  }
  console.log(`\n${summaryTable(apps, cards)}\n\nEvery input, card and request is in ${output}`)
  if (apps.some(hasFault)) process.exitCode = 1
}

async function main() {
  const options = readOptions(process.argv.slice(2))
  if (options.help) return console.log(USAGE)
  if (process.env[ISOLATED]) return crawlAll(options)
  const wrapper = [...privateNetwork(), ...virtualDisplay()]
  if (![path.join(root, 'out'), runtimeRecord].every((needed) => fs.existsSync(needed))) await prepareCheckout()
  for (const app of options.apps) await app.install()
  await runAgainUnder(wrapper)
}

await main().catch(exitWithError)
