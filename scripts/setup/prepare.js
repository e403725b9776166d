import { ensureDependencies } from './dependencies.js'
import { remove, scratch } from './files.js'
import { ensureFreshBuild } from './fresh-build.js'
import { withLock } from './lock.js'
import { ensureRuntime, recordRuntime } from './runtime.js'

/**
 * Makes the checkout ready to run, doing only what is missing.
 * @param {{ forTests?: boolean }} [options]
 */
export function prepareCheckout({ forTests = false } = {}) {
  return withLock(async () => {
    // Whatever is here was left by an interrupted run.
    await remove(scratch)
    await ensureDependencies()
    const electron = await ensureRuntime(forTests)
    await ensureFreshBuild()
    recordRuntime(electron)
  })
}
