import { Client, type ClientOptions } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { test as base, expect, type Page } from '@playwright/test'
import type { PracticeState } from '../../resources/practice-site/index.ts'
import { BIN, createInstance, type Instance } from '../support/errand.ts'
import { startSite, type Site } from '../support/site.ts'
import { openWindow } from '../support/window.ts'

export { expect }

export const NO_DISPLAY = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined }

/** A running app, with its practice site. */
async function withPracticeSite(instance: Instance) {
  const { practiceUrl } = await instance.status()
  const direct = `http://127.0.0.1:${new URL(practiceUrl).port}`
  return {
    ...instance,
    practiceUrl: practiceUrl as string,
    practiceState: async () => (await (await fetch(`${direct}/state.json`)).json()) as PracticeState,
  }
}

export type App = Awaited<ReturnType<typeof withPracticeSite>>

/** The official client, on `errand mcp`. */
async function connectMcp({ env, folder }: Instance, options?: ClientOptions) {
  const client = new Client({ name: 'test', version: '1' }, options)
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env, cwd: folder }))
  async function call(name: string, args: Record<string, unknown> = {}, signal?: AbortSignal) {
    const { content, isError = false } = await client.callTool({ name, arguments: args }, { signal })
    return { content, isError, text: content.map((part) => (part.type === 'text' ? part.text : '')).join('') }
  }
  return { client, call }
}

type Mcp = Awaited<ReturnType<typeof connectMcp>>

/** Runs a command with `--json`, and gives what it printed with its exit code. */
export async function report({ cli }: Pick<Instance, 'cli'>, args: string[]) {
  const { code, stdout } = await cli([...args, '--json'])
  return { code, ...JSON.parse(stdout) }
}

/** A page whose button `#pay` posts to /pay, and whose button `#after` is harmless. */
export function paymentPage(site: Site): string {
  site.route('/pay', (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Thank you for paying</h1>'),
  )
  return site.page(`<form method="post" action="/pay"><button id="pay">Pay $12.00</button></form>
    <button id="after" onclick="record('after')">Show more</button>`)
}

export function posts(site: Site): string[] {
  return site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path)
}

interface PerTest {
  site: Site
  /** Makes instances that have not been started, and ends them after the test. */
  fresh: typeof createInstance
  mcpOn: typeof connectMcp
  /** On the headless app. */
  mcp: Mcp
}

interface Shared {
  headless: App
  windowed: App & { window: Page }
}

export const test = base.extend<PerTest, Shared>({
  headless: [
    async ({}, use) => {
      const instance = createInstance()
      await instance.serve()
      await use(await withPracticeSite(instance))
      await instance.dispose()
    },
    { scope: 'worker' },
  ],
  windowed: [
    async ({}, use) => {
      const instance = createInstance()
      const { app, ui: window } = await openWindow(instance)
      await window.waitForFunction(() => 'errand' in globalThis)
      await window.evaluate('errand.call("finishWelcome")')
      await use({ ...(await withPracticeSite(instance)), window })
      await app.close()
      await instance.dispose()
    },
    { scope: 'worker' },
  ],
  async site({}, use) {
    const site = await startSite()
    await use(site)
    site.close()
  },
  async fresh({}, use) {
    const made: Instance[] = []
    await use((...args) => made[made.push(createInstance(...args)) - 1])
    await Promise.all(made.map((instance) => instance.dispose()))
  },
  async mcpOn({}, use) {
    const made: Mcp[] = []
    await use(async (...args) => made[made.push(await connectMcp(...args)) - 1])
    await Promise.all(made.map(({ client }) => client.close()))
  },
  mcp: async ({ headless, mcpOn }, use) => use(await mcpOn(headless)),
})
