import { ensureDependencies, ensureElectronInstaller } from './dependencies.js'
import { isCheckout, remove, scratch } from './files.js'
import { ensureFreshBuild } from './fresh-build.js'
import { withLock } from './lock.js'
import { ensureRuntime, recordRuntime } from './runtime.js'

/**
 * Makes a checkout, or an installed package, ready to run, doing only what is missing.
 * @param {{ forTests?: boolean }} [options]
 */
export function prepareCheckout({ forTests = false } = {}) {
  return withLock(async () => {
    // Whatever is here was left by an interrupted run.
    await remove(scratch)
    await (isCheckout ? ensureDependencies() : ensureElectronInstaller())
    const electron = await ensureRuntime(forTests)
    if (isCheckout) await ensureFreshBuild()
    recordRuntime(electron)
  })
}
