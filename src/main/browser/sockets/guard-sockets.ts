import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { app, type OnHeadersReceivedListenerDetails, type Session } from 'electron'
import { ENSURE_HOOK } from '../../../shared/page/socket-hook.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { preloadInFrames } from '../tabs/versions.ts'
import { judgePageSockets } from './page-sockets.ts'
import { WorkerSockets } from './worker-sockets.ts'

const HANDSHAKES = { urls: ['ws://*/*', 'wss://*/*'] }
// A worker that is busy for longer is hooked before it hears that its socket has opened.
const LONGEST_WAIT_FOR_WORKERS_MS = 1000

/** Puts the hook in every frame and worker that could send on a socket, and takes their frames to the judge. */
export function guardSockets(spaces: Spaces): void {
  judgePageSockets(spaces)
  let workers: WorkerSockets | undefined
  spaces.on('changed', () => workers?.update())
  const hookWorkers = (): void => void (workers ??= new WorkerSockets(spaces)).ready().catch(console.error)
  spaces.on('changedHands', (tab) => tab.isUsers || hookWorkers())

  /** In a watched tab, a connection whose frames would go unseen does not open. */
  async function mayOpen({ frame, webContents }: OnHeadersReceivedListenerDetails): Promise<boolean> {
    const isHooked = await Promise.all([
      frame?.executeJavaScript(ENSURE_HOOK),
      Promise.race([workers?.ready(), sleep(LONGEST_WAIT_FOR_WORKERS_MS)]),
    ]).then(
      ([answer]) => answer !== false,
      () => false,
    )
    return isHooked || spaces.judge?.watches(webContents && spaces.holderOf(webContents)?.tab) === false
  }

  const prepared = new WeakSet<Session>()
  spaces.on('woke', (tab, { contents }) => {
    // A refusal from before a restart has a tab watched although no agent has been there.
    contents.on('did-navigate', () => !workers && spaces.judge?.watches(tab) && hookWorkers())
    const { session } = contents
    if (prepared.has(session)) return
    prepared.add(session)
    preloadInFrames(session, join(app.getAppPath(), 'out', 'preload', 'page.cjs'))
    session.webRequest.onHeadersReceived(HANDSHAKES, (details, answer) => {
      void mayOpen(details)
        .catch(() => false)
        .then((may) => answer({ cancel: !may }))
    })
  })
}
