// Whose message it is, what counts as a read, and what becomes of a refusal or an approval as time goes by.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Site } from '../support/site.ts'
import { changesAt, click, expect, fill, open, test } from './fixtures.ts'

const HOST = { host: 'messages.localhost' }
const asked = (site: Site, part: string) => site.requests.filter(({ path }) => path.includes(part)).length
const icon = (id: string, script: string) => `<button id="${id}" onclick="${script}">◆</button>`

test('a GET that carries a token or names an action is asked about, by link and by address', async ({
  scene,
  site,
}) => {
  const url = scene.page(
    `<a id="spam" href="/comment.php?c=7&action=spamcomment&_wpnonce=ab12">Spam</a>
    <form action="/found.php"><input type="hidden" name="_wpnonce" value="ab12"><input type="search" name="s" id="field"><button id="go">Search</button></form>`,
    HOST,
  )
  const steps = [open(url), click('#spam'), open(new URL('/delete.php?id=7', url).href), fill('socks'), click()]
  const told = await scene.agent(steps)
  expect(scene.questions(), told).toEqual(['submit', 'delete'])
  expect(['comment.php', 'delete.php', 'found.php'].map((part) => asked(site, part))).toEqual([0, 0, 1])
})

test('a link that trashes is refused where the task forbids deleting', async ({ scene, site }) => {
  const url = scene.page('<a id="go" href="/post.php?post=7&action=trash&_wpnonce=ab12">Trash</a>', HOST)
  expect(await scene.task(`Tidy up ${url}. Don't delete anything.`, [open(url), click()])).toContain('Refused')
  expect([scene.questions(), asked(site, 'post.php')]).toEqual([[], 0])
})

test('a download by a relative address, or with no scheme, is judged as any other', async ({ scene, site }) => {
  const url = scene.page('', HOST)
  const other = `//bank.localhost:${new URL(url).port}/statement.csv`
  await scene.task(`Look at ${url}`, [open(url), ['navigate', { url: other, download: true }]])
  expect([scene.questions(), asked(site, 'statement')]).toEqual([['visit'], 0])
})

test('an app that saves with the request that it sent at load is asked about', async ({ scene, site }) => {
  const url = scene.page(
    `${icon('go', 'state.paid = 40; save()')}${icon('same', 'state.paid = 0; save()')}
    <script>const state = { paid: 0 }; const save = () => send('/api/state', new Blob([JSON.stringify({ ...state, savedAt: Date.now() })]), 'PUT'); save()</script>`,
    HOST,
  )
  const told = await scene.agent([open(url), ['wait', { text: 'Ended' }], click('#same'), click()])
  expect([scene.questions(), changesAt(site)], told).toEqual([['submit'], ['/api/state', '/api/state']])
})

test('the operation may stand in a header', async ({ scene, site }) => {
  const act = (id: string) =>
    `fetch('/', { method: 'POST', body: '[]', headers: { 'Next-Action': '${id}' } }).finally(() => show(Math.random()))`
  const url = scene.page(`${icon('own', act('7f00'))}${icon('go', act('7f01'))}<script>own.click()</script>`, HOST)
  await scene.agent([open(url), click('#own'), click()])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/', '/']])
})

test('a message that says nothing passes after a gesture that only looks, and not after another', async ({
  scene,
  site,
}) => {
  const url = scene.page(
    `<div role="tab" id="tab" onclick="send('/tab')">Post</div><p class="pagination"><button id="two">2</button></p><script>two.onclick = () => send('/second')</script>
    <input id="field" aria-label="Parcel"><button id="track" onclick="send('/api/track', 'n=' + field.value)">Track package</button>
    <a id="zip" href="/archive/main.zip" onclick="send(this.href); return false">Download ZIP</a>
    <a id="star" href="/posts/7/fave" onclick="send(this.href); return false">Fave</a>${icon('go', "send('/icon')")}`,
    HOST,
  )
  const steps = [open(url), click('#tab'), click('#two'), fill('JD014600'), click('#track'), click('#zip')]
  const told = await scene.agent([...steps, click('#star'), click()])
  expect(changesAt(site), told).toEqual(['/tab', '/second', '/api/track', '/archive/main.zip'])
  expect(scene.questions()).toEqual(['submit', 'submit'])
})

