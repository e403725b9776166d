import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { root } from '../../scripts/setup/files.js'
import { load } from './load.js'

const { ELECTRON } = await load('e2e/support/window.ts')

export const epoch = () => performance.timeOrigin + performance.now()

/** From starting the process to the first paint with content. Nothing is attached until afterwards. */
export async function timeLaunch(errand) {
  const switches = [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), '--remote-debugging-port=0']
  const startedAt = epoch()
  const child = spawn(ELECTRON, [root, ...switches], { env: errand.env, stdio: 'ignore' })
  await sleep(4000)
  const [port] = fs.readFileSync(path.join(errand.home, 'DevToolsActivePort'), 'utf8').split('\n')
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`)
  const pages = browser.contexts().flatMap((context) => context.pages())
  const ui = pages.find((page) => page.url().startsWith('file:'))
  const paint = await ui.waitForFunction(() => {
    const [entry] = performance.getEntriesByName('first-contentful-paint')
    return entry && performance.timeOrigin + entry.startTime
  })
  const paintedAt = await paint.jsonValue()
  await browser.close()
  await Promise.all([once(child, 'exit'), errand.cli(['quit'])])
  return paintedAt - startedAt
}
