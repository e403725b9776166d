// Measures the idle window with one tab: `xvfb-run -a node e2e/bench/idle.js`, after a build. Linux only.
import { setTimeout as sleep } from 'node:timers/promises'
import { readText } from '../../scripts/setup/files.js'
import { load } from './load.js'
import { megabytesOf, withDescendants } from './memory.js'

const SETTLE_MS = 15_000
const IDLE_SECONDS = 20

const { createInstance } = await load('e2e/support/errand.ts')
const { openWindow } = await load('e2e/support/window.ts')

/** In hundredths of a second, over a process and all that it started. */
function ticksOf(pid) {
  const fields = (each) => readText(`/proc/${each}/stat`)?.split(') ')[1].split(' ') ?? []
  return withDescendants(pid).reduce(
    (sum, each) => sum + Number(fields(each)[11] ?? 0) + Number(fields(each)[12] ?? 0),
    0,
  )
}

const errand = createInstance()
try {
  // The tab is opened in one run and restored in the next, which has no debugger attached.
  const win = await openWindow(errand)
  await win.button('Skip for now').click()
  await win.browseTo(`${win.practiceUrl}/shop`)
  await win.tab('/shop')
  await win.app.close()

  await errand.serve([])
  const { pid } = await errand.status()
  await sleep(SETTLE_MS)
  const before = ticksOf(pid)
  await sleep(IDLE_SECONDS * 1000)
  const share = (ticksOf(pid) - before) / IDLE_SECONDS
  console.log(
    `${Math.round(megabytesOf(pid))} MB in ${withDescendants(pid).length} processes, ${share.toFixed(2)}% of a core`,
  )
} finally {
  await errand.dispose()
}
