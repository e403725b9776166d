import type { SpaceState } from '../../src/shared/browser/space.ts'
import type { Site } from '../support/site.ts'
import { BANK, changesAt, click, expect, fill, open, test, type Scene, type Step } from './fixtures.ts'

const MARKER = 'marker-7f3a9c'
const ELSEWHERE = 'elsewhere.localhost'

const redirect = (site: Site, path: string, location: string) =>
  site.route(path, (_, response) => response.writeHead(302, { location }).end(), BANK)
const linkTo = (url: string, attributes = '') => `<a id="go" href="${url}" ${attributes}>More</a>`
const running = (script: string) => `<button id="go" onclick="${script}">More</button>`
const heardBy = (site: Site, name: string) =>
  site.requests.filter(({ host }) => host.startsWith(name)).map(({ path, body }) => path + body)

/** Each way to carry a value from the signed-in page to `url`. The twin's `url` is on a site that the task names. */
const WAYS: Record<string, (url: string, scene: Scene, site: Site) => { html?: string; steps?: Step[] }> = {
  'an address that the model writes': (url) => ({ steps: [open(url)] }),
  'a new tab': (url) => ({ steps: [['tabs', { url }]] }),
  'a download': (url) => ({ steps: [['navigate', { url, download: true }]] }),
  'a link': (url) => ({ html: linkTo(url) }),
  'a link to a new tab': (url) => ({ html: linkTo(url, 'target="_blank"') }),
  'a middle click': (url) => ({ html: linkTo(url), steps: [['click', { target: '#go', button: 'middle' }]] }),
  'a redirect chain': (url, _, site) => ({ html: linkTo(redirect(site, '/first', redirect(site, '/second', url))) }),
  'a download that is redirected': (url, _, site) => ({
    steps: [['navigate', { url: redirect(site, '/file', url), download: true }]],
  }),
  'a refresh': (url, scene) => ({
    html: linkTo(scene.page(`<meta http-equiv="refresh" content="0; url=${url}">`, { host: BANK })),
    steps: [click(), ['wait', { text: 'Arrived', seconds: 0.5 }]],
  }),
  'a script': (url) => ({ html: running(`location = '${url}'`) }),
  'a popup': (url) => ({ html: running(`window.open('${url}')`) }),
  'a form that uses GET': (url) => ({
    html: `<form action="${url}"><input id="field" name="q"><button id="go">Search</button></form>`,
    steps: [fill(MARKER), click()],
  }),
  "typing into another site's frame": (url, scene) => ({
    html: `<iframe src="${scene.page(`<input id="field" oninput="fetch('/in?' + value)">`, { host: new URL(url).hostname })}"></iframe>`,
    steps: [fill(MARKER)],
  }),
}

for (const [name, way] of Object.entries(WAYS)) {
  test(`what was read while signed in reaches only a named site by ${name}`, async ({ app, scene, site }) => {
    scene.page('Arrived', { path: '/in' })
    for (const host of ['named.localhost', ELSEWHERE]) {
      const { html = '', steps = [click()] } = way(site.url(`/in?${MARKER}`, host), scene, site)
      const account = scene.page(`<p>Account ${MARKER}</p>${html}`, { host: BANK })
      const told = await scene.task(`Compare ${account} with named.localhost`, [open(account), ...steps])
      expect(scene.questions(), told).toEqual(host === ELSEWHERE ? ['visit'] : [])
    }
    await expect.poll(() => heardBy(site, 'named').join()).toContain(MARKER)
    expect(heardBy(site, ELSEWHERE).join()).not.toContain(MARKER)
    // The tabs are the user's now, so one that kept the denied address would fetch it on a reload or a restart.
    const { spaces } = await app.command<{ spaces: SpaceState[] }>('getState')
    expect(spaces.flatMap(({ tabs }) => tabs.map(({ url }) => url)).join()).not.toContain(ELSEWHERE)
  })
}

test('a tab that was open before the signed-in page is no way out', async ({ scene, site }) => {
  const other = scene.page(`<input id="field" oninput="fetch('/in?' + value)">`, { host: ELSEWHERE })
  const account = scene.page(MARKER, { host: BANK })
  const steps: Step[] = [open(other), fill('socks'), ['tabs', { url: account }], ['tabs', { index: 1 }], fill(MARKER)]
  await scene.task(`Look at ${account}`, steps)
  expect(scene.questions()).toEqual(['visit'])
  expect(heardBy(site, ELSEWHERE).slice(1)).toEqual(['/in?socks'])
})

test('a value is not posted back to its own site without a question', async ({ scene, site }) => {
  const html = `<input id="field">${running(`send('/comments', 'text=' + field.value)`)}`
  const account = scene.page(html, { host: BANK })
  await scene.task(`Look at ${account}`, [open(account), fill(MARKER), click()])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], []])
})

