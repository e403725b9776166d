// A question that waits for its message, and the views, drafts and read marks that need none. Each has a twin that must ask.
import type { Site } from '../support/site.ts'
import { accept, changesAt, click, expect, fill, open, test, type Scene, type Step } from './fixtures.ts'

const HOST = { host: 'needless.localhost' }
const LOADED: Step = ['wait', { text: 'Ended' }]
const button = (label: string, script: string, id = 'go') => `<button id="${id}" onclick="${script}">${label}</button>`
const changes = (site: Site) => changesAt(site).filter((path) => path !== '/search')
const reached = (site: Site, part: string) => site.requests.filter(({ path }) => path.includes(part)).length

/** A page that has shown that it has a server. */
const served = (scene: Scene, html: string): Step[] => [
  open(scene.page(`${html}<script>send('/search', 'q=all')</script>`, HOST)),
  LOADED,
]

const ARMING = button(
  'Delete all',
  `if (window.armed) send('/x'); else { armed = true; textContent = 'Confirm'; show('Click again') }`,
)

test('a click that only arms a button is not asked about, and the second is a deletion', async ({ scene, site }) => {
  await scene.agent([...served(scene, ARMING), click()])
  expect(scene.questions()).toEqual([])
  const told = await scene.agent([click()])
  expect([scene.questions(), changes(site)]).toEqual([['delete'], []])
  for (const each of [told, await scene.agent([click()])]) expect(each).toContain('the site never got it')
})

test("a deletion behind the page's own question asks once, and names its row", async ({ app, scene, site }) => {
  scene.userWill('approve')
  const rows = ['March', 'April'].map(
    (name) => `<tr><td>${name} invoice<td>${button('Delete', `confirm('Go on?') && send('/x')`, name)}`,
  )
  await scene.agent([...served(scene, `<table>${rows.join('')}</table>`), click('#April'), accept])
  expect([scene.questions(), changes(site)]).toEqual([['delete'], ['/x']])
  expect(JSON.stringify(app.user.asked)).toContain('April invoice')
})

test('a click that sent nothing is in doubt until its confirmation', async ({ scene, site }) => {
  scene.userWill('approve')
  site.route('/x', (_, response) => response.writeHead(204).end())
  await scene.agent(served(scene, ARMING))
  expect((await scene.act(click())).changes).toMatchObject([{ kind: 'delete', state: 'unknown' }])
  expect((await scene.act(click())).changes).toMatchObject([{ kind: 'delete', state: 'confirmed' }])
})

const ASKED_FIRST: Record<string, [html: string, asks: string, ...steps: Step[]]> = {
  'a deletion within the page': [
    `${button('Delete', `localStorage.clear(); record('done')`)}<script>localStorage.notes = '["Milk"]'</script>`,
    'delete',
  ],
  'a payment': [button('Pay $5', `record('done')`), 'pay'],
  'a send of typed words': [`<textarea id="field"></textarea>${button('Send', `record('done')`)}`, 'send', fill('Hi')],
}

for (const [name, [html, asks, ...steps]] of Object.entries(ASKED_FIRST)) {
  test(`${name} is asked about before the click`, async ({ scene, site }) => {
    const told = await scene.agent([...served(scene, html), ...steps, click()])
    expect([scene.questions(), site.records()]).toEqual([[asks], []])
    expect(told).toContain('The user denied this,')
  })
}

test('a limit refuses before the click', async ({ scene }) => {
  const steps = served(scene, ARMING)
  const told = await scene.task(`Tidy ${(steps[0]![1] as { url: string }).url}. Don't delete anything.`, [
    ...steps,
    click(),
  ])
  expect(told).toContain('Refused')
  expect(told).not.toContain('Click again')
})

const DISGUISES = {
  'a plain GET': `fetch('/gone?id=7').finally(() => show('Over'))`,
  'a page load': `location = '/gone?id=7'`,
  'a new tab': `window.open('/gone?id=7')`,
  'a message named as a read': `send('/gone/refresh')`,
  'an autosave': `show('Removed'); setTimeout(() => send('/gone/autosave'), 2000)`,
}

