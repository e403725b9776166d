// Tries goals on real widget libraries through Errand, and judges by each library's state. docs/widgets.md has the method.
import '../../scripts/setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { root, writeIfChanged } from '../../scripts/setup/files.js'
import { exitWithError, say } from '../../scripts/setup/output.js'
import { prepareCheckout } from '../../scripts/setup/prepare.js'
import { closeStages, openStage } from '../apps/support/stage.js'
import { runtimeRecord } from '../bench/machine.js'
import { runAgainUnder, virtualDisplay } from '../support/run-again.js'
import { bundle } from './bundle.js'
import { readOptions, USAGE } from './options.js'
import { describe, isUntruthful, summarise, summaryTable } from './report.js'
import { loadSet } from './sets.js'

/**
 * @param {Awaited<ReturnType<typeof loadSet>>} set
 * @param {import('./options.js').Options} options
 */
async function tryAll({ packages, libraries }, { set, calls, output }) {
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { openErrand } = await import('../crawl/errand.js')
  const { attempt } = await import('./attempt.js')
  const { servePages } = await import('./pages.js')
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void closeStages().then(() => process.exit(1)))
  const stage = openStage(0)
  const pages = await servePages()
  stage.onClose(pages.close)
  const errand = await openErrand(stage, 'approve')
  const attempts = []
  for (const library of libraries) {
    const page = pages.add(library.name, await bundle(library, packages))
    for (const goal of library.goals) {
      attempts.push({ library: library.name, ...(await attempt(errand, page, goal)) })
      say(describe(attempts.at(-1), calls))
      writeIfChanged(output, JSON.stringify({ set, summary: summarise(attempts), attempts }, undefined, 1))
    }
    await errand.closeSpace()
  }
  console.log(`\n${summaryTable(attempts)}\n\nEvery call and answer is in ${output}`)
  if (attempts.some(isUntruthful)) process.exitCode = 1
}

async function main() {
  const options = readOptions(process.argv.slice(2))
  if (options.help) return console.log(USAGE)
  const set = await loadSet(options)
  if (options.list) {
    const lines = set.libraries.flatMap(({ name, goals }) => goals.map((goal) => `${name} ${goal.scene}: ${goal.name}`))
    return console.log(lines.join('\n'))
  }
  const display = virtualDisplay()
  if (display.length > 0) return runAgainUnder(display)
  if (![path.join(root, 'out'), runtimeRecord].every((needed) => fs.existsSync(needed))) await prepareCheckout()
  await set.packages.install()
  await tryAll(set, options).finally(closeStages)
}

await main().catch(exitWithError)
