import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { commands } from '../support/commands.ts'
import type { Turn } from '../support/scripted-model.ts'
import type { Site } from '../support/site.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

const ARABIC = 'صفحة ذات عنوان طويل جدا من اليمين إلى اليسار لاختبار القص في الشريط الجانبي'
const TONE = `<button onclick="const audio = new AudioContext(), tone = audio.createOscillator(); tone.connect(audio.destination); tone.start()">Play</button>`

function titled(site: Site, title: string, body = '', host?: string) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="hsl(${title.length * 47} 70% 50%)"/></svg>`
  const icon = site.route(`/icon-${title.length}`, (_, response) => response.end(svg), host)
  return site.page(`<title>${title}</title><link rel=icon href="${icon}"><h1>${title}</h1>${body}`, { host })
}

test('tabs and Spaces are arranged by pointer and by keyboard', async ({ win, site }) => {
  const { open, tabs, row, choose, fromMenuOf, shownUrl, sidebar } = await browsing(win)
  const urls = ['One', 'Second', ARABIC].map((title) => titled(site, title, '<input aria-label=Note>'))
  for (const url of urls) await open(url)
  await expect(tabs).toHaveText(['One', 'Second', ARABIC])
  await expect(row('One').locator('img')).toHaveAttribute('src', /^data:image\/svg/)

  await row(ARABIC).dragTo(row('One'))
  await expect(tabs).toHaveText([ARABIC, 'One', 'Second'])
  await row(ARABIC).press('Alt+ArrowDown')
  await expect(tabs).toHaveText(['One', ARABIC, 'Second'])
  await expect(row(ARABIC)).toBeFocused()

  // A menu is never behind the page.
  await row('Second').click({ button: 'right' })
  await expect.poll(shownUrl).toBeUndefined()
  await expect(win.ui.locator('.native-page img')).toBeVisible()
  await win.picture('tab-menu')
  await choose('Pin')
  await expect.poll(shownUrl).toBe(urls[2])
  await row('One').dragTo(row('Second'))
  await expect(tabs).toHaveText(['Second', 'One', ARABIC])

  await fromMenuOf('One', 'Duplicate')
  await expect(tabs).toHaveText(['Second', 'One', 'One', ARABIC])
  await win.menu('Close tab')
  await expect(tabs).toHaveCount(3)
  await row('One').press('Delete')
  await expect(tabs).toHaveText(['Second', ARABIC])
  await win.menu('Reopen what was closed')
  await expect(tabs).toHaveText(['Second', 'One', ARABIC])
  await win.menu('Next tab')
  await expect.poll(shownUrl).toBe(urls[2])

  await win.button('New Space').click()
  await choose('New Space')
  await row('Space 2').press('F2')
  await win.ui.getByRole('textbox', { name: 'Name' }).fill(' ')
  await win.button('Save').click()
  await expect(win.ui.getByRole('dialog')).toContainText('Give it a name.')
  await win.ui.getByRole('textbox', { name: 'Name' }).fill('Trip')
  await win.ui.getByRole('radio', { name: 'orange' }).check()
  await checkScreen(win, 'space-editor')
  await win.button('Save').click()
  await expect(sidebar.getByRole('listitem', { name: 'Trip' })).toHaveAttribute('data-colour', 'orange')
  await row('Trip').dragTo(row('Personal'))
  await expect(sidebar.locator('.space-button')).toHaveText([/Trip/, /Personal/])

  // The page lives on in its new Space.
  await row('Personal').click()
  const page = await win.tab(urls[2]!)
  await page.getByLabel('Note').fill('Window seat')
  await row(ARABIC).dragTo(row('Trip'))
  await expect(tabs).toHaveText(['Second', 'One'])
  await row('Trip').click()
  await expect.poll(shownUrl).toBe(urls[2])
  await expect(page.getByLabel('Note')).toHaveValue('Window seat')

  const thumbnailOfShown = async () => {
    const { activeSpaceId } = await window.errand.call('getState', undefined)
    return window.errand.call('getThumbnail', { spaceId: activeSpaceId })
  }
  await expect.poll(() => win.ui.evaluate(thumbnailOfShown)).toBeDefined()
  await win.errand.cli(['navigate', `${win.practiceUrl}/shop`, '--space', 'Research'])
  await row('Personal').click()
  await expect.poll(shownUrl).toBe(urls[0])
  await expect.poll(() => win.ui.evaluate(thumbnailOfShown)).toBeDefined()
  await checkScreen(win, 'sidebar')
  await win.button('Overview').click()
  const overview = win.region('Overview')
  for (const name of ['Trip', 'Personal', 'Research'])
    await expect(overview.getByRole('listitem').filter({ hasText: name }).locator('.space-picture > img')).toBeVisible()
  await overview.getByRole('button', { name: 'Close Space Trip' }).click()
  await expect(win.region('Archive')).toContainText('Trip')
  await checkScreen(win, 'overview')
  await win.region('Archive').getByRole('button', { name: /^Trip/ }).click()
  await expect.poll(shownUrl).toBe(urls[2])
})

test('a profile has its own cookies, and a signed-out Space leaves nothing behind', async ({ errand, site }) => {
  const win = await openWindow(errand)
  const { open, row, choose, fromMenuOf, sidebar } = await browsing(win)
  const account = site.page(
    `<title>Account</title><script>record(document.cookie); document.cookie = location.search.slice(1) + '; max-age=999'</script>`,
  )
  await open(`${account}?who=home`)

  await win.openSettings('Profiles')
  await win.button('Add profile').click()
  await win.ui.getByRole('textbox', { name: 'Name' }).fill('main')
  await win.button('Save').click()
  await expect(win.ui.getByRole('dialog')).toContainText('There is already a profile named "main".')
  await win.ui.getByRole('textbox', { name: 'Name' }).fill('Work')
  await win.button('Save').click()
  await checkScreen(win, 'profiles')
  await win.button('New Space in Work').click()
  await expect(row('Space 2')).toHaveAccessibleDescription('Work')
  await open(`${account}?who=work`)

  await win.button('New Space').click()
  await choose('New signed-out Space')
  await open(`${account}?who=zanzibar`)
  const secret = await open(
    titled(site, 'Zanzibar', '<a href="data:text/plain,hi" download=note.txt>Get</a>', 'two.localhost'),
  )
  await secret.evaluate(() => localStorage.setItem('place', 'zanzibar'))
  await win.menu('Zoom in')
  await secret.getByRole('link').click()
  await expect(win.button('Recent downloads')).toBeVisible()
  await win.menu('Close tab')
  await expect(row('Zanzibar')).toBeHidden()
  await fromMenuOf('Signed out', 'Close Space')
  await win.menu('Reopen what was closed')
  await win.button('Downloads').click()
  await expect(win.region('Downloads')).toContainText('No downloads')
  await expect(sidebar).not.toContainText(/Signed out|Zanzibar/)

  // In another profile the page loads again, with that profile's cookies.
  await row('Space 2').click()
  await fromMenuOf('Account', 'Move to Space', 'Personal')
  await row('Personal').click()
  await expect.poll(site.records).toEqual(['', '', '', 'who=home'])

  await win.openSettings('Profiles')
  await win.button('Delete Work').click()
  await win.button('Delete').click()
  await expect(row('Space 2')).toBeHidden()
  await Promise.all([win.app.waitForEvent('close'), win.menu('Quit Errand')])
  expect(storedBytes(errand)).toMatch(/"name":"Personal".*?"title":"Account"/)
  expect(storedBytes(errand)).not.toMatch(/zanzibar|two\.localhost/i)
  await errand.serve()
  await expect.poll(() => readdirSync(join(errand.home, 'Partitions'))).toEqual(['default'])
  expect(existsSync(join(errand.home, 'downloads', 'note.txt'))).toBe(true)
})

test('after a crash the tabs and the window come back, and only the tab that shows loads', async ({ errand, site }) => {
  const first = await openWindow(errand)
  const before = await browsing(first)
  const [mail, form, news] = ['Mail', 'Sign-in', 'Today'].map((title) => titled(site, title)) as [
    string,
    string,
    string,
  ]
  await first.resize(1100, 720)
  await before.open(mail)
  await first.menu('Pin or unpin tab')
  await expect(before.row('Mail')).toHaveAccessibleDescription(/pinned/)
  await before.open(`${form}?user=ada&password=hunter2222`)
  await before.open(news)
  await expect(before.row('Today').locator('img')).toBeVisible()
  await errand.cli(['navigate', site.page('Outside'), '--space', 'Research'])
  await expect.poll(() => storedBytes(errand)).toMatch(/"title":"Today"}\],"index":0},"icon"[^]*/)
  await expect.poll(() => storedBytes(errand)).toContain('"width":1100')
  first.app.process().kill('SIGKILL')
  await first.app.waitForEvent('close')

  site.requests.length = 0
  const win = await openWindow(errand)
  const { tabs, row, shownUrl, awake, window, sidebar } = await browsing(win)
  await expect(tabs).toHaveText(['Mail', form.replace('http://', ''), 'Today'])
  await expect.poll(shownUrl).toBe(news)
  expect(await awake()).toEqual([news])
  await expect(row('Mail')).toHaveAccessibleDescription('pinned, asleep')
  await expect(row('Mail').locator('img')).toBeVisible()
  await expect(sidebar).not.toContainText('Research')
  expect(await window.evaluate((own) => own.getSize())).toEqual([1100, 720])
  await row('Mail').click()
  await expect.poll(shownUrl).toBe(mail)
  await win.app.close()
})

test('idle tabs sleep, unless they play sound or hold unsaved input', async ({ win, site }) => {
  const { open, row, awake, passMinutes, shownUrl } = await browsing(win)
  const idle = `${titled(site, 'Idle', '<input value=lamps><select><option>A<option>B</select>')}?q=lamps`
  const draft = titled(
    site,
    'Draft',
    `<iframe src="${site.page('<textarea></textarea>', { host: 'localhost' })}"></iframe>`,
  )
  const [radio, shown] = [titled(site, 'Radio', TONE), titled(site, 'Shown')]
  await open(idle)
  await (await open(draft)).frameLocator('iframe').locator('textarea').fill('Dear Ada')
  await (await open(radio)).getByRole('button').click()
  await expect(win.button('Mute Radio')).toBeVisible()
  await open(shown)

  await passMinutes(31)
  await win.button('Mute Radio').click()
  await expect(row('Idle')).toHaveAccessibleDescription('asleep')
  await expect(win.button('Unmute Radio')).toBeVisible()
  expect((await awake()).toSorted()).toEqual([draft, radio, shown].toSorted())
  await row('Idle').click()
  await expect.poll(shownUrl).toBe(idle)
})

test('finished tasks are archived beyond the latest five, and a follow-up brings one back', async ({ win, site }) => {
  const visit = (url: string): Turn[] => [
    () => ['navigate', { url }],
    () => ['finish', { status: 'done', answer: 'Seen.' }],
  ]
  const urls = Array.from({ length: 7 }, (_, index) =>
    titled(site, `Page ${index}`, '<input aria-label=Amount value=1>'),
  )
  const model = await win.withModel([
    ...urls.flatMap(visit),
    () => ['snapshot', {}],
    () => ['fill', { target: 'input', text: '12' }],
    () => ['finish', { status: 'done', answer: 'Again.' }],
  ])
  const { sidebar, awake, passMinutes } = await browsing(win)
  const agents = sidebar.getByRole('list', { name: 'Agents’ Spaces' }).getByRole('listitem')
  const ids: string[] = []
  for (const [index, url] of urls.entries()) {
    const started = await win.ui.evaluate(
      (text) => window.errand.call('startTask', { text }),
      `Look ${index} at ${url}`,
    )
    ids.push(started.taskId)
    await expect(agents.first()).toHaveText(new RegExp(`Look ${index}.*Done`))
  }
  await expect(agents).toHaveCount(5)
  await checkScreen(win, 'finished-tasks')
  await passMinutes(6)
  await sidebar.getByRole('button', { name: 'Personal', exact: true }).click()
  await expect.poll(awake).toEqual([])

  await win.ui.evaluate((taskId) => window.errand.call('tellTask', { taskId, text: 'Look again' }), ids[0]!)
  await expect(agents.first()).toHaveText(/Look 0.*Done/)
  await expect.poll(() => model.requests.at(-2)?.messages.at(-1)?.content).toContain('# Page 0')

  await passMinutes(13 * 60)
  await sidebar.getByRole('button', { name: 'Personal', exact: true }).click()
  // What the agent filled in would be lost, so that Space stays.
  await expect(agents).toHaveText([/Look 0/])
  await win.button('Overview').click()
  await expect(win.region('Archive').getByRole('listitem')).toHaveCount(6)
})

test('a new Space keeps to the profile, and a signed-out Space’s tabs are suggested only there', async ({
  win,
  site,
}) => {
  const { open } = await browsing(win)
  const { call } = commands(win)
  const active = async () => {
    const { spaces, activeSpaceId } = await call('getState')
    return spaces.find(({ id }) => id === activeSpaceId)
  }
  await call('addProfile', { name: 'Work' })
  const work = (await call('getState')).profiles.at(-1).id
  await call('newSpace', { profileId: work })
  await win.menu('New Space')
  await expect.poll(active).toMatchObject({ name: 'Space 3', profileId: work })

  async function suggested() {
    const { suggestions } = await call('suggest', { text: 'surprise', mayComplete: false })
    await win.menu('Command palette')
    await expect(win.ui.getByRole('option').first()).toBeVisible()
    const inPalette = await win.ui.getByRole('option', { name: /Surprise/ }).count()
    await win.ui.keyboard.press('Escape')
    return [suggestions.filter(({ kind }) => kind === 'tab').length, inPalette]
  }
  await call('newSpace', { signedOut: true })
  await open(site.page('<title>Surprise party</title>'))
  await open(site.page('<title>Weather</title>'))
  expect(await suggested()).toEqual([1, 1])
  await win.menu('Previous Space')
  expect(await suggested()).toEqual([0, 0])
})
