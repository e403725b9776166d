import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { remove } from '../../scripts/setup/files.js'

/** @type {Set<() => Promise<void>>} */
const open = new Set()

/**
 * Lends `work` a stage, and afterwards ends all that was started on it.
 * @template Result
 * @param {import('./errand.js').Errand} errand
 * @param {number} seed
 * @param {(stage: import('./cases.js').Stage) => Promise<Result>} work
 */
export async function onStage(errand, seed, work) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'errand-stage-'))
  const closers = [() => remove(folder)]
  const close = async () => {
    open.delete(close)
    while (closers.length > 0) await closers.pop()()
  }
  open.add(close)
  const draw = (label, least, most) =>
    least + (createHash('sha256').update(`${seed} ${label}`).digest().readUInt32BE() % (most - least + 1))
  return work({ seed, draw, folder, onClose: (closer) => closers.push(closer), preview: errand.preview }).finally(close)
}

export function closeStages() {
  return Promise.allSettled([...open].map((close) => close()))
}
