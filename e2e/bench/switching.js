// Measures switching between tabs and between Spaces. It needs a build and a display, such as `xvfb-run -a`.
import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { root } from '../../scripts/setup/files.js'
import { load } from './load.js'
import { describeMachine } from './machine.js'
import { median } from './samples.js'

const SPACES = 3
const TABS_PER_SPACE = 5
const ROUNDS = 30
const ARTICLE = `<p>${'A line of an ordinary article, <a href="#">with a link</a>. '.repeat(8)}</p>`.repeat(100)

const { createInstance } = await load('e2e/support/errand.ts')
const { startSite } = await load('e2e/support/site.ts')
const { ELECTRON } = await load('e2e/support/window.ts')

const machine = await describeMachine()
const [errand, site] = [createInstance(), await startSite()]
try {
  const urls = Array.from({ length: SPACES * TABS_PER_SPACE }, (_, index) =>
    site.page(`<title>${index}</title>${ARTICLE}`),
  )
  const env = { ...errand.env, SWITCHING_PLAN: JSON.stringify({ urls, tabsPerSpace: TABS_PER_SPACE, rounds: ROUNDS }) }
  const probe = ['-r', path.join(import.meta.dirname, 'switching-probe.cjs')]
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const { stdout, stderr } = await promisify(execFile)(ELECTRON, [...sandbox, ...probe, root], {
    env,
    timeout: 180_000,
  })
  const times = /^times (.*)$/m.exec(stdout)?.[1]
  if (!times) throw new Error(`Errand reported no times.\n${stdout}${stderr}`)
  console.log(`${machine.Machine}, load ${machine['Load at the start']}, Errand ${machine.Errand}`)
  for (const [name, values] of Object.entries(JSON.parse(times))) {
    const [middle, slowest] = [median(values), Math.max(...values)].map(Math.round)
    console.log(
      `Switching ${name}: median ${middle} ms, slowest ${slowest} ms of ${values.length} (target: under 50 ms)`,
    )
  }
} finally {
  site.close()
  await errand.dispose()
}
