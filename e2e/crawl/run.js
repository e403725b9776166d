// Gives real apps seeded inputs through Errand, and compares their stored state. docs/crawl.md has the method.
import '../../scripts/setup/check-node.js'
import { writeIfChanged } from '../../scripts/setup/files.js'
import { exitWithError, say } from '../../scripts/setup/output.js'
import { runIsolated } from '../apps/support/isolation.js'
import { readOptions, USAGE } from './options.js'
import { findings, hasFault, summarise, summaryTable } from './report.js'

/** @param {import('./options.js').Options} options */
async function crawlAll(options) {
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { crawl } = await import('./crawl.js')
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
  await runIsolated(options.apps, () => crawlAll(options))
}

await main().catch(exitWithError)