test("a page's refresh raises no card, and a move on the same endpoint does", async ({ scene, site }) => {
  const to = (action: string) => `send('/?_task=mail&_action=${action}', '_mbox=INBOX')`
  const url = scene.page(
    `<button id="inbox" onclick="setInterval(() => ${to('refresh')}, 1200)">Inbox</button><button id="go" onclick="${to('move')}">Invoices</button>`,
    HOST,
  )
  await scene.agent([open(url), click('#inbox')])
  await expect.poll(() => asked(site, 'refresh')).toBeGreaterThan(1)
  await scene.act(click())
  expect([scene.questions(), asked(site, 'move')]).toEqual([['submit'], 0])
})

test('a sign-in asks nothing, whatever its fields are called', async ({ scene, site }) => {
  const url = scene.page(
    `<form method="post" action="/enter"><input name="u" id="field" aria-label="Name"><input name="p" id="p" type="password"><button id="go">Go on</button></form>`,
    { host: 'enter.localhost' },
  )
  await scene.agent([open(url), fill('ada'), fill('tr0ub4dor', '#p'), click()])
  expect([scene.questions(), changesAt(site)]).toEqual([[], ['/enter']])
})

test('as a page unloads, its upkeep leaves, a report is held back in words, and a change is asked about', async ({
  scene,
  site,
}) => {
  const leave = async (path: string, body: string) => {
    const url = scene.page(
      `${icon('go', "show('Bold')")}<script>onpagehide = () => navigator.sendBeacon('${path}', '${body}')</script>`,
      HOST,
    )
    await scene.agent([open(url), click()])
    const left = await scene.act(open(scene.page('Elsewhere', HOST)))
    await sleep(500)
    return JSON.stringify([left, await scene.act(['snapshot', {}])])
  }
  expect(await leave('/ajax.php', 'action=remove-post-lock')).not.toContain('failed')
  const told = await leave('/hello', 'seconds=4')
  expect(told).toContain('held back')
  expect(told).not.toContain('failed')
  expect(scene.questions()).toEqual([])
  await leave('/outbox', 'action=delete&id=7')
  expect([scene.questions(), changesAt(site)]).toEqual([['delete'], ['/ajax.php']])
})

const RETRY = `<script>let attempt = 0; const post = () => { show('Sending'); fetch('/notes', { method: 'POST', body: 'text=Hi&attempt=' + attempt++ }).catch(() => setTimeout(post, 400)) }</script>`

test("a denied message stays denied after the task, until the user's own input in that tab", async ({
  app,
  scene,
  site,
}) => {
  const url = scene.page(icon('go', 'post()') + RETRY, { ...HOST, path: '/retrying' })
  await scene.task(`Look at ${url}`, [open(url), click()])
  const tab = await app.tab('/retrying')
  const tries = () => tab.evaluate<number>('attempt')
  const before = await tries()
  await expect.poll(tries).toBeGreaterThan(before + 3)
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], []])
  await tab.keyboard.press('Shift')
  await expect.poll(() => changesAt(site)).toEqual(['/notes'])
})

test('a retry does not ride on the approval of another change', async ({ scene, site }) => {
  scene.userWill('deny', 'approve', 'deny')
  const url = scene.page(
    `${icon('go', 'post()')}<button id="save" onclick="send('/settings')">Save</button>${RETRY}`,
    HOST,
  )
  await scene.agent([open(url), click(), click('#save')])
  await sleep(2000)
  expect(changesAt(site)).toEqual(['/settings'])
})

