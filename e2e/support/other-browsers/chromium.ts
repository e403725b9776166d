import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { chromium, expect } from '@playwright/test'
import { OFFLINE_SWITCHES } from '../offline-switches.js'
import { startDeadProxy } from './dead-proxy.ts'
import type { Life } from './life.ts'

/** What Chromium gives its own pages. */
declare const chrome

/** Uses a real Chromium in the home folder that `env` names, and quits it. Returns the profile's folder. */
export async function liveInChromium(env: Record<string, string>, life: Life, keyring: 'basic' | 'gnome-libsecret') {
  const root = join(env.XDG_CONFIG_HOME!, 'chromium')
  const proxy = await startDeadProxy()
  const browser = await chromium.launchPersistentContext(root, {
    executablePath: process.env.ERRAND_CHROMIUM ?? String(execFileSync('which', ['chromium'])).trim(),
    env,
    ignoreDefaultArgs: ['--password-store=basic'],
    args: [...OFFLINE_SWITCHES, `--proxy-server=127.0.0.1:${proxy.port}`, `--password-store=${keyring}`],
  })
  try {
    const page = await browser.newPage()
    for (const url of life.visits) await page.goto(url)
    await page.goto('chrome://bookmarks')
    await page.evaluate(async (links) => {
      const { id } = await chrome.bookmarks.create({ parentId: '1', title: 'Work' })
      for (const link of links) await chrome.bookmarks.create({ parentId: id, ...link })
    }, life.bookmarks)
    await page.goto('chrome://password-manager')
    await page.evaluate(async (logins) => {
      for (const { origin: url, note = '', ...rest } of logins)
        await chrome.passwordsPrivate.addPassword({ url, note, useAccountStore: false, ...rest })
    }, life.logins)
    await expect
      .poll(() => page.evaluate(() => chrome.passwordsPrivate.getSavedPasswordList()))
      .toHaveLength(life.logins.length)
  } finally {
    await browser.close()
    proxy.close()
  }
  return join(root, 'Default')
}
