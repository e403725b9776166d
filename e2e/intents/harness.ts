import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'
import { ActionCaches, type ActionCache } from '../../src/main/page/locate/cache/caches.ts'
import { formatTarget } from '../../src/main/page/locate/phrases/target-phrase.ts'
import { findOne } from '../../src/main/page/locate/target.ts'
import { NO_LIMITS } from '../../src/main/safety/limits/limits.ts'
import { CacheStore } from '../../src/main/store/cache-store.ts'
import { openDatabase } from '../../src/main/store/database.ts'
import { MIGRATIONS } from '../../src/main/upgrades/migrations.ts'
import type { Finding } from '../../src/shared/results/items.ts'
import { outcomeOf } from '../../src/shared/results/outcome.ts'
import { startChromium } from '../support/chromium.ts'
import { plainGate } from '../support/gate.ts'

/** A package's own page, or one that only loads a library. `prepare` runs in it, to open a dialog for instance. */
export interface RealPage {
  path?: string
  html?: string
  /** Files of markup that a package ships without a page around them. */
  parts?: string[]
  prepare?: string
}

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
}
// Some pages link to fonts and scripts elsewhere, which must not be asked for.
const LOOPBACK_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"

/** Serves the folders, and drives a stock Chromium through the real gate, with a cache in memory. */
export async function startHarness(folders: string[]) {
  const made = new Map<string, string>()
  const file = (path: string) => Promise.any(folders.map((folder) => readFile(join(folder, path))))
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://site')
    const headers = {
      'content-type': TYPES[extname(pathname)] ?? 'application/octet-stream',
      'content-security-policy': LOOPBACK_ONLY,
    }
    void Promise.resolve(made.get(pathname) ?? file(pathname)).then(
      (body) => response.writeHead(200, headers).end(body),
      () => response.writeHead(404).end(),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const chromium = startChromium()
  const gate = plainGate([origin])
  const caches = new ActionCaches(new CacheStore(openDatabase(':memory:', MIGRATIONS).database))
  const caller = { limits: NO_LIMITS, signal: new AbortController().signal, cwd: '', waitsForUser: false }
  const { space } = await chromium.openSpace()
  const page = await space.page()
  const run = (action: string, args: object, cache?: ActionCache) =>
    gate.run(space, { ...caller, cache }, { action, args }).then(outcomeOf)

  async function evaluate<Value>(expression: string): Promise<Value> {
    const { result, exceptionDetails } = await page.cdp.root.send('Runtime.evaluate', {
      expression,
      returnByValue: true,
      awaitPromise: true,
    })
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description)
    return result.value as Value
  }

  return {
    caches,
    run,
    async learn(cache: ActionCache, target: string) {
      const query = await cache.learn(page, await findOne(page, target))
      return query && formatTarget(query)
    },
    evaluate,
    async open({ path, html = '', parts = [], prepare }: RealPage) {
      const address = path ?? `/made/page.html`
      if (!path)
        made.set(
          address,
          `<!doctype html><meta charset=utf-8><body>${html}${(await Promise.all(parts.map(file))).join('')}`,
        )
      await page.cdp.root.send('Storage.clearDataForOrigin', { origin, storageTypes: 'cookies,local_storage' })
      const { status, text } = await run('navigate', { url: origin + address })
      if (status !== 'done' || /HTTP 404/.test(text)) throw new Error(`${address}: ${text}`)
      if (prepare) await evaluate(`${prepare}; new Promise((resolve) => setTimeout(resolve, 700))`)
    },
    /** What `find-best` says, and whether the element that it is sure of matches `selector`. */
    async judge(intent: string, selector: string | null, cache?: ActionCache) {
      const { data, text } = await run('find-best', { intent }, cache)
      const finding = data as Finding | undefined
      if (!finding) throw new Error(`${intent}: ${text}`)
      if (!finding.ref || !selector) return { finding, text, isRight: false }
      const { world, id } = await findOne(page, finding.ref)
      const { result } = await world.withHandle(id, (objectId) =>
        world.session.send('Runtime.callFunctionOn', {
          objectId,
          functionDeclaration: 'function (selector) { return this.matches(selector) }',
          arguments: [{ value: selector }],
        }),
      )
      return { finding, text, isRight: result.value === true }
    },
    async close() {
      await chromium.quit()
      server.close().closeAllConnections()
    },
  }
}

export type Harness = Awaited<ReturnType<typeof startHarness>>
