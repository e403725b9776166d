import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type Axe from 'axe-core'
import { expect, type ErrandWindow } from './window.ts'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')
/** Only colours differ between the themes. */
const RULES = { dark: { runOnly: ['color-contrast', 'link-in-text-block'] }, light: {} }

/** Fails the test if axe finds a serious fault in what is showing, in either theme. It also takes `win.pictures`. */
export async function checkScreen(win: ErrandWindow, name: string) {
  const { ui } = win
  if (!(await ui.evaluate(() => 'axe' in window))) await ui.evaluate(AXE)
  // Colours cannot be judged while they fade in.
  await ui.emulateMedia({ reducedMotion: 'reduce', colorScheme: null })
  for (const theme of ['dark', 'light'] as const) {
    await win.useTheme(theme)
    const faults = await ui.evaluate(async (rules) => {
      const { axe } = window as unknown as { axe: typeof Axe }
      const { violations } = await axe.run({ ...rules, resultTypes: ['violations'], preload: false })
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`),
        )
    }, RULES[theme])
    expect.soft(faults, `${name}, ${theme}`).toEqual([])
  }
  await win.pictures(name)
}
