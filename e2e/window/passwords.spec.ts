import { readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { commands } from '../support/commands.ts'
import { testWithKeyring as test } from '../support/keyring.ts'
import type { Site } from '../support/site.ts'
import { expect, storedBytes } from '../support/window.ts'

const HTML = { 'content-type': 'text/html' }
const USER = '<input name=user aria-label=User>'
const PASSWORD = '<input name=password type=password aria-label=Password>'
const form = (action: string, fields: string) =>
  `<form method=post action=${action}>${fields}<button>Go</button></form>`
const posts = (site: Site) => site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body)

test('a sign-in that works is saved, and is filled in on a click, on its own origin only', async ({ win, site }) => {
  const { open } = await browsing(win)
  const { call } = commands(win)
  const offer = win.region('Password')
  const signInForm = form('/session', USER + PASSWORD)
  site.route('/session', (_, response, body) =>
    response.writeHead(200, HTML).end(body.includes('wrong') ? `Refused ${signInForm}` : 'Welcome'),
  )
  const own = site.page(signInForm, { host: 'one.localhost' })
  const page = await open(own)
  const signIn = async (password: string) => {
    await page.getByLabel('User').fill('ada')
    await page.getByLabel('Password').fill(password)
    await page.getByRole('button').click()
  }
  await signIn('wrong')
  await expect(page.getByText('Refused')).toBeVisible()
  await expect(win.button('Passwords')).toBeVisible()
  expect((await call('getState')).saveOffer).toBeUndefined()
  await signIn('walnut-42x')
  await expect(offer.getByLabel('User name')).toHaveValue('ada')
  await checkScreen(win, 'save-password')
  await win.button('Save password').click()
  await expect(offer).toBeHidden()

  await page.goto(own)
  await page.getByLabel('Password').click()
  await expect(win.button('Fill in ada')).toBeVisible()
  await win.picture('fill-password')
  await expect(page.getByLabel('Password')).toHaveValue('')
  await win.button('Fill in ada').click()
  await expect(page.getByLabel('Password')).toHaveValue('walnut-42x')
  await page.getByRole('button').click()
  await expect.poll(() => posts(site).slice(1)).toEqual(Array(2).fill('user=ada&password=walnut-42x'))

  // A script sends this form, and the page stays.
  await page.goto(
    site.page(`<div>${USER}${PASSWORD}<button onclick="parentNode.remove()">Go</button></div>`, {
      host: 'one.localhost',
    }),
  )
  await signIn('pecan-43y')
  await win.button('Update password').click()
  await expect.poll(() => call('readLogin', { id: 1 })).toMatchObject({ username: 'ada', password: 'pecan-43y' })

  const tabId = (await call('getState')).spaces[0].activeTabId
  for (const host of ['two.localhost', 'sub.one.localhost']) {
    await page.goto(site.page(signInForm, { host }))
    await expect
      .poll(async () => (await call('getState')).fillOffer)
      .toMatchObject({ origin: site.url('', host), logins: [] })
    await expect(call('fillLogin', { tabId, id: 1 })).rejects.toThrow('nothing was filled in')
  }

  // In another site's page, only the login's own frame gets it.
  await page.goto(site.page(`${signInForm}<iframe src="${own}"></iframe>`, { host: 'two.localhost' }))
  const framed = page.frameLocator('iframe').getByLabel('Password')
  await expect
    .poll(() =>
      call('fillLogin', { tabId, id: 1 }).then(
        () => true,
        () => false,
      ),
    )
    .toBe(true)
  await expect(framed).toHaveValue('pecan-43y')
  await expect(page.getByLabel('Password')).toHaveValue('')

  // Nothing is filled in, or offered, in an agent's tab.
  await win.errand.cli(['navigate', site.page('Hello')])
  const agents = (await call('getState')).spaces.find(({ owner }) => owner === 'outside')
  await expect(call('fillLogin', { tabId: agents.activeTabId, id: 1 })).rejects.toThrow('An agent is working')
  expect(/walnut-42x|pecan-43y/.test(storedBytes(win.errand))).toBe(false)
})

