// Measures the import of a large Chromium profile. It needs a build and a display, such as `xvfb-run -a`.
import { createCipheriv, createHash, pbkdf2Sync } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import Sqlite from 'better-sqlite3'
import { times } from './features/inputs.js'
import { madeUpPages } from './features/stores.js'
import { load } from './load.js'
import { number, table } from './report.js'

const [SITES, COOKIES, BOOKMARKS, PAGES] = [500, 5000, 20_000, 100_000]
const ROUNDS = Number(process.argv[2] ?? 3)

const { createInstance } = await load('e2e/support/errand.ts')
const { liveInChromium } = await load('e2e/support/other-browsers/chromium.ts')
const { startSite } = await load('e2e/support/site.ts')
const { openWindow } = await load('e2e/support/window.ts')

const chromiumTime = (ms) => BigInt(ms + 11_644_473_600_000) * 1000n

/** Adds copies of a table's first row, each with some columns changed. */
function multiply(file, tableName, changes) {
  const database = new Sqlite(file).defaultSafeIntegers()
  const first = database.prepare(`SELECT * FROM ${tableName}`).get()
  const insert = database.prepare(
    `INSERT INTO ${tableName} VALUES (${Object.keys(first)
      .map((name) => `@${name}`)
      .join()})`,
  )
  database.transaction(() => changes.forEach((change) => insert.run({ ...first, ...change })))()
  database.close()
}

function enlarge(profile) {
  const key = pbkdf2Sync('peanuts', 'saltysalt', 1, 16, 'sha1')
  function cookie(index) {
    const host = `.site${index % SITES}.test`
    const cipher = createCipheriv('aes-128-cbc', key, ' '.repeat(16))
    const plain = Buffer.concat([createHash('sha256').update(host).digest(), Buffer.alloc(80, 'x')])
    const sealed = Buffer.concat([Buffer.from('v10'), cipher.update(plain), cipher.final()])
    return { host_key: host, name: `cookie${index}`, encrypted_value: sealed }
  }
  multiply(path.join(profile, 'Cookies'), 'cookies', times(COOKIES, cookie))

  const { pages } = madeUpPages(PAGES)
  const history = path.join(profile, 'History')
  multiply(
    history,
    'urls',
    pages.map(({ url, title }, index) => ({ id: index + 100, url, title })),
  )
  multiply(
    history,
    'visits',
    pages.map(({ at }, index) => ({ id: index + 100, url: index + 100, visit_time: chromiumTime(at) })),
  )

  const bookmarks = JSON.parse(fs.readFileSync(path.join(profile, 'Bookmarks'), 'utf8'))
  const links = pages.slice(0, BOOKMARKS).map(({ url, title }) => ({ type: 'url', name: title, url }))
  bookmarks.roots.other.children = times(BOOKMARKS / 100, (index) => ({
    type: 'folder',
    name: `Folder ${index}`,
    children: links.slice(index * 100, index * 100 + 100),
  }))
  fs.writeFileSync(path.join(profile, 'Bookmarks'), JSON.stringify(bookmarks))
}

/** Runs in the main process and in the window. Gives the longest gap between two turns since the last call. */
function longestStall() {
  const longest = globalThis.stall ?? 0
  let last = performance.now()
  globalThis.stall = 0
  globalThis.stallTimer ??= setInterval(() => {
    globalThis.stall = Math.max(globalThis.stall, performance.now() - last)
    last = performance.now()
  }, 4)
  return longest
}

async function importAll(win) {
  const stalls = () => Promise.all([win.app.evaluate(longestStall), win.ui.evaluate(longestStall)])
  const status = win.ui.getByRole('dialog').getByRole('status')
  await stalls()
  const startedAt = performance.now()
  await win.button('Import from your browser').click()
  await win.button('Tick all').click()
  const listed = performance.now() - startedAt
  await win.button('Import').click()
  await win.button('Write a task').click({ trial: true, timeout: 300_000 })
  const signedIn = performance.now() - startedAt
  await status.getByText('Finished').waitFor({ timeout: 300_000 })
  const figures = [listed, signedIn, performance.now() - startedAt, ...(await stalls())]
  console.error((await win.ui.getByRole('list', { name: 'Imported' }).innerText()).replace(/\n+/g, '; '))
  await win.button('Done').click()
  return figures.map((ms) => number(ms, 0))
}

const site = await startSite()
const signIn = site.route('/', (_, response) =>
  response
    .writeHead(200, { 'set-cookie': 'id=ada; Max-Age=86400', 'content-type': 'text/html' })
    .end('<title>Home</title>'),
)
const rows = []
for (let round = 1; round <= ROUNDS; round++) {
  const errand = createInstance({}, 'data')
  const life = { visits: [signIn], bookmarks: [], logins: [] }
  enlarge(await liveInChromium(errand.env, life, 'basic'))
  const win = await openWindow(errand)
  try {
    await win.button('Import from your browser').waitFor()
    rows.push([`Import ${round}`, ...(await importAll(win))], [`Repeat ${round}`, ...(await importAll(win))])
    const cookies = await win.app.evaluate(({ session }) => session.fromPartition('persist:default').cookies.get({}))
    if (cookies.length !== COOKIES + 1) throw new Error(`${cookies.length} cookies arrived.`)
  } finally {
    await win.app.close()
    await errand.dispose()
  }
}
site.close()
console.log(
  table('Moving in (ms)', ['', 'Sites listed', 'Signed in', 'Finished', 'Stall, main', 'Stall, window'], rows),
)
