import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { WebContentsView } from 'electron'
import { expect, type ErrandWindow } from './window.ts'

export const xdotool = async (...args: (string | number)[]) =>
  (await promisify(execFile)('xdotool', args.map(String))).stdout.trim()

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
      await page.waitForLoadState()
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
