// What a page holds according to a stock Chromium: its full accessibility tree and its rendered text.
import { chromium } from '@playwright/test'
import { offlineChromium } from '../paths.js'
import { rest } from '../site/in-page.js'
import { createJudge } from './visible.js'

/**
 * @typedef {'screen' | 'page'} Place
 * @typedef {{ role: string, name: string, html: string, place: Place }} VisibleControl
 * @typedef {{ pieces: string[], within: string, place: Place }} VisibleWord
 */

/** Long enough for a splash screen to slide away. */
export const SETTLE_MS = 700
const CONTROL_ROLES = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider
   spinbutton switch tab textbox treeitem ColorWell Date DateTime DisclosureTriangle InputTime`.split(/\s+/),
)

/** Runs in the page, on the judge. */
function describe(...elements) {
  return elements.map((element) => {
    // The inner parts of a date field or a video belong to the browser.
    const isInternal = element.getRootNode().host?.matches('input, video, audio')
    return { place: isInternal ? undefined : this.placeOfControl(element), html: element.outerHTML?.slice(0, 160) }
  })
}

/**
 * @param {import('@playwright/test').CDPSession} session
 * @returns {Promise<{ controls: VisibleControl[], words: VisibleWord[] }>}
 */
async function readPage(session) {
  const { result: judge } = await session.send('Runtime.evaluate', { expression: `(${createJudge.toString()})()` })
  async function askJudge(functionDeclaration, args = []) {
    const call = { objectId: judge.objectId, functionDeclaration, arguments: args, returnByValue: true }
    const { result, exceptionDetails } = await session.send('Runtime.callFunctionOn', call)
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description)
    return result.value
  }

  const { nodes } = await session.send('Accessibility.getFullAXTree')
  const candidates = nodes.filter(
    (node) => !node.ignored && node.backendDOMNodeId && CONTROL_ROLES.has(node.role.value),
  )
  const elements = await Promise.all(
    candidates.map(async ({ backendDOMNodeId }) => {
      const { object } = await session.send('DOM.resolveNode', { backendNodeId: backendDOMNodeId })
      return { objectId: object.objectId }
    }),
  )
  const descriptions = await askJudge(describe.toString(), elements)
  const controls = candidates
    .map(({ role, name }, index) => ({ role: role.value, name: name?.value ?? '', ...descriptions[index] }))
    .filter(({ place }) => place)
  return { controls, words: JSON.parse(await askJudge('function () { return JSON.stringify(this.words()) }')) }
}

export async function startReference() {
  // Scrollbars take room in Errand, so they must here.
  const browser = await chromium.launch({ executablePath: offlineChromium, ignoreDefaultArgs: ['--hide-scrollbars'] })
  return {
    /** @param {string} url */
    async read(url) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
      await page.goto(url, { timeout: 120_000 })
      await page.evaluate(rest)
      await page.waitForTimeout(SETTLE_MS)
      const reading = await readPage(await page.context().newCDPSession(page))
      await page.close()
      return reading
    },
    close: () => browser.close(),
  }
}
