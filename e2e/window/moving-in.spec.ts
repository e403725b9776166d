import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInstance } from '../support/errand.ts'
import { startKeyring } from '../support/keyring.ts'
import { liveInChromium } from '../support/other-browsers/chromium.ts'
import { liveInFirefox } from '../support/other-browsers/firefox.ts'
import type { Life } from '../support/other-browsers/life.ts'
import type { Site } from '../support/site.ts'
import { test as base, expect, openWindow, storedBytes, type ErrandWindow } from '../support/window.ts'

const PASSWORD = 'pässword-from-before'
// Playwright's own switches would keep Chromium away from any keyring.
const USE_KEYRING = ['--password-store=gnome-libsecret']

const test = base.extend<{ keyring: Awaited<ReturnType<typeof startKeyring>> }>({
  keyring: async ({}, use) => {
    const keyring = await startKeyring()
    await use(keyring)
    keyring.close()
  },
  errand: async ({ keyring }, use) => {
    const errand = createInstance(keyring.env, 'data')
    await use(errand)
    await errand.dispose()
  },
})
test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keychain.")
test.slow()

/** A person who has signed in at two sites. `cookiesAt` is what each host's account page was last sent. */
function signedInAt(site: Site) {
  const cookiesAt = new Map<string, string[]>()
  const hostOf = (host = '') => host.split(':')[0]!
  site.route('/sign-in', ({ headers }, response) => {
    const lasting = `lasting=${hostOf(headers.host)}; Max-Age=86400; HttpOnly; SameSite=Lax; Path=/`
    const others = ['brief=yes; Path=/', 'elsewhere=1; Max-Age=86400; Path=/other']
    response.writeHead(302, { 'set-cookie': [lasting, ...others], location: '/account' }).end()
  })
  site.route('/account', ({ headers }, response) => {
    cookiesAt.set(hostOf(headers.host), headers.cookie?.split('; ').toSorted() ?? [])
    const state = headers.cookie?.includes('lasting=') ? 'Ada' : 'nobody'
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<title>Your account</title><p>Signed in: ${state}`)
  })
  const life: Life = {
    visits: ['one.localhost', 'two.localhost'].map((host) => site.url('/sign-in', host)),
    bookmarks: [
      { title: 'Café <b>', url: site.url('/cafe') },
      { title: 'A tool', url: 'javascript:void(0)' },
    ],
    logins: [{ origin: site.url('', 'localhost'), username: 'ada', password: PASSWORD, note: 'The blue account' }],
  }
  return { life, cookiesAt }
}

function fingerprint(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(
      ({ parentPath, name }) =>
        `${name} ${createHash('sha1')
          .update(readFileSync(join(parentPath, name)))
          .digest('hex')}`,
    )
}

/** What Errand holds, through the window's own commands. */
function holdings({ ui }: ErrandWindow) {
  return ui.evaluate(async () => {
    const { call } = window.errand
    const { logins } = await call('getState', undefined)
    const bookmarks = await call('listBookmarks', { query: 'cafe', folderId: null, limit: 9 })
    const folders = await call('listFolders', undefined)
    return {
      logins: await Promise.all(logins.map(({ id }) => call('readLogin', { id }))),
      bookmarks: bookmarks.map(({ title, folderId }) => [
        ...folders.find(({ id }) => id === folderId)!.path.map((folder) => folder.title),
        title,
      ]),
      history: (await call('listHistory', { query: '', limit: 9 })).map(({ url }) => url).toSorted(),
    }
  })
}

test('from the first launch, five clicks reach a task on a site that was signed in to in Chromium', async ({
  errand,
  site,
}) => {
  const { life, cookiesAt } = signedInAt(site)
  const profile = await liveInChromium(errand.env, life, 'gnome-libsecret')
  const before = fingerprint(profile)
  const [one, two] = ['one.localhost', 'two.localhost'].map((host) => site.url('/account', host)) as [string, string]
  cookiesAt.clear()

  const win = await openWindow(errand, {}, USE_KEYRING)
  const dialog = win.ui.getByRole('dialog')
  await win.picture('move-welcome')
  await win.button('Import from your browser').click()
  await dialog.getByRole('checkbox', { name: 'one.localhost' }).click()
  await win.picture('move-choices')
  await win.button('Import').click()
  await expect(dialog.getByRole('status')).toContainText('Finished')
  await expect(dialog).toContainText('1 bookmark left out: not for a website')
  await win.picture('move-report')
  const brought = { logins: life.logins, bookmarks: [['Bookmarks bar', 'Work', 'Café <b>']], history: [one, two] }
  expect(await holdings(win)).toEqual(brought)
  await win.button('Write a task').click()
  await expect(win.ui.getByRole('textbox', { name: 'Task', exact: true })).toBeFocused()
  await win.ui.keyboard.insertText(`Open ${one}\nRead "Signed in: …"`)
  await win.button('Run').click()
  await expect(win.region('Result')).toContainText('Ada')
  expect(cookiesAt.get('one.localhost')).toEqual(['brief=yes', 'lasting=one.localhost'])

  // The site that was not ticked is neither signed in nor asked about.
  expect((await errand.cli(['navigate', two])).stdout).toContain('nobody')
  const visit = errand.cli(['navigate', one])
  await expect(win.ui.getByText('You are signed in there')).toBeVisible()
  await win.button('Deny').click()
  expect((await visit).code).not.toBe(0)

  await win.openSettings('Import')
  await win.button('Import from your browser').click()
  await dialog.getByRole('checkbox', { name: 'one.localhost' }).click()
  await win.button('Import').click()
  await expect(dialog).toContainText('2 pages already here')
  expect(await holdings(win)).toEqual(brought)

  const { socket, call } = await errand.connect()
  expect(await call({ method: 'listOtherProfiles' } as never)).toMatchObject({ status: 'usage' })
  socket.end()
  await win.app.close()
  expect(fingerprint(profile)).toEqual(before)
  expect(readdirSync(join(errand.home, 'import-copies'))).toEqual([])
  expect(storedBytes(errand)).not.toContain('from-before')
})

test('a running Firefox gives its sign-ins, after a keychain that refuses and a damaged file gave nothing', async ({
  errand,
  site,
  keyring,
}) => {
  const { life, cookiesAt } = signedInAt(site)
  const profile = await liveInChromium(errand.env, life, 'gnome-libsecret')
  keyring.run('secret-tool', 'clear', 'application', 'chromium')
  const firefox = await liveInFirefox(errand.env, life, 'primary')
  cookiesAt.clear()
  const win = await openWindow(errand, {}, USE_KEYRING)
  try {
    const dialog = win.ui.getByRole('dialog')
    const tickAndImport = async () => {
      await dialog.getByRole('checkbox', { name: 'two.localhost' }).check()
      await win.button('Import').click()
    }
    await win.button('Import from your browser').click()
    await dialog.getByLabel('Browser').selectOption({ label: 'Chromium' })
    await tickAndImport()
    await expect(dialog.getByRole('alert')).toContainText(/keychain did not give Chromium’s key.*Nothing was imported/)
    await win.picture('move-refused')
    await dialog.getByRole('checkbox', { name: 'two.localhost' }).uncheck()
    await dialog.getByRole('checkbox', { name: 'Passwords' }).uncheck()
    writeFileSync(join(profile, 'History'), readFileSync(join(profile, 'History')).fill(7, 4096, 40_000))
    await win.button('Import').click()
    await expect(dialog.getByRole('alert')).toHaveText('Chromium’s file “History” is damaged. Nothing was imported.')

    await dialog.getByLabel('Browser').selectOption({ label: 'Firefox' })
    await tickAndImport()
    await expect(dialog.getByRole('alert')).toContainText('not Firefox’s primary password')
    expect(await holdings(win)).toEqual({ logins: [], bookmarks: [], history: [] })
    await dialog.getByLabel('primary password').fill('primary')
    await win.button('Import').click()
    await expect(dialog.getByRole('status')).toContainText('Finished')
    expect(await holdings(win)).toEqual({
      logins: [{ ...life.logins[0], note: undefined }],
      bookmarks: [['Bookmarks Toolbar', 'Work', 'Café <b>']],
      history: ['one.localhost', 'two.localhost'].map((host) => site.url('/account', host)),
    })
    await win.button('Write a task').click()
    await win.browseTo(site.url('/account', 'two.localhost'))
    await expect.poll(() => cookiesAt.get('two.localhost')).toEqual(['brief=yes', 'lasting=two.localhost'])
  } finally {
    await Promise.all([win.app.close(), firefox.kill()])
  }
})
