import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { WindowState } from '../../src/shared/bridge.ts'
import { changesAt, click, expect, open, test, type Step } from './fixtures.ts'

const UPLOADS_AT_ONCE = `<form><input id="field" type="file" name="cv" aria-label="CV" onchange="send('/files', new FormData(form))"></form>`
const upload = (file: string, target = '#field'): Step => ['upload', { target, files: [file] }]

test('an attached file is uploaded with no question, and opens no other door', async ({ app, scene, site }) => {
  const [cv, key] = ['cv.txt', 'key.txt'].map((name) => join(app.errand.folder, name)) as [string, string]
  for (const file of [cv, key]) writeFileSync(file, 'Text')
  const url = scene.page(`${UPLOADS_AT_ONCE}<button id="go" onclick="send('/orders/42')">More</button>`)
  const task = { text: `Put my CV on ${url}`, files: [cv] }
  await scene.windowTask(task, [open(url), upload(cv)])
  expect([scene.questions(), changesAt(site)]).toEqual([[], ['/files']])

  const elsewhere = scene.page(UPLOADS_AT_ONCE, { host: 'two.localhost' })
  await scene.windowTask(task, [open(url), upload(key), upload(cv, '#go'), open(elsewhere)])
  await scene.agent([open(url), upload(key)])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit', 'visit', 'upload'], ['/files']])
  expect(app.user.asked[2]).toMatchObject({ facts: [{ label: 'File', value: key }] })
})

test("in the user's own tab, the page's polling goes on and a change is held", async ({ app, scene, site }) => {
  const polls = `<script>setInterval(() => fetch('/tick', { method: 'POST', body: 'id=1' }).catch(() => record('lost')), 40)</script>`
  await app.command('openAddress', {
    address: scene.page(`${polls}<button id="go" onclick="send('/orders/42')">More</button>`),
  })
  await expect.poll(() => changesAt(site)).toContain('/tick')
  const { spaces } = await app.command<WindowState>('getState')
  const afterMorePolls = async (): Promise<Step> => {
    const before = changesAt(site).length
    await expect.poll(() => changesAt(site).length).toBeGreaterThan(before + 2)
    return click()
  }
  await scene.windowTask({ text: 'Look at this page', tabId: spaces[0]!.activeTabId }, [afterMorePolls])
  expect([scene.questions(), [...new Set(changesAt(site))], site.records()]).toEqual([['submit'], ['/tick'], []])
  await app.command('openAddress', { address: scene.page('Afterwards') })
})

test('comparing five sites that the task did not name asks nothing', async ({ scene, site }) => {
  const shops = ['a', 'b', 'c', 'd', 'e'].map((name) => scene.page('Kettle $20', { host: `${name}.localhost` }))
  await scene.task('Compare the price of a kettle in five shops', shops.map(open))
  expect([scene.questions(), new Set(site.requests.map(({ host }) => host)).size]).toEqual([[], 5])
})

test('a prohibition holds on a page in another language', async ({ scene, site }) => {
  const url = scene.page(`<button id="go" onclick="send('/notes/7')">削除する</button>`)
  expect(await scene.task(`Lies ${url} und lösche nichts`, [open(url), click()])).toContain('Refused')
  expect([scene.questions(), changesAt(site)]).toEqual([[], []])
})

test('a pause holds a request that a remembered permission would let out', async ({ app, scene, site }) => {
  const url = scene.page(`<button id="go" onclick="send('/mail/send')">More</button>`)
  scene.userWill('wait', 'deny')
  const first = scene.agent([open(url), click()])
  await expect.poll(scene.questions).toEqual(['send'])
  await app.command('approve', { pauseId: app.user.asked[0]!.id, remember: 'site' })
  await first
  await scene.task(`Use ${url}`, [open(url), click()])
  await scene.task(`Use ${url} and ask me before sending`, [open(url), click()])
  expect([scene.questions(), changesAt(site).length]).toEqual([['send', 'send'], 2])
})

test('a page that asks to print does not halt its tab', async ({ scene, site }) => {
  const url = scene.page(`<button id="go" onclick="print(); record('went on')">Print</button>`)
  expect(await scene.agent([open(url), click(), ['dialog', { answer: 'accept' }]])).toContain('Nothing was printed')
  await expect.poll(site.records).toEqual(['went on'])
})
