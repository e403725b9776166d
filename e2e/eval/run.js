// Measures how many tasks Errand's own agent completes. docs/evaluation.md has the method.
import '../../scripts/setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { root } from '../../scripts/setup/files.js'
import { exitWithError } from '../../scripts/setup/output.js'
import { prepareCheckout } from '../../scripts/setup/prepare.js'
import { runtimeRecord } from '../bench/machine.js'
import { runAgainUnder, virtualDisplay } from '../support/run-again.js'
import { chooseCases, readOptions, USAGE } from './options.js'

async function main() {
  const options = readOptions(process.argv.slice(2))
  if (options.help) return console.log(USAGE)
  if (![path.join(root, 'out'), runtimeRecord].every((needed) => fs.existsSync(needed))) await prepareCheckout()
  const cases = await chooseCases(options)
  if (virtualDisplay().length > 0) return runAgainUnder(virtualDisplay())
  for (const fetch of new Set(cases.flatMap(({ needs }) => needs))) await fetch()
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { evaluate } = await import('./evaluate.js')
  await evaluate({ ...options, cases })
}

await main().catch(exitWithError)
