import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import type { AgentSpace } from '../../src/main/browser/spaces/agent-space.ts'
import type { Transport } from '../../src/main/cdp/connection.ts'
import { ActionError } from '../../src/main/page/errors.ts'
import { Page } from '../../src/main/page/page.ts'
import { Numbering } from '../../src/main/page/snapshot/refs.ts'
import { CHROMIUM_SWITCHES } from '../../src/main/page/switches.ts'
import { Secrets } from '../../src/main/safety/secrets/secrets.ts'
import { AGENT_VIEWPORT } from '../../src/shared/browser/space.ts'
import { ROOT } from './errand.ts'
import { OFFLINE_SWITCHES } from './offline-switches.js'

function electronOnly(): never {
  throw new Error('Tabs, downloads and PDFs belong to Electron: tag this test @electron.')
}

/** A stock Chromium over a pipe, as a second transport for the same page code. */
export function startChromium() {
  const folder = mkdtempSync(join(tmpdir(), 'errand-chromium-'))
  const own = Object.entries(CHROMIUM_SWITCHES).map(([name, value]) => `--${name}=${value}`)
  // Electron has no back-forward cache.
  const args = [
    ...OFFLINE_SWITCHES,
    ...own,
    '--disable-features=BackForwardCache',
    '--remote-debugging-pipe',
    `--user-data-dir=${folder}`,
    'about:blank',
  ]
  const child = spawn(process.env.ERRAND_CHROMIUM ?? 'chromium', args, {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  })
  const messages = new EventEmitter().setMaxListeners(0)
  let pending = ''
  ;(child.stdio[4] as Readable).setEncoding('utf8').on('data', (chunk: string) => {
    const parts = chunk.split('\0')
    parts[0] = pending + parts[0]
    pending = parts.pop()!
    for (const message of parts.map((part) => JSON.parse(part))) messages.emit(String(message.id ?? 'event'), message)
  })

  let nextId = 0
  async function send(method: string, params?: object, sessionId?: string) {
    const id = ++nextId
    ;(child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`)
    const [{ result, error }] = await once(messages, String(id))
    if (error) throw new Error(error.message)
    return result
  }

  async function openSpace() {
    const { browserContextId } = await send('Target.createBrowserContext')
    const { targetId } = await send('Target.createTarget', { url: 'about:blank', browserContextId })
    const { sessionId: root } = await send('Target.attachToTarget', { targetId, flatten: true })
    const resize = (size: object) =>
      send('Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor: 1, mobile: false }, root)
    await resize(AGENT_VIEWPORT)
    const sessions = new Set([root])
    const transport: Transport = {
      send: (method, params, sessionId) => send(method, params, sessionId ?? root),
      listen: (listener) =>
        messages.on('event', ({ method, params, sessionId }) => {
          if (!sessions.has(sessionId)) return
          if (method === 'Target.attachedToTarget') sessions.add(params.sessionId)
          listener(method, params, sessionId === root ? undefined : sessionId)
        }),
    }
    const page = await Page.attach(
      transport,
      new Numbering(),
      readFileSync(join(ROOT, 'out', 'inpage', 'index.js'), 'utf8'),
    )
    const never = new AbortController().signal
    const space: AgentSpace = {
      id: targetId,
      signedOut: true,
      takenOver: false,
      lost: never,
      closed: never,
      get tabs() {
        return [{ id: targetId, url: page.activity.url, title: page.title }]
      },
      get activeTab() {
        return this.tabs[0]
      },
      downloading: [],
      hasNews: false,
      secrets: new Secrets(),
      page: async () => page,
      working: (work) => work(),
      takeNews: () => [],
      viewport: AGENT_VIEWPORT,
      resize(size) {
        Object.assign(this, { viewport: size })
        return resize(size)
      },
      showAim() {},
      async saveFile(name, content) {
        const path = join(mkdtempSync(join(folder, 'file-')), name)
        writeFileSync(path, content)
        return { path, bytes: Buffer.byteLength(content) }
      },
      openTab: electronOnly,
      selectTab: electronOnly,
      closeTab: electronOnly,
      allowLeaving: electronOnly,
      readPdf: electronOnly,
      printToPdf: electronOnly,
      download: electronOnly,
    }
    const close = async () => {
      page.close(new ActionError('failed', 'The test ended.'))
      await send('Target.disposeBrowserContext', { browserContextId })
    }
    return { space, close }
  }

  async function quit() {
    void send('Browser.close').catch(() => {})
    await once(child, 'exit')
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
  return { openSpace, quit }
}