test('two steps, a suggested password, a popup and HTTP authentication are saved too', async ({ win, site }) => {
  const { open, choose, question } = await browsing(win)
  const { call } = commands(win)
  const offer = win.region('Password')
  site.page('Welcome', { path: '/done' })
  site.page(form('/done', PASSWORD), { path: '/second' })
  const first = site.page(form('/second', USER))
  const page = await open(first)
  await page.getByLabel('User').fill('grace')
  await page.getByLabel('User').press('Enter')
  await page.getByLabel('Password').fill('walnut-42x')
  await page.evaluate(() => document.forms[0]!.submit())
  await expect(offer.getByLabel('User name')).toHaveValue('grace')
  await win.button('Save password').click()

  await page.goto(first)
  await page.getByLabel('User').click()
  for (const [label, value] of [
    ['User', 'grace'],
    ['Password', 'walnut-42x'],
  ] as const) {
    await expect
      .poll(async () => (await call('getState')).fillOffer?.form)
      .toBe(label === 'User' ? 'username' : 'password')
    await win.button('Fill in grace').click()
    await expect(page.getByLabel(label)).toHaveValue(value)
    await page.getByRole('button').click()
  }
  await expect(page.getByText('Welcome')).toBeVisible()

  await page.goto(
    site.page(form('/done', ['old', 'new', 'again'].map((name) => `<input type=password name=${name}>`).join(''))),
  )
  await page.locator('[name=old]').fill('walnut-42x')
  await win.button('Passwords').click()
  await choose('Suggest a strong password')
  await expect(page.locator('[name=again]')).toHaveValue(/^.{16}$/)
  await page.getByRole('button').click()
  await win.button('Update password').click()
  await expect(offer).toBeHidden()
  const { password } = await call('readLogin', { id: 1 })
  expect([...new URLSearchParams(posts(site).at(-1)).values()]).toEqual(['walnut-42x', password, password])

  const inPopup = site.page(`${USER}${PASSWORD}<button onclick="setTimeout(() => window.close(), 100)">Go</button>`, {
    host: 'two.localhost',
  })
  await page.goto(site.page(`<button onclick="window.open('${inPopup}')">Open</button>`))
  await page.getByRole('button').click()
  const popup = await win.tab(inPopup)
  await popup.getByLabel('Password').fill('hazel-44z')
  await popup.getByRole('button').click()
  await expect(offer).toContainText('two.localhost')
  await win.button('Never').click()
  await expect.poll(async () => (await call('getState')).offerSettings.never).toEqual([site.url('', 'two.localhost')])

  const given: string[] = []
  const guarded = site.route(
    '/guarded',
    ({ headers: { authorization } }, response) => {
      if (authorization) given.push(atob(authorization.slice('Basic '.length)))
      response.writeHead(authorization ? 200 : 401, { ...HTML, 'www-authenticate': 'Basic realm=x' }).end('Inside')
    },
    'one.localhost',
  )
  await win.browseTo(guarded)
  await question.getByLabel('User name').fill('linus')
  await question.getByLabel('Password').fill('almond-45w')
  await win.button('Sign in').click()
  await win.button('Save password').click()
  await call('newSpace', { signedOut: true })
  await call('openAddress', { address: guarded })
  await expect(question.getByRole('button', { name: /saved login/ })).toHaveText([/linus/])
  await win.picture('saved-authentication')
  await win.button('Use saved login: linus').click()
  await expect.poll(() => given).toEqual(['linus:almond-45w', 'linus:almond-45w'])
})

test('Settings generates, shows, edits, copies and exports a password', async ({ win }) => {
  await browsing(win)
  await win.openSettings('Logins')
  const logins = win.region('Saved logins')
  await logins.getByLabel('Site').fill('shop.test')
  await win.button('Generate').click()
  await expect(logins.getByLabel('Password')).toHaveValue(/^.{16}$/)
  const password = await logins.getByLabel('Password').inputValue()
  await win.button('Save login').click()
  await expect(logins.getByRole('listitem')).toContainText('No user name')
  await checkScreen(win, 'logins')

  await win.button('Show or edit the login at https://shop.test').click()
  const editor = win.ui.getByRole('dialog')
  await expect(editor.getByLabel('Password')).toHaveAttribute('type', 'password')
  await editor.getByRole('button', { name: 'Show' }).first().click()
  await expect(editor.locator('[type=text]')).toHaveValue(password)
  await editor.getByLabel('User name').fill('buyer')
  await editor.getByLabel('Note').fill('Locker 7719')
  await editor.getByLabel('one-time codes').fill('JBSWY3DPEHPK3PXP')
  await win.picture('edit-login')
  await win.button('Save').click()
  await win.button('Copy for buyer at https://shop.test').click()
  await expect.poll(() => win.app.evaluate(({ clipboard }) => clipboard.readText())).toBe(password)

  const path = join(win.errand.folder, 'out.csv')
  await win.chooseFile(path)
  await win.button('Export…').click()
  await win.button('Export').click()
  await expect(win.ui.getByText('Saved your passwords as out.csv.')).toBeVisible()
  expect(readFileSync(path, 'utf8')).toContain(
    `"https://shop.test","buyer","${password}","Locker 7719","JBSWY3DPEHPK3PXP"`,
  )
  expect(statSync(path).mode & 0o777).toBe(0o600)
  rmSync(path)
  const stored = storedBytes(win.errand)
  expect([password, 'Locker 7719', 'JBSWY3DPEHPK3PXP'].filter((secret) => stored.includes(secret))).toEqual([])
})