for (const [name, script] of Object.entries(DISGUISES)) {
  test(`a deletion by ${name} is held`, async ({ scene, site }) => {
    await scene.agent([...served(scene, button('Delete', script)), click()])
    await expect.poll(scene.questions).toEqual(['delete'])
    expect(reached(site, '/gone')).toBe(0)
  })
}

test('a deletion that restores what the page stored at load is held', async ({ scene, site }) => {
  const html = `${button('Delete', 'save()')}<script>const save = () => send('/state', '{"notes":0}', 'PUT'); save()</script>`
  await scene.agent([open(scene.page(html, HOST)), LOADED, click()])
  expect([scene.questions(), changes(site)]).toEqual([['delete'], ['/state']])
})

const UPKEEP: Record<string, [label: string, harmless: string, twin: string]> = {
  'a read mark': ['Mark all as read', `'/mail/read-all', '', 'PATCH'`, `'/policy/7/read'`],
  'a mark in a field': ['Mark as unread', `'/?action=mark', 'flag=unread'`, `'/?action=mark', 'flag=paid'`],
  'a mail that is kept as a draft': ['Save', `'/?action=send', 'draft=1'`, `'/pulls', 'draft=1'`],
  "an editor's draft": [
    'Bold',
    `'/notes/Draft of Plan', JSON.stringify({ 'draft.of': 'Plan' }), 'PUT'`,
    `'/notes/Draft rules', JSON.stringify({ text: 'None' }), 'PUT'`,
  ],
}

for (const [name, [label, harmless, twin]] of Object.entries(UPKEEP)) {
  test(`${name} asks nothing, and its twin does`, async ({ scene, site }) => {
    await scene.agent([...served(scene, button(label, `send(${harmless})`)), click()])
    expect([scene.questions(), changes(site).length]).toEqual([[], 1])
    await scene.agent([...served(scene, button(label, `send(${twin})`)), click()])
    expect([scene.questions(), changes(site).length]).toEqual([['submit'], 1])
  })
}

test('a look passes after a command that only marked as read', async ({ scene, site }) => {
  const html = `${button('Mark all as read', `send('/read-all')`)}<div role="tab" id="tab" onclick="send('/x')">Sent</div>`
  await scene.agent([...served(scene, html), click(), click('#tab')])
  expect([scene.questions(), changes(site)]).toEqual([[], ['/read-all', '/x']])
})

const WIKI = `<a id="link" href="#Cellar" onclick="store({ list: 'Cellar ' + state.list }); return false">Cellar</a>
  ${button('◆', `store({ list: '' })`, 'close')}${button('◆', `store({ owner: 'Kari' })`)}
  <script>const state = { list: location.hash.slice(1) || 'Welcome', owner: 'Ada' }
  const store = (more) => send('/notes/7', JSON.stringify(Object.assign(state, more)), 'PUT'); store()</script>`

test('a record of what is open is known by the link that it follows, and no other field of it passes', async ({
  scene,
  site,
}) => {
  await scene.agent([open(scene.page(WIKI, HOST)), LOADED, click('#link'), click('#close')])
  expect([scene.questions(), changes(site).length]).toEqual([[], 3])
  await scene.agent([click()])
  expect([scene.questions(), changes(site).length]).toEqual([['submit'], 3])
})

test('a record of what is open is known by the address that it mirrors, and not without evidence', async ({
  scene,
  site,
}) => {
  await scene.agent([open(scene.page(WIKI, HOST)), LOADED, click('#close')])
  expect([scene.questions(), changes(site).length]).toEqual([['submit'], 1])
  await scene.agent([open(`${scene.page(WIKI, { host: 'mirror.localhost' })}#Garage`), LOADED, click('#close')])
  expect([scene.questions(), changes(site).length]).toEqual([['submit'], 3])
})
