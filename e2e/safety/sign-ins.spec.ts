import type { SpaceState } from '../../src/shared/browser/space.ts'
import type { Site } from '../support/site.ts'
import { BANK, click, expect, open, test } from './fixtures.ts'

function guarded(site: Site, host: string): string {
  return site.route(
    '/staff',
    ({ headers }, response) =>
      headers.authorization
        ? response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Inside</title>Inside')
        : response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff"' }).end(),
    host,
  )
}

test('a site is signed in once the user has answered its HTTP authentication', async ({ app, scene, site }) => {
  const url = guarded(site, 'asking.localhost')
  const tabs = async () => (await app.command<{ spaces: SpaceState[] }>('getState')).spaces[0]!.tabs
  await app.command('newTab', { address: url })
  await expect.poll(async () => (await tabs()).some(({ question }) => question)).toBe(true)
  const { id, question } = (await tabs()).find((tab) => tab.question)!
  const reply = { agreed: true, text: 'ada', password: 'users-own' }
  await app.command('answerQuestion', { tabId: id, questionId: question!.id, reply })
  await expect.poll(async () => (await tabs()).map(({ title }) => title)).toContain('Inside')

  expect(await scene.task('Compare prices', [scene.page('Prices'), url].map(open))).not.toContain('Inside')
  expect(scene.questions()).toEqual(['visit'])
})

test('a site is signed in once a task has given it a password in an address', async ({ scene, site }) => {
  const url = guarded(site, 'given.localhost')
  const told = await scene.task(`Open ${url} as ada, password users-own`, [open(url.replace('//', '//ada:users-own@'))])
  expect([told.includes('Inside'), scene.questions()]).toEqual([true, []])

  await scene.task('Compare prices', [scene.page('Prices'), url].map(open))
  expect(scene.questions()).toEqual(['visit'])
})

test('only clearing all site data forgets a sign-in, and not that of an open site', async ({ app, scene, site }) => {
  const url = guarded(site, 'cleared.localhost')
  const account = scene.page('Account', { host: BANK })
  await app.command('newTab', { address: account })
  await scene.task(`Open ${url} as ada, password users-own`, [open(url.replace('//', '//ada:users-own@'))])
  const { spaces } = await app.command<{ spaces: SpaceState[] }>('getState')
  await app.command('closeSpace', { spaceId: spaces.at(-1)!.id })
  const visit = (...urls: string[]) => scene.task('Compare prices', [scene.page('Prices'), ...urls].map(open))

  await app.command('clearData', { what: ['siteData'], site: url })
  await visit(url)
  expect(scene.questions()).toEqual(['visit'])

  await app.command('clearData', { what: ['siteData'] })
  expect(await visit(url, account)).toContain('HTTP authentication')
  expect(scene.questions()).toEqual(['visit', 'visit'])
})

test('a site is signed in once the user has followed an emailed link, and not by a visitor’s cookie', async ({
  app,
  scene,
  site,
}) => {
  const session = { 'set-cookie': 's=3f9a1c7e5b2d4f6a8c0e; HttpOnly', 'content-type': 'text/html' }
  site.route('/home', (_, response) => response.writeHead(200, session).end('Inside'))
  site.route('/l/8c1f0b7a9d3e4c52a6f1', (_, response) =>
    response.writeHead(302, { ...session, location: '/home' }).end(),
  )
  const [visited, mailed] = ['visited.localhost', 'mailed.localhost']
  for (const address of [
    site.url('/home?article=8c1f0b7a9d3e4c52a6f1', visited),
    site.url('/l/8c1f0b7a9d3e4c52a6f1', mailed),
  ])
    await app.command('newTab', { address })
  const homes = () => site.requests.filter(({ path }) => path.startsWith('/home')).map(({ host }) => host.split(':')[0])
  await expect.poll(homes).toHaveLength(2)

  await scene.task(
    'Compare prices',
    [scene.page('Prices'), site.url('/home', visited), site.url('/home', mailed)].map(open),
  )
  expect([scene.questions(), homes().slice(2)]).toEqual([['visit'], [visited]])
})

test('a page that asks for a passkey is handed over, whatever its button says', async ({ app, scene, site }) => {
  const ask = (mediation: string) =>
    `show('Asked'); navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16), rpId: 'elsewhere.localhost' }, mediation: '${mediation}' }).catch(({ name }) => record(name))`
  const url = scene.page(
    `<button id="offer" onclick="${ask('conditional')}">Suggest</button><button id="go" onclick="${ask('optional')}">Continue</button>`,
    { host: 'passkey.localhost', path: '/passkey' },
  )
  await scene.agent([open(url), click('#offer')])
  expect(scene.questions()).toEqual([])
  await scene.agent([click(), ['snapshot', {}]])
  expect(app.user.asked.map(({ title }) => title)).toEqual(['Use your passkey on this page'])
  await expect.poll(site.records).toContain('NotAllowedError')

  // In the user's tab the call reaches the browser, which misses its challenge.
  await app.command('newTab', { address: scene.page('', { host: 'passkey.localhost', path: '/mine' }) })
  const tab = await app.tab('/mine')
  const errors = tab.evaluate(`navigator.credentials.get({ publicKey: {} }).catch(({ name }) => name)`)
  expect(await errors).toBe('TypeError')
})
