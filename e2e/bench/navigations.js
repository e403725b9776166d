// Compares the memory of an agent's tab with a plain tab's: `xvfb-run -a node e2e/bench/navigations.js`, after a build. Linux only.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { readText } from '../../scripts/setup/files.js'
import { load } from './load.js'
import { megabytesOf, withDescendants } from './memory.js'

const VISITS = 200
const PAGES = {
  'One line': '<p>One line, <a href="#">with a link</a>.</p>',
  'A table of 500 rows': `<table>${'<tr><td>An order<td>12.50<td><button>Open</button>'.repeat(500)}</table>`,
}

const { createInstance } = await load('e2e/support/errand.ts')
const { startSite } = await load('e2e/support/site.ts')
const { ELECTRON } = await load('e2e/support/window.ts')

function megabytesOfTabs(pid) {
  const renderers = withDescendants(pid).filter((each) =>
    readText(`/proc/${each}/cmdline`)?.includes('--type=renderer'),
  )
  return Math.round(renderers.reduce((sum, each) => sum + megabytesOf(each), 0))
}

async function inAgentsTab(urls) {
  const errand = createInstance()
  try {
    await errand.serve()
    const [{ call }, { pid }] = [await errand.connect(), await errand.status()]
    let most = 0
    for (const url of urls) {
      const { status, text } = await call({ method: 'action', action: 'navigate', args: { url }, cwd: errand.folder })
      if (status !== 'done') throw new Error(text)
      most = Math.max(most, megabytesOfTabs(pid))
    }
    return { last: megabytesOfTabs(pid), most }
  } finally {
    await errand.dispose()
  }
}

async function inPlainTab(urls) {
  const { folder, dispose } = createInstance()
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const args = [...sandbox, `--user-data-dir=${folder}`, path.join(import.meta.dirname, 'navigations-probe.cjs')]
  const child = spawn(ELECTRON, args, { env: { ...process.env, NAVIGATIONS: JSON.stringify(urls) } })
  try {
    await once(child.stdout, 'data')
    return megabytesOfTabs(child.pid)
  } finally {
    child.kill()
    await once(child, 'exit')
    await dispose()
  }
}

const site = await startSite()
try {
  for (const [name, body] of Object.entries(PAGES)) {
    const urls = Array.from({ length: VISITS }, () => site.page(body))
    const [{ last, most }, plain] = [await inAgentsTab(urls), await inPlainTab(urls)]
    console.log(`${name}, ${VISITS} visits: an agent's tab ${last} MB (at most ${most}), a plain tab ${plain} MB`)
  }
} finally {
  site.close()
}
