import { startKeyring } from '../support/keyring.ts'
import { expect, openWindow, storedBytes, test, type ErrandWindow } from '../support/window.ts'

test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")

const PASSWORD = 'correct-horse-42'
const FORM = `<form method=post action=/login><input name=user aria-label=User><input name=password type=password aria-label=Password>
  <button>Sign in</button></form><input aria-label=Search oninput="record(this.value)">`

async function saveLogin(win: ErrandWindow, site: string, password = PASSWORD) {
  await win.openSettings('Logins')
  const logins = win.region('Saved logins')
  await logins.getByLabel('Site').fill(site)
  await logins.getByLabel('User name').fill('buyer')
  await logins.getByLabel('Password').fill(password)
  await logins.getByRole('button', { name: 'Save login' }).click()
  return logins
}

test('with no keyring, a password is not stored', async ({ errand, site }) => {
  const win = await openWindow(errand, { XDG_CURRENT_DESKTOP: 'none', DESKTOP_SESSION: '' })
  await win.button('Skip for now').click()
  const logins = await saveLogin(win, site.url('/'))
  await expect(logins.getByRole('alert')).toContainText('no keyring')
  await expect(logins.getByRole('listitem')).toHaveCount(0)
  await win.app.close()
})

test('a saved password is typed by handle, only into a password field on its own origin, and is never shown', async ({
  errand,
  site,
}) => {
  const keyring = await startKeyring()
  // Playwright's own switches would keep Chromium away from any keyring.
  const win = await openWindow(errand, keyring.env, ['--password-store=gnome-libsecret'])
  try {
    site.route('/login', (_, response, body) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' })
        .end(`Welcome. You sent ${body}`),
    )
    const [own, other] = [site.page(FORM, { host: 'one.localhost' }), site.page(FORM, { host: 'two.localhost' })]
    const handle = '{{password:1}}'
    const model = await win.withModel([
      () => ['navigate', { url: other }],
      () => ['fill', { target: '[type=password]', text: handle }],
      () => ['navigate', { url: own }],
      () => ['fill', { target: '[aria-label=Search]', text: handle }],
      () => [
        ['fill', { target: '[name=user]', text: 'buyer' }],
        ['fill', { target: '[type=password]', text: handle }],
        ['click', { target: 'button' }],
      ],
      ({ last }) => ['finish', { status: 'done', answer: last }],
    ])
    await expect((await saveLogin(win, own)).getByRole('listitem')).toContainText('buyer')
    await win.region('Saved logins').scrollIntoViewIfNeeded()
    await win.picture('saved-logins')
    await win.run(`Compare ${other} and ${own}, using my saved password`)
    await expect(win.status).toHaveText('Done')

    const told = model.requests.map(({ messages }) => messages.at(-1)!.content)
    expect(told[1]).not.toContain('saved login')
    expect(told[3]).toContain(`note: saved login "buyer": fill its password field with ${handle}`)
    for (const refusal of [told[2], told[4]]) expect(refusal).toContain('only into a password field on its own site')
    expect(site.records()).toEqual([])
    expect(site.requests.filter(({ method }) => method === 'POST')).toMatchObject([
      { host: new URL(own).host, body: `user=buyer&password=${PASSWORD}` },
    ])
    expect(told[5]).toContain('You sent user=buyer&password=••••')
    expect(JSON.stringify(model.requests).includes(PASSWORD)).toBe(false)
    expect(storedBytes(errand).includes(PASSWORD)).toBe(false)
  } finally {
    await win.app.close()
    keyring.close()
  }
})

test('a saved password that is a common word is hidden only as the password', async ({ errand, site }) => {
  const keyring = await startKeyring()
  const win = await openWindow(errand, keyring.env, ['--password-store=gnome-libsecret'])
  try {
    site.route('/login', (_, response, body) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(`You sent ${body}<p><a href=/admin-users.csv>List</a>`),
    )
    site.route('/admin-users.csv', (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment' }).end('ada'),
    )
    const own = site.page(FORM, { host: 'one.localhost' })
    const other = site.page('Ask the admin about badminton', { host: 'two.localhost' })
    const model = await win.withModel([
      () => ['navigate', { url: own }],
      () => [
        ['fill', { target: '[name=user]', text: 'buyer' }],
        ['fill', { target: '[type=password]', text: '{{password:1}}' }],
        ['click', { target: 'button' }],
      ],
      () => ['click', { target: 'a' }],
      () => ['navigate', { url: other }],
      () => ['finish', { status: 'done', answer: 'Saved the list.' }],
    ])
    await expect((await saveLogin(win, own, 'admin')).getByRole('listitem')).toContainText('buyer')
    await win.run(`Get the admin list from ${own} and read ${other}`)
    await expect(win.status).toHaveText('Done')

    for (const text of [JSON.stringify(model.requests.at(-1)), storedBytes(errand)]) {
      const kept = ['Get the admin list', '/admin-users.csv', 'Ask the admin about badminton']
      expect(kept.filter((words) => !text.includes(words))).toEqual([])
    }
    expect(JSON.stringify(model.requests)).toContain('You sent user=buyer&password=••••')
  } finally {
    await win.app.close()
    keyring.close()
  }
})
