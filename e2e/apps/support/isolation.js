import fs from 'node:fs'
import path from 'node:path'
import { root } from '../../../scripts/setup/files.js'
import { prepareCheckout } from '../../../scripts/setup/prepare.js'
import { runtimeRecord } from '../../bench/machine.js'
import { runAgainUnder, virtualDisplay } from '../../support/run-again.js'
import { requireProgram } from './install.js'
import { closeStages } from './stage.js'

const ISOLATED = 'ERRAND_APPS_ISOLATED'

/** The command that gives another a network of its own with only loopback, so that no input can reach anything else. */
function privateNetwork() {
  const asUser = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps']
  const bringUp = ['sh', '-c', '"$0" link set lo up && exec "$@"', requireProgram('ip')]
  return [requireProgram('unshare'), '--net', ...asUser, ...bringUp, 'env', `${ISOLATED}=1`]
}

/**
 * Installs the apps, then starts this script again with a private network and a display, and does the work there.
 * @param {import('./app.js').App[]} apps
 * @param {() => Promise<void>} work
 */
export async function runIsolated(apps, work) {
  if (process.env[ISOLATED]) {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void closeStages().then(() => process.exit(1)))
    return work()
  }
  const wrapper = [...privateNetwork(), ...virtualDisplay()]
  if (![path.join(root, 'out'), runtimeRecord].every((needed) => fs.existsSync(needed))) await prepareCheckout()
  for (const app of apps) await app.install()
  await runAgainUnder(wrapper)
}
