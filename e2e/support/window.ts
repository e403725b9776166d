import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { _electron, test as base, expect } from '@playwright/test'
import type { PracticeState } from '../../resources/practice-site/index.ts'
import { ON_X11 } from '../../src/shared/socket/protocol.ts'
import { createInstance, ROOT, type Instance } from './errand.ts'
import { startScriptedModel, type Turn } from './scripted-model.ts'
import { startSite, type Site } from './site.ts'

export const ELECTRON: string =
  process.env.ERRAND_ELECTRON ?? JSON.parse(readFileSync(join(ROOT, '.cache', 'runtime.json'), 'utf8')).electron

const MAPPING = join(import.meta.dirname, 'mapped-hosts.cjs')
const PICTURE_SIZES = [
  [1920, 1080],
  [1024, 700],
] as const

/** Opens the real window of an instance. */
export async function openWindow(errand: Instance, env: Record<string, string> = {}, switches: string[] = []) {
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [...sandbox, ON_X11, ...(env.MAPPED_HOSTS ? ['-r', MAPPING] : []), ROOT, ...switches],
    env: { ...errand.env, ...env },
    colorScheme: null,
  })
  // Without a listener, Playwright dismisses a page's dialogs before Errand sees them.
  app.context().on('dialog', () => {})
  // Playwright ends an app with `app.quit()`, which would wait for answers about unsaved pages and downloads.
  const close = app.close.bind(app)
  app.close = async () => {
    await app.evaluate(() => void process.emit('SIGTERM')).catch(() => {})
    await close()
  }
  // A link that the app was started with may open before the interface does.
  const findInterface = () => app.windows().find((page) => page.url().endsWith('/renderer/index.html'))
  await expect.poll(findInterface, { intervals: [20], timeout: 30_000 }).toBeDefined()
  const ui = findInterface()!
  await expect.poll(async () => (await errand.status()).running, { intervals: [50], timeout: 30_000 }).toBe(true)
  const practiceUrl: string = (await errand.status()).practiceUrl
  const region = (name: string) => ui.getByRole('region', { name, exact: true })
  const button = (name: string) => ui.getByRole('button', { name, exact: true })
  const task = ui.getByRole('article', { name: 'Selected task' })

  async function useServer(url: string) {
    await ui.getByRole('textbox', { name: 'Server address' }).fill(url)
    await ui.getByRole('textbox', { name: 'Model name' }).fill('scripted')
    await button('Use this server').click()
  }

  /** Replies and notices keep their order, so afterwards each side has had all that the other sent before. */
  const catchUp = () =>
    ui.evaluate(async () => {
      for (const _ of ['notices', 'commands']) await window.errand.call('getState', undefined)
    })

  async function resize(width: number, height: number) {
    const window = await app.browserWindow(ui)
    await window.evaluate((own, size) => own.setBounds({ x: 0, y: 0, ...size }), { width, height })
  }

  async function useTheme(theme: 'light' | 'dark') {
    await app.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme)
    await ui.waitForFunction((wanted) => matchMedia(`(prefers-color-scheme: ${wanted})`).matches, theme)
  }

  /** With ERRAND_SCREENSHOTS set to a folder, saves the screen. Only X has the native page view in its picture. */
  async function picture(name: string) {
    const folder = process.env.ERRAND_SCREENSHOTS
    if (!folder) return
    await ui.waitForTimeout(700)
    execFileSync('import', ['-window', 'root', '-trim', '-quality', '10', join(folder, `${name}.png`)])
  }

  return {
    app,
    ui,
    errand,
    practiceUrl,
    region,
    button,
    task,
    status: task.getByRole('status').first(),
    useServer,
    /** Leaves the first-run screen with a scripted model chosen. */
    async withModel(turns: Turn[]) {
      const model = await startScriptedModel(turns)
      await useServer(model.url)
      await expect(ui.getByRole('group', { name: 'Chosen model' })).toContainText('scripted')
      await button('Skip for now').click()
      return model
    },
    /** `section` is its name in the list of sections, such as "Logins". */
    async openSettings(section: string) {
      if (!(await region('Settings').isVisible())) await button('Settings').click()
      await ui.getByRole('navigation', { name: 'Sections of Settings' }).getByRole('button', { name: section }).click()
    },
    async run(text: string) {
      await ui.getByRole('textbox', { name: 'Task', exact: true }).fill(text)
      await button('Run').click()
    },
    async browseTo(address: string) {
      await ui.getByRole('textbox', { name: 'Address', exact: true }).fill(address)
      await ui.keyboard.press('Enter')
    },
    /** Has the next file dialog, which is the system's own, answer with this path. */
    async chooseFile(path: string) {
      await app.evaluate(({ dialog }, filePath) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] })
        dialog.showSaveDialog = async () => ({ canceled: false, filePath })
      }, path)
    },
    /** Chooses a command of the application menu. */
    async menu(label: string) {
      await catchUp()
      await app.evaluate(({ Menu }, wanted) => {
        const items = Menu.getApplicationMenu()!.items.flatMap(({ submenu }) => submenu?.items ?? [])
        items.find((item) => item.label === wanted)!.click()
      }, label)
      if (label !== 'Quit Errand') await catchUp()
    },
    /** Presses the button in the named region, and waits until the Space is the user's. */
    async takeOver(from: string) {
      await region(from).getByRole('button', { name: 'Take over' }).click()
      await expect(region('Control').getByRole('button', { name: 'Hand back' })).toBeVisible()
    },
    async handBack(from: string) {
      await region(from).getByRole('button', { name: 'Hand back' }).click()
      await expect(region('Control').getByRole('button', { name: 'Hand back' })).toBeHidden()
    },
    resize,
    useTheme,
    /** The tab whose address holds `part`, once it has loaded. */
    async tab(part: string) {
      const find = () =>
        app
          .context()
          .pages()
          .find((page) => page.url().includes(part))
      await expect.poll(() => find() !== undefined).toBe(true)
      const page = find()!
      // Playwright misses the load events of a tab that it attaches to late.
      await expect.poll(() => page.evaluate(() => document.readyState).catch(() => 'loading')).toBe('complete')
      return page
    },
    async practiceState() {
      const response = await fetch(`http://127.0.0.1:${new URL(practiceUrl).port}/state.json`)
      return (await response.json()) as PracticeState
    },
    picture,
    /** The same in both themes, at a large size and at a small one. */
    async pictures(name: string) {
      for (const [width, height] of process.env.ERRAND_SCREENSHOTS ? PICTURE_SIZES : []) {
        await resize(width, height)
        for (const theme of ['dark', 'light'] as const) {
          await useTheme(theme)
          await picture(`${name}-${width}-${theme}`)
        }
      }
    },
  }
}

/** Opens a window in which real sites' names lead to the test's own servers. */
export function openWithHosts(errand: Instance, hosts: string[]) {
  return openWindow(errand, { MAPPED_HOSTS: hosts.join() })
}

/** The contents of every file in the data folder. */
export function storedBytes(errand: Instance): string {
  const files = readdirSync(errand.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  try {
    return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join('')
  } catch (error) {
    // The running app renames its temporary files. Starting again reads them under their new names.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return storedBytes(errand)
    throw error
  }
}

export type ErrandWindow = Awaited<ReturnType<typeof openWindow>>

export const test = base.extend<{ errand: Instance; win: ErrandWindow; site: Site }>({
  errand: async ({}, use) => {
    const errand = createInstance()
    await use(errand)
    await errand.dispose()
  },
  win: async ({ errand }, use) => {
    const win = await openWindow(errand)
    await use(win)
    await win.app.close()
  },
  site: async ({}, use) => {
    const site = await startSite()
    await use(site)
    site.close()
  },
})

export { expect }
