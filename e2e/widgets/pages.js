import { setTimeout as sleep } from 'node:timers/promises'
import { load } from '../bench/load.js'

const { startSite } = await load('e2e/support/site.ts')

const ONLY_OWN_FILES = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
const TRIES = 200

/** @param {string} name */
const html = (name) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Widgets</title>
<link rel="stylesheet" href="/${name}.css"><body style="margin: 16px; font-family: sans-serif"><div id="root"></div>
<script src="/${name}.js"></script>`

/** Serves the libraries' pages on loopback. A page may load nothing from anywhere else. */
export async function servePages() {
  const site = await startSite()
  const serve = (path, type, content) =>
    site.route(path, (_, response) => {
      const headers = { 'content-security-policy': ONLY_OWN_FILES, 'cache-control': 'max-age=3600' }
      response.writeHead(200, { ...headers, 'content-type': `text/${type}; charset=utf-8` }).end(content)
    })
  return {
    /**
     * @param {string} name
     * @param {{ js: string, css?: string }} bundled
     * @returns {string} The page's address.
     */
    add(name, { js, css = '' }) {
      serve(`/${name}.js`, 'javascript', js)
      serve(`/${name}.css`, 'css', css)
      return serve(`/${name}`, 'html', html(name))
    },
    close: () => site.close(),
  }
}

/**
 * The tab at this address, once its scene is drawn.
 * @param {() => import('@playwright/test').Page[]} tabs
 * @param {string} url
 */
export async function drawnTab(tabs, url) {
  for (let tries = 0; tries < TRIES; tries++) {
    const tab = tabs().find((each) => each.url() === url)
    if (await tab?.evaluate(() => 'state' in window)) return tab
    await sleep(50)
  }
  throw new Error(`${url} did not draw its scene.`)
}

/**
 * What a refusal could leave behind without changing a widget's value: an open list, or typed text.
 * @param {import('@playwright/test').Page} tab
 */
export async function surfaceOf(tab) {
  const texts = await tab
    .locator('input')
    .evaluateAll((inputs) => inputs.map(({ type, value }) => type === 'text' && value))
  return { 'open lists': await tab.locator('[aria-expanded=true]:visible').count(), text: texts.filter(Boolean) }
}
