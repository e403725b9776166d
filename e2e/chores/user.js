// A person at the keyboard. Every event is trusted, and no value is set by script.
import { setTimeout as sleep } from 'node:timers/promises'

const KEY_MS = 15
const QUIET_MS = 200
/** Nobody acts on a page in the instant that it is drawn. */
const LOOK_MS = 400

/** @param {import('../apps/support/app.js').RunningApp} running */
export async function untilQuiet(running) {
  do await sleep(100)
  while (running.quietFor() < QUIET_MS)
}

/** @typedef {import('@playwright/test').Locator | string} Place A locator, or a selector in the page. */

/**
 * @param {import('@playwright/test').Page} page
 * @param {import('../support/window.ts').ErrandWindow} win
 * @param {import('../apps/support/app.js').RunningApp} running
 * @param {boolean} isRecorded
 */
export function userAt(page, win, running, isRecorded) {
  const at = (place) => (typeof place === 'string' ? page.locator(place).filter({ visible: true }).first() : place)
  async function look() {
    await untilQuiet(running)
    await page.waitForLoadState()
    await sleep(LOOK_MS)
  }
  async function press(key) {
    await page.keyboard.press(key)
    await look()
  }
  /** @param {Place} place */
  async function click(place, options) {
    await at(place).click(options)
    await look()
  }
  async function keys(text) {
    await page.keyboard.type(text, { delay: KEY_MS })
    await look()
  }
  return {
    page,
    /** Playwright loses frames that load during a recording, so an element in one is found through its parent's page. */
    inFrame: (frame, selector) => ({
      async click() {
        const middle = await page.waitForFunction(
          (selectors) => {
            const owner = document.querySelector(selectors[0])
            const inner = owner?.contentDocument?.querySelector(selectors[1])?.getBoundingClientRect()
            const { x, y } = owner?.getBoundingClientRect() ?? {}
            return inner?.width > 0 && [x + inner.x + inner.width / 2, y + inner.y + inner.height / 2]
          },
          [frame, selector],
        )
        await page.mouse.click(...(await middle.jsonValue()))
      },
    }),
    look,
    press,
    click,
    keys,
    link: (name) => click(page.getByRole('link', { name, exact: true }).first()),
    button: (name) => click(page.getByRole('button', { name, exact: true }).first()),
    row: (text) => page.locator('tr').filter({ hasText: text }).last(),
    hover: (place) => at(place).hover().then(look),
    back: () => win.button('Back').click().then(look),
    /** Types over what the field holds. */
    async type(place, text) {
      await at(place).click()
      await page.keyboard.press('Control+A')
      await keys(text)
    },
    /** A native list's pop-up is outside the page, so its option is chosen by typing. */
    async choose(place, option) {
      await at(place).focus()
      await keys(option)
    },
    async upload(place, file) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), at(place).click()])
      await chooser.setFiles(file)
      await look()
    },
    /** Clicks, and accepts the question that the page then asks. */
    async confirm(place) {
      const accepting = win.ui.getByRole('alertdialog').getByRole('button', { name: 'OK' }).click()
      await Promise.all([click(place), accepting])
    },
    async point(place) {
      if (!isRecorded) return at(place).waitFor()
      await win.button('Point at a result').click()
      do await at(place).hover({ force: true })
      while ((await page.locator('errand-outline').count()) === 0)
      await at(place).click({ force: true })
      await win.button('Point at a result').and(win.ui.locator('[aria-pressed=false]')).waitFor()
    },
  }
}

/** @typedef {ReturnType<typeof userAt>} User */
