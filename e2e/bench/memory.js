import fs from 'node:fs'
import { readText } from '../../scripts/setup/files.js'

/**
 * @param {number} pid
 * @returns {number[]}
 */
export function withDescendants(pid) {
  const threads = fs.existsSync(`/proc/${pid}`) ? fs.readdirSync(`/proc/${pid}/task`) : []
  const children = threads.flatMap((thread) => readText(`/proc/${pid}/task/${thread}/children`)?.match(/\d+/g) ?? [])
  return [pid, ...children.map(Number).flatMap(withDescendants)]
}

/**
 * The proportional set size of a process and all that it started.
 * @param {number} pid
 */
export function megabytesOf(pid) {
  const kilobytes = (each) => Number(/^Pss:\s+(\d+)/m.exec(readText(`/proc/${each}/smaps_rollup`) ?? '')?.[1] ?? 0)
  return withDescendants(pid).reduce((sum, each) => sum + kilobytes(each), 0) / 1024
}