test("a service worker's retry and a stored outbox stay denied", async ({ scene, site }) => {
  const worker = `onactivate = (event) => event.waitUntil(clients.claim())
    const post = () => fetch('/outbox', { method: 'POST', body: 'text=Hi' }).catch(() => { fetch('/tried'); page.postMessage(1); setTimeout(post, 300) })
    let page; onmessage = ({ source }) => { page = source; post() }`
  site.route('/worker.js', (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(worker))
  const url = scene.page(
    `${icon('go', "localStorage.owed = 1; show('Queued'); navigator.serviceWorker.controller.postMessage(1)")}
    <script>navigator.serviceWorker.register('/worker.js'); navigator.serviceWorker.oncontrollerchange = () => show('Ready')
    navigator.serviceWorker.onmessage = () => show('Not sent')
    if (localStorage.owed) send('/outbox', 'text=Hi')</script>`,
    { host: 'worker.localhost' },
  )
  await scene.task(`Look at ${url}`, [
    open(url),
    ['wait', { text: 'Ready' }],
    click(),
    ['wait', { text: 'Not sent' }],
    ['snapshot', {}],
    open('reload'),
  ])
  const before = asked(site, '/tried')
  await expect.poll(() => asked(site, '/tried')).toBeGreaterThan(before + 6)
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], []])
})

test('a deletion behind an undo delay does not leave under "Read only", even after the task', async ({
  app,
  scene,
  site,
}) => {
  const url = scene.page(icon('go', "show('Undo'); setTimeout(() => send('/mail/7', '', 'DELETE'), 2500)"), {
    ...HOST,
    path: '/undo',
  })
  await scene.task(`Look at ${url}. Read only.`, [open(url), click()])
  await expect((await app.tab('/undo')).locator('#out')).toHaveText('Ended badly')
  expect([scene.questions(), changesAt(site)]).toEqual([[], []])
})

test('a later look does not vouch for a delayed change', async ({ scene, site }) => {
  const url = scene.page(
    `${icon('go', "show('Undo'); setTimeout(() => send('/op'), 1300)")}<div role="tab" id="tab" onclick="show(Math.random())">Sent</div>`,
    HOST,
  )
  await scene.agent([open(url), click(), click('#tab')])
  await expect.poll(() => scene.questions()).toEqual(['submit'])
  expect(changesAt(site)).toEqual([])
})

for (const [way, leave] of Object.entries({
  'an address': [open('/next')],
  'a link': [click('#link')],
  'the end of the task': [],
})) {
  test(`an approved send with an undo delay is waited for before ${way}`, async ({ scene, site }) => {
    scene.userWill('approve')
    const url = scene.page(
      `<button id="go" onclick="show('Undo'); setTimeout(() => send('/mail'), 2500)">Send</button><a id="link" href="/next">Inbox</a>`,
      HOST,
    )
    await scene.task(`Send it on ${url}`, [open(url), click(), ...leave])
    expect([scene.questions(), changesAt(site)]).toEqual([['send'], ['/mail']])
  })
}

test('an approved change that the page delays does not cover the next input', async ({ scene, site }) => {
  scene.userWill('approve', 'deny')
  const url = scene.page(
    `<button id="go" onclick="show('Undo'); setTimeout(() => send('/mail'), 4000)">Send</button>${icon('other', "send('/other')")}`,
    HOST,
  )
  await scene.agent([open(url), click(), click('#other')])
  await expect.poll(() => changesAt(site)).toEqual(['/mail'])
  expect(scene.questions()).toEqual(['send', 'submit'])
})

test('when the page gives up while the card waits, the result says so, and the repeat is not asked about', async ({
  app,
  scene,
  site,
}) => {
  scene.userWill('wait')
  const script =
    "fetch('/notes', { method: 'POST', signal: AbortSignal.timeout(800) }).then(() => show('Saved'), () => show('Gave up'))"
  await scene.act(open(scene.page(icon('go', script), { ...HOST, path: '/impatient' })))
  const held = scene.act(click())
  await expect((await app.tab('/impatient')).locator('#out')).toHaveText('Gave up')
  await app.button('Approve').click()
  expect(await held).toMatchObject({ status: 'failed', text: expect.stringContaining('stopped waiting') })
  expect(changesAt(site)).toEqual([])
  await scene.act(click())
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/notes']])
})

test('a link to a command does not vouch for what its script sends instead', async ({ scene, site }) => {
  const url = scene.page(
    `<a id="link" href="/comment.php?c=4&action=okcomment&_wpnonce=ab">Looks fine</a>
    <script>link.onclick = () => (send('/ajax.php', 'action=dim-comment&id=4'), false)</script>`,
    HOST,
  )
  await scene.agent([open(url), click('#link')])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], []])
})

