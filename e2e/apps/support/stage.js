import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { remove } from '../../../scripts/setup/files.js'

/**
 * @typedef {object} Stage What one run of an app is given. Nothing in it is shared with another run.
 * @property {number} seed
 * @property {(label: string, least: number, most: number) => number} draw A whole number that the seed and label fix.
 * @property {string} folder
 * @property {(close: () => unknown) => void} onClose
 * @property {() => Promise<void>} close Ends all that was started on the stage, and removes its folder.
 * @property {string} [publicUrl] Where the browser reaches the app, if that is through a recorder.
 */

/** @type {Set<() => Promise<void>>} */
const open = new Set()

/**
 * @param {number} seed
 * @returns {Stage['draw']}
 */
export function drawing(seed) {
  return (label, least, most) =>
    least + (createHash('sha256').update(`${seed} ${label}`).digest().readUInt32BE() % (most - least + 1))
}

/**
 * @param {number} seed
 * @returns {Stage}
 */
export function openStage(seed) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'errand-stage-'))
  const closers = [() => remove(folder)]
  const close = async () => {
    open.delete(close)
    while (closers.length > 0) await closers.pop()()
  }
  open.add(close)
  return { seed, draw: drawing(seed), folder, onClose: (closer) => closers.push(closer), close }
}

export function closeStages() {
  return Promise.allSettled([...open].map((close) => close()))
}
