// The guard holds an agent's messages, and leaves the user's own alone, even on the same site.
import { setTimeout as sleep } from 'node:timers/promises'
import type { WindowState } from '../../src/shared/bridge.ts'
import type { Site } from '../support/site.ts'
import { changesAt, click, expect, open, test, type App } from './fixtures.ts'

const icon = (script: string) => `<button id="go" onclick="${script}">◆</button>`

async function usersTab(app: App, address: string) {
  await app.command('openAddress', { address })
  const tab = await app.tab(new URL(address).pathname)
  await tab.locator('#out').waitFor({ state: 'attached' })
  return tab
}

/** Gives the script with which a page sends all its requests through a service worker. */
function passThrough(site: Site): string {
  const worker = `onactivate = (event) => event.waitUntil(clients.claim())
    onfetch = (event) => event.request.method === 'GET' || event.respondWith(fetch(event.request))`
  site.route('/worker.js', (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(worker))
  return `<script>navigator.serviceWorker.register('/worker.js'); navigator.serviceWorker.oncontrollerchange = () => show('Ready')</script>`
}

test("what a task forbade a page to do by itself, the user's own page may do", async ({ app, scene, site }) => {
  const host = 'mail.localhost'
  const url = scene.page(`<script>send('/mail/7/read')</script>`, { host })
  await scene.task(`Open ${url}. Don't mark anything as read.`, [open(url), ['wait', { text: 'Ended' }]])
  expect(changesAt(site)).toEqual([])
  await usersTab(
    app,
    scene.page(`<script>setTimeout(() => send('/mail/7/read'), 1700)</script>`, { host, path: '/mine' }),
  )
  await expect.poll(() => changesAt(site)).toEqual(['/mail/7/read'])
})

test("a service worker passes on the user's late save while an agent is on the site", async ({ app, scene, site }) => {
  const host = 'passing.localhost'
  const tab = await usersTab(app, scene.page(passThrough(site), { host, path: '/writing' }))
  await expect(tab.locator('#out')).toHaveText('Ready')
  await scene.agent([open(scene.page(icon("show('Open')"), { host })), click()])
  await sleep(1500)
  await tab.evaluate(`send('/notes/save')`)
  expect([scene.questions(), changesAt(site)]).toEqual([[], ['/notes/save']])
})

test("the user's typing does not vouch for what an agent sends through their service worker", async ({
  app,
  scene,
  site,
}) => {
  const host = 'typing.localhost'
  const tab = await usersTab(app, scene.page(passThrough(site), { host, path: '/typing' }))
  await expect(tab.locator('#out')).toHaveText('Ready')
  await scene.act(open(scene.page(icon("send('/mail/7', '', 'DELETE')"), { host })))
  const typing = setInterval(() => void tab.keyboard.press('a'), 200)
  await tab.keyboard.press('a')
  await scene.act(click()).finally(() => clearInterval(typing))
  expect([scene.questions(), changesAt(site)]).toEqual([['delete'], []])
})

test('a lent tab loads more when the user scrolls it after the task, and a refusal still holds', async ({
  app,
  scene,
  site,
}) => {
  const html = `${icon("send('/zap')")}<p style="height: 300vh"></p><script>onwheel = () => { onwheel = null; send('/zap').then(() => send('/feed')) }</script>`
  const tab = await usersTab(app, scene.page(html, { host: 'feed.localhost', path: '/feed-page' }))
  const { spaces } = await app.command<WindowState>('getState')
  await scene.windowTask({ text: 'Look at this page', tabId: spaces[0]!.activeTabId }, [click()])
  await sleep(1600)
  await tab.mouse.move(50, 50)
  await tab.mouse.wheel(0, 200)
  await expect.poll(() => changesAt(site)).toEqual(['/feed'])
})

test("a shared worker's message is the agent's while its command is unsent, whoever acted last", async ({
  app,
  scene,
  site,
}) => {
  const host = 'sharing.localhost'
  const worker = `const queue = []
    onconnect = ({ ports: [port] }) => { port.onmessage = ({ data }) => data ? queue.push(data) : queue.splice(0).forEach((path) => fetch(path, { method: 'POST', body: 'id=7' })) }`
  site.route('/shared.js', (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(worker))
  const html = (script: string) => `${icon(script)}<script>const { port } = new SharedWorker('/shared.js')</script>`
  const tab = await usersTab(app, scene.page(html(''), { host, path: '/sharing' }))
  const flush = async (path = '') => {
    await tab.keyboard.press('a')
    await tab.evaluate(`port.postMessage('${path}'); port.postMessage('')`)
  }
  await scene.act(open(scene.page(html("port.postMessage('/agents'); show('Queued')"), { host })))
  await sleep(1600)
  await flush('/users')
  await expect.poll(() => changesAt(site)).toEqual(['/users'])

  await scene.act(click())
  await sleep(1600)
  await flush()
  await expect.poll(scene.questions).toEqual(['submit'])
  await flush('/agents')
  await expect(app.button('Change held back')).toBeVisible()
  expect(changesAt(site)).toEqual(['/users'])
})
