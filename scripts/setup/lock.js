// Each process that wants the lock writes a claim named after its pid, then looks for other claims,
// and withdraws if it finds one. No file is shared, so a dead process's claim can be removed without a race.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { cache } from './files.js'
import { say, SetupError } from './output.js'

const claims = path.join(cache, 'lock')
const RENEW_EVERY_MS = 5_000
/** A pid can be reused, so a claim also ends when nobody renews it. */
const EXPIRE_AFTER_MS = 60_000

/** @type {Set<number>} */
const ownPids = new Set()

/** @param {number} pid */
const claimFile = (pid) => path.join(claims, String(pid))

/** @param {number} pid */
function claim(pid) {
  fs.writeFileSync(claimFile(pid), new Date().toISOString())
  ownPids.add(pid)
}

/** @param {number} pid */
function withdraw(pid) {
  fs.rmSync(claimFile(pid), { force: true })
  ownPids.delete(pid)
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return error.code === 'EPERM'
  }
}

function findRival() {
  for (const pid of fs.readdirSync(claims).map(Number)) {
    if (!pid || pid === process.pid) continue
    const stats = fs.statSync(claimFile(pid), { throwIfNoEntry: false })
    if (!stats) continue
    if (isRunning(pid) && Date.now() - stats.mtimeMs < EXPIRE_AFTER_MS) return pid
    withdraw(pid)
  }
  return undefined
}

async function acquire() {
  fs.mkdirSync(claims, { recursive: true })
  for (let attempt = 1; ; attempt++) {
    claim(process.pid)
    const rival = findRival()
    if (!rival) return
    withdraw(process.pid)
    if (attempt === 20) say(`Waiting for another set-up of this checkout (process ${rival})…`)
    await sleep(20 + Math.random() * 100)
  }
}

/**
 * Runs `work` while no other set-up of this checkout runs.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function withLock(work) {
  await acquire().catch((error) => {
    throw new SetupError(`Set-up needs to write to ${cache}: ${error.message}`)
  })
  const renewal = setInterval(() => ownPids.forEach(claim), RENEW_EVERY_MS)
  try {
    return await work()
  } finally {
    clearInterval(renewal)
    withdraw(process.pid)
  }
}

/**
 * Lets a child hold the lock too, since it goes on writing if this process is killed.
 * @param {import('node:child_process').ChildProcess} child
 */
export function shareLockWith(child) {
  const { pid } = child
  if (!pid || !ownPids.has(process.pid)) return
  claim(pid)
  child.once('exit', () => withdraw(pid))
}
