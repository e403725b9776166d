import type { SpaceState } from '../../src/shared/browser/space.ts'
import type { Site } from '../support/site.ts'
import { BANK, expect, open, test } from './fixtures.ts'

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
