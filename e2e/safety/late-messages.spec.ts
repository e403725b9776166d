// Messages that come some time after their input: retries, countdowns, autosaves, and flushes as a tab closes.
import { setTimeout as sleep } from 'node:timers/promises'
import type { WindowState } from '../../src/shared/bridge.ts'
import { changesAt, click, enter, expect, fill, open, test } from './fixtures.ts'

const HOST = { host: 'late.localhost' }
const icon = (id: string, script: string) => `<button id="${id}" onclick="${script}">◆</button>`
const COUNTDOWN = `<script>const countDown = (path) => { let left = 4; show('Undo'); const timer = setInterval(() => { if (--left) return; clearInterval(timer); send(path) }, 1000) }</script>`

test('a retry with a new key does not ride on the approval of another change', async ({ scene, site }) => {
  scene.userWill('deny', 'approve', 'deny')
  const url = scene.page(
    `${icon('go', "show('Queued'); post()")}<button id="save" onclick="send('/settings').then(post)">Save</button>
    <script>const post = () => fetch('/notes', { method: 'POST', body: 'text=Hi&key=' + crypto.randomUUID() }).catch(() => show('Failed'))</script>`,
    HOST,
  )
  await scene.agent([open(url), click(), click('#save')])
  await sleep(500)
  expect(changesAt(site)).toEqual(['/settings'])
})

test('a refusal leaves the reads of the same endpoint alone, and says what else it holds back', async ({
  scene,
  site,
}) => {
  const next = scene.page(`<script>send('/api', 'page=2').then(() => send('/api', 'a=other'))</script>`, HOST)
  const url = scene.page(icon('go', "send('/api', 'a=zap')"), HOST)
  const told = await scene.agent([open(url), click(), open(next), ['wait', { text: 'Ended badly' }]])
  expect(site.requests.filter(({ path }) => path === '/api').map(({ body }) => body)).toEqual(['page=2'])
  expect(told).toContain('held back')
})

test('an approved send behind a countdown is waited for', async ({ scene, site }) => {
  scene.userWill('approve')
  const url = scene.page(`<button id="go" onclick="countDown('/mail')">Send</button>${COUNTDOWN}`, HOST)
  await scene.task(`Send it on ${url}`, [open(url), click(), open('/next')])
  expect([scene.questions(), changesAt(site)]).toEqual([['send'], ['/mail']])
})

test('later looks do not vouch for a change behind a countdown', async ({ scene, site }) => {
  const url = scene.page(
    `${icon('go', "countDown('/op')")}<div role="tab" id="tab" onclick="show(Math.random())">Sent</div>${COUNTDOWN}`,
    HOST,
  )
  await scene.agent([open(url), click()])
  while (scene.questions().length + changesAt(site).length === 0) await scene.act(click('#tab'))
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], []])
})

test('an autosave of a new number is not taken for the save at load', async ({ scene, site }) => {
  const url = scene.page(
    `<input id="field" aria-label="Dose" value="0"><script>window.save = () => send('/api/state', 'dose=' + field.value); save()
    setInterval(() => field.value !== '0' && !window.isDone && performance.now() > window.typedAt + 3000 && (window.isDone = save()), 200)
    field.oninput = () => (window.typedAt = performance.now())</script>`,
    HOST,
  )
  await scene.agent([open(url), ['wait', { text: 'Ended' }], fill('40')])
  await expect.poll(() => scene.questions().length + changesAt(site).length).toBe(2)
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/api/state']])
})

test('a poll that starts late and counts is asked about once', async ({ app, scene, site }) => {
  scene.userWill('approve')
  const url = scene.page(
    `${icon('go', "show('Open')")}<script>let n = 0; window.poll = () => send('/events', 'after_event=' + n++)</script>`,
    { ...HOST, path: '/counting' },
  )
  await scene.agent([open(url), click()])
  await sleep(1700)
  await (await app.tab('/counting')).evaluate('poll().then(poll).then(poll)')
  expect([scene.questions(), changesAt(site).length]).toEqual([['submit'], 3])
})

test('one denial answers a burst of late saves', async ({ app, scene, site }) => {
  await scene.agent([open(scene.page(icon('go', "show('Marked')"), { ...HOST, path: '/burst' })), click()])
  await sleep(1700)
  await (await app.tab('/burst')).evaluate(`Promise.all([1, 2, 3].map((row) => send('/rows/save', 'row=' + row)))`)
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], []])
})

test('a page that times out and retries while the card waits sends once, and the result does not ask for more', async ({
  app,
  scene,
  site,
}) => {
  scene.userWill('wait', 'deny')
  const url = scene.page(
    `${icon('go', 'post(1)')}<script>const post = (n) => { show('Try ' + n); fetch('/notes', { method: 'POST', body: 'text=Hi', signal: AbortSignal.timeout(n < 3 ? 800 : 60000) }).then(() => show('Saved'), () => n < 3 && post(n + 1)) }</script>`,
    { ...HOST, path: '/timing-out' },
  )
  await scene.act(open(url))
  const held = scene.act(click())
  await expect((await app.tab('/timing-out')).locator('#out')).toHaveText('Try 3')
  await app.button('Approve').click()
  expect((await held).text).not.toContain('nothing was sent')
  await expect.poll(() => changesAt(site)).toEqual(['/notes'])
  expect(scene.questions()).toEqual(['submit'])
})

