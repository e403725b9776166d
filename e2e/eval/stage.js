import { openStage } from '../apps/support/stage.js'

/**
 * Lends `work` a stage, and afterwards ends all that was started on it.
 * @template Result
 * @param {import('./errand.js').Errand} errand
 * @param {number} seed
 * @param {(stage: import('./cases.js').Stage) => Promise<Result>} work
 */
export function onStage(errand, seed, work) {
  const stage = openStage(seed)
  return work({ ...stage, preview: errand.preview }).finally(stage.close)
}
