import { readdirSync, readFileSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { test as onDesktop, xdotool } from '../support/desktop.ts'
import { expect, test } from '../support/window.ts'

test("find, and a zoom that holds for a site and never for an agent's tab", async ({ win, site }) => {
  const { open, row } = await browsing(win)
  const lamps = site.page(`<title>Lamps</title><p>A lamp, another lamp and a third LAMP.</p>
    <button onclick="record(devicePixelRatio + ' ' + innerWidth)">Measure</button>`)
  const page = await open(lamps)
  await win.menu('Find in page')
  const find = win.ui.getByRole('search', { name: 'Find in page' })
  await expect(find.getByRole('searchbox')).toBeFocused()
  await win.ui.keyboard.type('lamp')
  await expect(find.getByRole('status')).toHaveText('1 of 3')
  await win.ui.keyboard.press('Shift+Enter')
  await expect(find.getByRole('status')).toHaveText('3 of 3')

  await win.errand.cli(['navigate', `${lamps}?agent`])
  await win.menu('Zoom in')
  await win.menu('Zoom in')
  await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBe(1.25)
  await checkScreen(win, 'find-and-zoom')
  await find.getByRole('searchbox').fill('sofa')
  await expect(find.getByRole('status')).toHaveText('No matches')
  await find.getByRole('searchbox').press('Escape')
  await expect(find).toBeHidden()

  const sibling = await open(site.page('Same site'))
  await expect.poll(() => sibling.evaluate(() => devicePixelRatio)).toBe(1.25)
  const stranger = site.page('Another site', { host: 'localhost' })
  await sibling.goto(stranger)
  await expect.poll(() => sibling.evaluate(() => devicePixelRatio)).toBe(1)
  await win.errand.cli(['click', 'button'])

  // Taken over, the tab is the user's and has their zoom. Handed back, it loses it.
  const agents = await win.tab('?agent')
  await row('Agent').click()
  await win.takeOver('Control')
  await expect.poll(() => agents.evaluate(() => devicePixelRatio)).toBe(1.25)
  await win.handBack('Control')
  await win.errand.cli(['click', 'button'])
  await expect.poll(site.records).toEqual(['1 1280', '1 1280'])

  await row('Personal').click()
  await row('Lamps').click()
  await win.button('Reset zoom from 125%').click()
  await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBe(1)
})

test('downloads show their progress, and can be cancelled, opened and saved from a page', async ({ win, site }) => {
  const { open, recordOpening } = await browsing(win)
  const responses = new Map<string, ServerResponse>()
  const link = (name: string) => {
    const url = site.route(`/${name}`, (_, response) => {
      response.writeHead(200, { 'content-disposition': `attachment; filename=${name}`, 'content-length': 8000 })
      responses.set(name, response)
      response.write('x'.repeat(4000), () => name === 'broken.zip' && response.destroy())
    })
    return `<a href="${url}">${name}</a> `
  }
  const names = ['report.csv', 'film.mp4', 'broken.zip', 'setup.exe']
  const page = await open(site.page(`<title>Con</title>${names.map(link).join('')}`))
  const opened = await recordOpening()
  for (const name of names) {
    await page.getByRole('link', { name }).click({ noWaitAfter: true })
    await expect.poll(() => responses.has(name)).toBe(true)
  }
  await win.button('Recent downloads').click()
  const item = (name: string) => win.ui.getByRole('listitem').filter({ hasText: name })
  await expect(item('report.csv')).toContainText('4.0 kB of 8.0 kB')
  for (const name of ['report.csv', 'setup.exe']) responses.get(name)!.end('x'.repeat(4000))
  await expect(item('broken.zip')).toContainText('Broke off')
  await checkScreen(win, 'downloads-popover')
  await win.button('Cancel film.mp4').click()
  await expect(item('film.mp4')).toContainText('Cancelled')
  await win.ui.keyboard.press('Escape')

  await win.menu('Save as PDF')
  await win.button('Downloads').click()
  await expect(item('_Con.pdf')).toBeVisible()
  await checkScreen(win, 'downloads')
  const folder = join(win.errand.home, 'downloads')
  expect(readFileSync(join(folder, '_Con.pdf'), 'latin1')).toMatch(/^%PDF/)
  for (const name of ['report.csv', 'setup.exe']) await item(name).getByRole('button').first().click()
  await expect.poll(opened).toEqual([`open ${join(folder, 'report.csv')}`, `show ${join(folder, 'setup.exe')}`])
  await win.button('Clear list').click()
  await expect(win.region('Downloads')).toContainText('No downloads')
  await expect.poll(() => readdirSync(folder).toSorted()).toEqual(['_Con.pdf', 'report.csv', 'setup.exe'])
})

onDesktop("with a real pointer: a link's address, the page's menu, full screen and DevTools", async ({ win, site }) => {
  const { open, views, tabs, window, shownUrl } = await browsing(win)
  const linked = site.page('<title>Linked</title>')
  const start =
    site.page(`<title>Start</title><style>body { margin: 0 } a, button { display: block; width: 300px; height: 100px }</style>
      <a href="${linked}">A link</a><button onclick="document.body.requestFullscreen()">Watch</button>`)
  const page = await open(start)
  const pointAt = async (x: number, y: number) => {
    const [own, [view]] = [await window.evaluate((each) => each.getContentBounds()), await views()]
    await xdotool('mousemove', own.x + view!.x + x, own.y + view!.y + y)
  }

  // A page that has not drawn yet does not notice the pointer.
  let x = 50
  await expect.poll(() => pointAt(x++, 50).then(views)).toHaveLength(2)
  await expect((await win.tab('data:text/html')).locator('div')).toHaveText(linked)
  const windowCount = async () => (await xdotool('search', '--onlyvisible', '--name', '')).split('\n').length
  const withoutMenu = await windowCount()
  await xdotool('click', 3)
  await expect.poll(windowCount).toBeGreaterThan(withoutMenu)
  await win.picture('page-menu')
  await xdotool('key', 'Down', 'Return')
  await expect(tabs).toHaveText(['Start', 'Linked'])
  expect(await shownUrl()).toBe(start)

  await pointAt(50, 150)
  await expect.poll(views).toHaveLength(1)
  await xdotool('click', 1)
  await expect
    .poll(async () => (await views())[0])
    .toMatchObject({ x: 0, y: 0, width: await page.evaluate(() => screen.width) })
  await win.picture('full-screen')
  await xdotool('key', 'Escape')
  await expect.poll(async () => (await views())[0]!.x).toBeGreaterThan(0)
  await expect.poll(() => window.evaluate((own) => own.isFullScreen())).toBe(false)

  // The keyboard follows the switch, so a second shortcut works too.
  await xdotool('key', 'ctrl+Tab')
  await expect.poll(shownUrl).toBe(linked)
  const focused = () => win.app.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.getURL())
  await expect.poll(focused).toBe(linked)
  await xdotool('key', 'F12')
  await expect
    .poll(() =>
      win.app.evaluate(({ webContents }) =>
        webContents
          .getAllWebContents()
          .find((each) => each.isDevToolsOpened())
          ?.getURL(),
      ),
    )
    .toBe(linked)
})