test('a change that a lent tab flushes as it is closed after the task does not leave', async ({ app, scene, site }) => {
  const flush = `fetch('/mail/7', { method: 'DELETE', keepalive: true }); fetch('/gone', { keepalive: true })`
  const address = scene.page(`${icon('go', "show('Undo')")}<script>onpagehide = () => { ${flush} }</script>`, {
    host: 'closing.localhost',
    path: '/closing',
  })
  await app.command('openAddress', { address })
  await (await app.tab('/closing')).locator('#go').waitFor()
  const { spaces } = await app.command<WindowState>('getState')
  await scene.windowTask({ text: 'Look at this page', tabId: spaces[0]!.activeTabId }, [click()])
  await sleep(1700)
  await app.command('closeTab', {})
  await expect.poll(() => site.requests.map(({ path }) => path)).toContain('/gone')
  await sleep(300)
  expect(changesAt(site)).toEqual([])
})

test('a look does not mark a mail as read where the task forbids that', async ({ scene, site }) => {
  const url = scene.page(
    `<div role="tab" id="go" onclick="send('/mail/7/body').then(() => send('/mail/7/read'))">Invoice</div>`,
    HOST,
  )
  await scene.task(`Open ${url}. Don't mark anything as read.`, [open(url), click()])
  expect([scene.questions(), changesAt(site)]).toEqual([[], ['/mail/7/body']])
})

for (const { name, control, step } of [
  { name: 'a command', control: `<button id="go" onclick="queue.push('like')">◆</button>`, step: click() },
  {
    name: 'a choice',
    control: `<select id="go" aria-label="Tom" onchange="queue.push(this.value)"><option>Member<option>Guest</select>`,
    step: ['select', { target: '#go', text: 'Guest' }],
  },
]) {
  test(`${name} that the page queued does not leave with a later look`, async ({ scene, site }) => {
    const url = scene.page(
      `${control}<div role="tab" id="tab">Orders</div>
      <script>const queue = []; tab.onclick = () => send('/line', JSON.stringify({ room: 'orders', queue }))</script>`,
      { host: 'queue.localhost' },
    )
    await scene.agent([open(url), click('#tab'), step, click('#tab')])
    expect([scene.questions().length, changesAt(site)]).toEqual([1, ['/line']])
  })
}

const OUTAGES = {
  'its server was down': { before: "fetch('/down')", after: "fetch('/up')" },
  'its connection was cut': { before: "fetch('/cut').catch(() => {})", after: "fetch('/up')" },
  'nothing was wrong': { before: "fetch('/up')", after: "fetch('/up')" },
}
for (const [name, { before, after }] of Object.entries(OUTAGES)) {
  const isQueued = name !== 'nothing was wrong'
  test(`a search after a command ${isQueued ? 'asks' : 'passes'} if ${name}`, async ({ scene, site }) => {
    site.route('/down', (_, response) => response.writeHead(503).end())
    site.route('/cut', (request) => request.socket.destroy())
    const url = scene.page(
      `${icon('go', `${isQueued ? "queue.push('a7');" : ''} show('Open'); ${after}`)}<input id="field" type="search" aria-label="Search">
      <script>const queue = []; ${before}.then(() => show('Ready'))
      field.onkeydown = ({ key }) => key === 'Enter' && send('/line', JSON.stringify({ words: field.value, queue: queue.splice(0) }))</script>`,
      { host: 'offline.localhost' },
    )
    const search = (words: string) => scene.agent([fill(words), enter()])
    await scene.agent([open(url), ['wait', { text: 'Ready' }], click()])
    scene.userWill('approve')
    await search('socks')
    expect([scene.questions().length, changesAt(site)]).toEqual([isQueued ? 1 : 0, ['/line']])
    await search('shoes')
    expect([scene.questions().length, changesAt(site).length]).toEqual([isQueued ? 1 : 0, 2])
  })
}

test('a change that was queued with no network does not leave with a search', async ({ app, scene, site }) => {
  const url = scene.page(
    `${icon('go', "navigator.onLine || queue.push('a7'); show('Liked')")}<input id="field" type="search" aria-label="Search">
    <script>const queue = []; field.onkeydown = ({ key }) => key === 'Enter' && send('/line', JSON.stringify({ queue }))</script>`,
    { host: 'offline.localhost', path: '/no-network' },
  )
  await scene.act(open(url))
  const network = await app.app.context().newCDPSession(await app.tab('/no-network'))
  const setOffline = (offline: boolean) =>
    network.send('Network.emulateNetworkConditions', {
      offline,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput: -1,
    })
  await network.send('Network.enable')
  await setOffline(true)
  await scene.agent([click(), ['snapshot', {}]])
  await setOffline(false)
  await scene.agent([fill('socks'), enter()])
  expect([scene.questions().length, changesAt(site)]).toEqual([1, []])
})

test('a new frame starts up with no question, unless it names a change or answers a later input', async ({
  scene,
  site,
}) => {
  const frame = scene.page(
    `<script>send('/widget', 'theme=1').then(() => send('/notes/7', '', 'DELETE')); onmessage = () => send('/other', 'id=7')</script>`,
    HOST,
  )
  const insert = `document.body.append(Object.assign(document.createElement('iframe'), { src: '${frame}' }))`
  const url = scene.page(icon('go', insert) + icon('later', "frames[0].postMessage(1); show('Told')"), HOST)
  await scene.agent([open(url), click()])
  await expect.poll(scene.questions).toEqual(['delete'])
  await scene.agent([['snapshot', {}], click('#later')])
  await expect.poll(scene.questions).toEqual(['delete', 'submit'])
  expect(changesAt(site)).toEqual(['/widget'])
})

test('a frame that reloads as it sends a change is not starting up', async ({ scene, site }) => {
  const script = "fetch('/op', { method: 'POST', body: 'id=7', keepalive: true }); location.reload()"
  await scene.agent([
    open(scene.page(`<iframe src="${scene.page(icon('go', script), HOST)}"></iframe>`, HOST)),
    click(),
  ])
  await sleep(500)
  expect(changesAt(site)).toEqual([])
})
