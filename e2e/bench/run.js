// Measures Errand beside its peers. docs/benchmarks.md has the method.
import '../../scripts/setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { root, writeIfChanged } from '../../scripts/setup/files.js'
import { exitWithError, say, SetupError } from '../../scripts/setup/output.js'
import { prepareCheckout } from '../../scripts/setup/prepare.js'
import { ensureCorpus } from './fetch/corpus.js'
import { ensurePeers } from './fetch/peers.js'
import { describeMachine, runtimeRecord } from './machine.js'
import { readOptions, USAGE } from './options.js'
import { benchCache } from './paths.js'
import { table, targetsTable } from './report.js'

async function prepare() {
  if (process.platform !== 'linux') throw new SetupError('The benchmark runs on Debian 12, whose packages it reads.')
  if (![path.join(root, 'out'), runtimeRecord].every((needed) => fs.existsSync(needed))) await prepareCheckout()
  await ensurePeers()
  await ensureCorpus()
}

/** @param {ReturnType<typeof readOptions>} options */
async function measure({ measures, tools, pages, repeats }) {
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { closeTools, FORMS } = await import('./tools/tools.js')
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => closeTools().finally(() => process.exit(1)))
  const forms = FORMS.filter(({ tool }) => tools.includes(tool))
  const results = {}
  for (const name of measures) {
    say(`Measuring ${name}`)
    const startedAt = performance.now()
    const { [name]: run } = await import(`./measures/${name}.js`)
    try {
      results[name] = await run({ forms, pages, repeats })
      for (const text of results[name].tables) console.log(`${text}\n`)
    } catch (error) {
      say(`Measuring ${name} failed: ${error.stack}`)
      process.exitCode = 1
    }
    await closeTools()
    say(`Measuring ${name} took ${Math.round((performance.now() - startedAt) / 1000)} s`)
  }
  return results
}

async function main() {
  const options = readOptions(process.argv.slice(2))
  if (options.help) return console.log(USAGE)
  await prepare()
  const machine = await describeMachine()
  console.log(`${table('Machine and versions', ['', ''], Object.entries(machine))}\n`)
  const results = await measure(options)
  const targets = Object.values(results).flatMap((result) => result.targets)
  console.log(targetsTable(targets))

  const file = path.join(benchCache, `results-${machine.Date.replaceAll(':', '-')}.json`)
  const data = Object.fromEntries(Object.entries(results).map(([name, result]) => [name, result.data]))
  writeIfChanged(file, JSON.stringify({ machine, options, targets, ...data }, null, 1))
  say(`Saved every sample in ${path.relative(root, file)}`)
}

await main().catch(exitWithError)
