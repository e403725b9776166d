import type { WebContentsView } from 'electron'
import { VOUCHER_CODE } from '../../resources/practice-site/index.ts'
import { expect, type ErrandWindow } from './window.ts'

/** Ticks the practice site's box. The page may still be moving into the window, so a click can miss. */
export async function solveCaptcha(win: ErrandWindow) {
  const page = await win.tab('/captcha')
  await expect(async () => {
    if ((await win.practiceState()).captchasSolved > 0) return
    const frame = (await page.locator('iframe').boundingBox({ timeout: 2000 }))!
    await page.mouse.click(frame.x + 30, frame.y + frame.height / 2)
    await expect(page.getByText(VOUCHER_CODE)).toBeVisible({ timeout: 2000 })
  }).toPass()
  await expect(page.getByText(VOUCHER_CODE)).toBeVisible()
}

/** What the browsing tests do with the window. It leaves the first-run screen. */
export async function browsing(win: ErrandWindow) {
  const { ui, app } = win
  await expect(win.button('Skip for now').or(win.button('Overview'))).toBeVisible()
  if (await win.button('Skip for now').isVisible()) await win.button('Skip for now').click()
  const window = await app.browserWindow(ui)
  const sidebar = ui.getByRole('navigation', { name: 'Spaces' })
  const row = (name: string) => sidebar.getByRole('button', { name, exact: true })
  const choose = (name: string) => ui.getByRole('menuitem', { name, exact: true }).click()
  /** The native views that lie over the interface, lowest first. */
  const views = () =>
    window.evaluate(({ contentView }) =>
      (contentView.children as WebContentsView[]).map((view) => ({
        url: view.webContents.getURL(),
        ...view.getBounds(),
      })),
    )

  return {
    window,
    sidebar,
    row,
    choose,
    views,
    tabs: sidebar.getByRole('list', { name: 'Tabs' }).getByRole('listitem'),
    question: ui.getByRole('alertdialog'),
    shownUrl: async () => (await views())[0]?.url,
    /** The addresses of the tabs that are awake. */
    awake: () =>
      app.evaluate(({ webContents }) =>
        webContents
          .getAllWebContents()
          .map((contents) => contents.getURL())
          .filter((url) => url.startsWith('http')),
      ),
    open: async (address: string) => {
      await ui.evaluate((url) => globalThis.window.errand.call('newTab', { address: url }), address)
      const page = await win.tab(address)
      await expect.poll(async () => (await views())[0]?.url).toBe(address)
      return page
    },
    fromMenuOf: async (name: string, ...items: string[]) => {
      await row(name).click({ button: 'right' })
      for (const item of items) await choose(item)
    },
    /** Stands in for the system's other applications. The function that it returns says what they were given. */
    recordOpening: async () => {
      const opened = await app.evaluateHandle(({ shell }) => {
        const given: string[] = []
        shell.openExternal = async (link) => void given.push(link)
        shell.openPath = async (path) => (given.push(`open ${path}`), '')
        shell.showItemInFolder = (path) => void given.push(`show ${path}`)
        return given
      })
      return () => opened.jsonValue()
    },
    /** Moves the main process's clock on. */
    passMinutes: async (minutes: number) => {
      await app.evaluate((_, ms) => {
        const now = Date.now
        Date.now = () => now() + ms
      }, minutes * 60_000)
    },
  }
}
