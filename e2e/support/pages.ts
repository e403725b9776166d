import { expect, test as base } from '@playwright/test'
import { NO_LIMITS } from '../../src/main/safety/limits/limits.ts'
import { outcomeOf } from '../../src/shared/results/outcome.ts'
import type { Outcome } from '../../src/shared/socket/protocol.ts'
import { escapeRegExp } from '../../src/shared/text/strings.ts'
import { startChromium } from './chromium.ts'
import { createInstance } from './errand.ts'
import { plainGate } from './gate.ts'
import { startSite, type Site } from './site.ts'

export interface PageOptions {
  engine: 'electron' | 'chromium'
}

/** `signal` cancels the action. */
type Act = (action: string, args?: object, signal?: AbortSignal) => Promise<Outcome>
type OpenSpace = (name: string) => Promise<{ act: Act; close: () => Promise<unknown> }>

function driverOf(act: Act, site: Site) {
  const ok = async (action: string, args?: object) => {
    const { status, text } = await act(action, args)
    expect(status, text).toBe('done')
    return text
  }
  return {
    act,
    /** Runs an action that must succeed, and gives its text. */
    ok,
    /** Runs an action that must fail, and gives its message. */
    async fails(action: string, args?: object) {
      const { status, text } = await act(action, args)
      expect(status, text).toBe('failed')
      return text
    },
    /** Serves a page, opens it, and gives its snapshot. */
    open: (body: string) => ok('navigate', { url: site.page(body) }),
  }
}

export type Driver = ReturnType<typeof driverOf>

/** The ref of the control named `name`, on the line that holds `onLine`. */
export function refOf(snapshot: string, name: string, onLine = '') {
  const quoted = escapeRegExp(JSON.stringify(name))
  const lines = snapshot.split('\n').filter((line) => line.includes(onLine))
  const ref = new RegExp(`(@\\d+) (?:\\[[\\w-]+\\] )?${quoted}`).exec(lines.join('\n'))?.[1]
  if (!ref) throw new Error(`No control named ${name} in:\n${snapshot}`)
  return ref
}

/** Tests of pages, through the gate: in the real headless app over its socket, or in Chromium. The site is trusted. */
export const test = base.extend<{ site: Site; space: Driver }, PageOptions & { server: Site; openSpace: OpenSpace }>({
  engine: ['electron', { option: true, scope: 'worker' }],
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startSite()
      await use(server)
      server.close()
    },
    { scope: 'worker' },
  ],
  openSpace: [
    async ({ engine, server }, use) => {
      if (engine === 'chromium') {
        const chromium = startChromium()
        const gate = plainGate(server.origins)
        const caller = {
          limits: NO_LIMITS,
          signal: new AbortController().signal,
          cwd: process.cwd(),
          waitsForUser: false,
        }
        await use(async () => {
          const { space, close } = await chromium.openSpace()
          return {
            act: (action, args, signal = caller.signal) =>
              gate.run(space, { ...caller, signal }, { action, args }).then(outcomeOf),
            close,
          }
        })
        return chromium.quit()
      }
      const errand = createInstance()
      await errand.serve(['--headless', ...server.origins.flatMap((origin) => ['--trust', origin])])
      const { call } = await errand.connect()
      await use(async (space) => ({
        async act(action, args = {}, signal) {
          const request = { method: 'action', action, args, space, signedOut: true, cwd: process.cwd() } as const
          if (!signal) return call(request)
          // On a connection of its own, it is request 1.
          const own = await errand.connect()
          const outcome = own.call(request)
          signal.addEventListener('abort', () => void own.call({ method: 'cancel', requestId: 1 }))
          return outcome.finally(() => own.socket.end())
        },
        close: () => call({ method: 'closeOutsideSpace', space }),
      }))
      await errand.dispose()
    },
    { scope: 'worker' },
  ],
  site: async ({ server }, use) => {
    server.reset()
    await use(server)
  },
  space: async ({ openSpace, site }, use, { testId }) => {
    const { act, close } = await openSpace(testId)
    await use(driverOf(act, site))
    await close()
  },
})

export { expect }
