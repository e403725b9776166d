// Measures how many tasks Errand's own agent completes. docs/evaluation.md has the method.
import '../../scripts/setup/check-node.js'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { root } from '../../scripts/setup/files.js'
import { exitWithError, SetupError } from '../../scripts/setup/output.js'
import { prepareCheckout } from '../../scripts/setup/prepare.js'
import { findOnPath } from '../../scripts/setup/run.js'
import { runtimeRecord } from '../bench/machine.js'
import { readOptions, USAGE } from './options.js'

async function againOnVirtualDisplay() {
  if (!findOnPath('xvfb-run')) throw new SetupError('There is no display. Install the xvfb package.')
  const child = spawn('xvfb-run', ['-a', '-s', '-screen 0 1920x1080x24', ...process.argv], {
    stdio: 'inherit',
    detached: true,
  })
  // xvfb-run passes no signal on, so its whole group gets it.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.kill(-Number(child.pid), signal))
  process.exitCode = (await once(child, 'exit'))[0] ?? 1
}

async function main() {
  const options = readOptions(process.argv.slice(2))
  if (options.help) return console.log(USAGE)
  if (process.platform === 'linux' && !process.env.DISPLAY) return againOnVirtualDisplay()
  if (![path.join(root, 'out'), runtimeRecord].every((needed) => fs.existsSync(needed))) await prepareCheckout()
  for (const fetch of new Set(options.cases.flatMap(({ needs }) => needs))) await fetch()
  // Imported late, because a fresh checkout has no dependencies until it is prepared.
  const { evaluate } = await import('./evaluate.js')
  await evaluate(options)
}

await main().catch(exitWithError)