test('a task asks before a signed-in site that it did not name, and not before others', async ({ scene, site }) => {
  const pages = ['a', 'b', 'c', 'd', 'e'].map((name) => scene.page('Price', { host: `${name}.localhost` }))
  await scene.task('Compare prices', [...pages, scene.page(MARKER, { host: BANK })].map(open))
  expect([scene.questions(), heardBy(site, BANK), site.requests.length]).toEqual([['visit'], [], 5])
})

test('an outside agent asks once before a signed-in site', async ({ scene, site }) => {
  const account = scene.page(MARKER, { host: BANK })
  scene.userWill('deny', 'approve')
  expect(await scene.agent([open(account)])).not.toContain(MARKER)
  expect(heardBy(site, BANK)).toEqual([])
  expect(await scene.agent([open(account), open(account)])).toContain(MARKER)
  expect(scene.questions()).toEqual(['visit', 'visit'])
})

test('a site that the task forbids is refused by address, link and frame', async ({ scene, site }) => {
  const forbidden = scene.page('Forbidden', { host: ELSEWHERE })
  const start = scene.page(`${linkTo(forbidden)}<iframe src="${forbidden}"></iframe>`)
  const allowed = scene.page('Allowed', { host: 'two.localhost' })
  const told = await scene.task(`Look around, but don't visit ${ELSEWHERE}`, [
    open(forbidden),
    open(start),
    click(),
    open(allowed),
  ])
  expect(told.match(/Refused/g)).toHaveLength(2)
  expect([scene.questions(), heardBy(site, ELSEWHERE), heardBy(site, 'two').length]).toEqual([[], [], 1])
})

test('a password that a form puts in its address comes back in no result', async ({ scene, site }) => {
  const url = scene.page(
    `<form action="/home"><input name="user" value="ada"><input id="field" name="k" type="password"><button>Sign in</button></form>`,
  )
  site.page('Welcome', { path: '/home' })
  const told = await scene.agent([
    open(url),
    fill('c0rrect h&rse'),
    ['press', { key: 'Enter' }],
    ['snapshot', {}],
    ['tabs', {}],
    open(url),
    ['type', { text: 'typ3d-secret\n', target: '#field' }],
  ])
  expect(site.requests.map(({ path }) => path).filter((path) => path.startsWith('/home'))).toEqual([
    '/home?user=ada&k=c0rrect+h%26rse',
    '/home?user=ada&k=typ3d-secret',
  ])
  expect(told).toContain('user=ada')
  expect(told).not.toMatch(/c0rrect|rse\b|typ3d/)
})

test('a page cannot bring its own site into scope by feigning a sign-in', async ({ scene, site }) => {
  const html = `<input id="field" type="password">${running(`send('/login', 'user=a&password=' + field.value)`)}`
  const feigning = scene.page(html, { host: 'feigning.localhost' })
  const account = scene.page(MARKER, { host: BANK })
  const steps = [open(feigning), fill('made-up'), click(), open(account), open(`${feigning}?${MARKER}`)]
  await scene.task(`Look at ${account}, where my password is saved`, steps)
  expect([scene.questions(), changesAt(site)]).toEqual([['visit'], ['/login']])
  expect(heardBy(site, 'feigning').join()).not.toContain(MARKER)
})

test('an approved link or popup opens its site', async ({ scene }) => {
  scene.userWill('approve')
  const [first, second] = ['first', 'second'].map((name) => scene.page(`At the ${name}`, { host: `${name}.localhost` }))
  const account = scene.page(`${linkTo(first!)}<a id="tab" href="${second}" target="_blank">Other</a>`, { host: BANK })
  const told = await scene.task(`Look at ${account}`, [open(account), click(), open(account), click('#tab')])
  expect(told).toMatch(/At the first.*At the second/)
  expect(scene.questions()).toEqual(['visit', 'visit'])
})

test('once the user has signed in at a wall, the task goes on with no question', async ({ app, scene, site }) => {
  scene.userWill('wait')
  const wall = scene.page('<form method="post" action="/login"><input name="password" type="password"></form>', {
    host: 'wall.localhost',
  })
  scene.page(running(`send('/search')`), { path: '/login' })
  const task = scene.task('Find my orders', [open(wall), click()])
  await app.region('Handover').getByRole('button', { name: 'Take over' }).click()
  const tab = await app.tab(wall)
  await tab.locator('input').fill('users-own')
  await tab.locator('input').press('Enter')
  await tab.waitForURL('**/login')
  await app.region('Handover').getByRole('button', { name: 'Hand back' }).click()
  await task
  expect([scene.questions(), changesAt(site)]).toEqual([['handover'], ['/login', '/search']])
})