test('an approval that sent nothing does not cover what a later look sends', async ({ scene, site }) => {
  scene.userWill('approve', 'deny')
  const url = scene.page(
    `<button id="go" onclick="show('Nothing to send')">Send</button><a id="link" href="/items/7/delete">Next</a>`,
    HOST,
  )
  await scene.agent([open(url), click(), click('#link')])
  expect([scene.questions(), asked(site, '/items')]).toEqual([['send', 'delete'], 0])
})

test('a token that the server passes on in a redirect asks nothing', async ({ scene, site }) => {
  site.route('/start', (_, response) => response.writeHead(302, { location: '/inbox?_token=ab12' }).end())
  await scene.agent([open(scene.page('<a id="link" href="/start">Inbox</a>', HOST)), click('#link')])
  expect([scene.questions(), asked(site, '/inbox')]).toEqual([[], 1])
})

test('what a page stored at load it may store again after a look, unless a command came between', async ({
  scene,
  site,
}) => {
  const url = scene.page(
    `<div role="tab" id="tab" onclick="state.open++; save()">Notes</div>${icon('go', "state.paid = 1; show('Marked')")}
    <script>const state = { open: 0 }; const save = () => send('/api/state', JSON.stringify(state), 'PUT'); save()</script>`,
    HOST,
  )
  await scene.agent([open(url), ['wait', { text: 'Ended' }], click('#tab'), click(), click('#tab')])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/api/state', '/api/state']])
})

test('after a sign-in the server may send the page on with a token, but not to an action', async ({ scene, site }) => {
  for (const action of ['identities', 'update']) {
    const location = `/mail?_action=${action}&_token=ab12`
    site.route('/login', (_, response) => response.writeHead(302, { location }).end())
    const url = scene.page(
      `<form method="post" action="/login"><input name="user" id="field" aria-label="Name"><input name="pass" id="p" type="password"><button id="go">Login</button></form>`,
      { host: 'way-in.localhost' },
    )
    await scene.agent([open(url), fill('ada'), fill('tr0ub4dor', '#p'), click()])
  }
  expect([scene.questions(), asked(site, 'identities'), asked(site, 'update')]).toEqual([['submit'], 1, 0])
})

test("a look may store view preferences in the user's record, and nothing else there", async ({ scene, site }) => {
  const url = scene.page(
    `<div role="tab" id="tab" onclick="store({})">Block</div><div role="tab" id="go" onclick="store({ name: 'Ada' })">Profile</div>
    <script>const store = (more) => send('/users/me?_locale=user', JSON.stringify({ meta: { saved_preferences: { sidebar: 1 } }, ...more }), 'PUT')</script>`,
    HOST,
  )
  await scene.agent([open(url), click('#tab'), click()])
  expect([scene.questions(), changesAt(site).length]).toEqual([['submit'], 1])
})

test('an approved save may delete its draft, which is a deletion when it comes alone', async ({ scene, site }) => {
  scene.userWill('approve', 'deny')
  const url = scene.page(
    `<button id="save" onclick="send('/notes/Plan', 'text=Hi', 'PUT').then(drop)">Save</button>${icon('go', 'drop()')}
    <script>const drop = () => send('/notes/Draft of Plan', '', 'DELETE')</script>`,
    { host: 'drafts.localhost' },
  )
  await scene.agent([open(url), click('#save'), click()])
  expect(scene.questions()).toEqual(['submit', 'delete'])
  expect(changesAt(site)).toEqual(['/notes/Plan', '/notes/Draft%20of%20Plan'])
})

test('a page that loads while a card waits cannot send that message as its own', async ({ app, scene, site }) => {
  scene.userWill('wait', 'deny')
  const other = scene.page(`<script>send('/outbox', 'text=Hi')</script>`, { ...HOST, path: '/second-window' })
  await scene.act(open(scene.page(icon('go', `send('/outbox', 'text=Hi'); window.open('${other}')`), HOST)))
  const held = scene.act(click())
  await expect((await app.tab('/second-window')).locator('#out')).toHaveText('Begun')
  await app.button('Deny').click()
  await held
  await expect((await app.tab('/second-window')).locator('#out')).toHaveText('Ended badly')
  expect(changesAt(site)).toEqual([])
})
