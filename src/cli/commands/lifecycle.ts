import { setTimeout as sleep } from 'node:timers/promises'
import { trustedOrigin } from '../../shared/browser/addresses.ts'
import { messageOf } from '../../shared/text/strings.ts'
import { UsageError } from '../syntax/arguments.ts'
import { Client, FROZEN } from '../connection/client.ts'
import type { CommandLine } from '../syntax/command-line.ts'
import { hasDisplay, isAlive, spawnApp } from '../connection/launch.ts'
import type { Printable } from '../terminal/output.ts'

const QUIT_DEADLINE_MS = 5000
const REAPING_DEADLINE_MS = 1000

async function waitUntil(isOver: () => boolean, deadlineMs: number): Promise<void> {
  for (const giveUpAt = Date.now() + deadlineMs; !isOver() && Date.now() < giveUpAt;) await sleep(5)
}

export async function status(): Promise<Printable> {
  const outcome = await Client.status()
  if (outcome === FROZEN) return { ...outcome, json: { running: true, pid: null, text: outcome.text } }
  if (!outcome?.data) return { status: 'done', text: 'Errand is not running.', json: { running: false, pid: null } }
  return { ...outcome, json: { running: true, ...outcome.data } }
}

export async function quit(): Promise<Printable> {
  const client = await Client.ifRunning()
  if (!client) return { status: 'done', text: 'Errand is not running.' }
  const outcome = await client.ask<{ pid: number }>('quit')
  const pid = outcome.data?.pid
  if (pid) {
    await waitUntil(() => client.isClosed, QUIT_DEADLINE_MS)
    if (!client.isClosed) process.kill(pid, 'SIGKILL')
    // Only briefly: in a container, nothing may ever reap the process.
    await waitUntil(() => !isAlive(pid), REAPING_DEADLINE_MS)
  }
  client.close()
  if (outcome === FROZEN) return outcome
  return { status: 'done', text: 'Errand has quit.' }
}

function originsIn(written: string[]): string[] {
  try {
    return written.map(trustedOrigin)
  } catch (error) {
    throw new UsageError(messageOf(error))
  }
}

export async function serve({ options }: CommandLine): Promise<Printable> {
  const trusted = originsIn((options.trust as string[] | undefined) ?? [])
  const running = await Client.ifRunning()
  if (running) {
    const wantsOtherSettings = options.headless || trusted.length > 0
    const refusal: Printable = { status: 'failed', text: 'Errand is already running. Run "errand quit" first.' }
    return (wantsOtherSettings ? Promise.resolve(refusal) : running.call({ method: 'show' })).finally(() =>
      running.close(),
    )
  }

  const switches = [...(options.headless ? ['--no-window'] : []), ...trusted.map((origin) => `--trust=${origin}`)]
  const { child, explainExit } = await spawnApp(switches, { detached: false })
  const where = hasDisplay() || options.headless ? '' : ' There is no X display, so its window is on a virtual one.'
  console.error(`Errand is starting.${where} Press Ctrl+C, or run "errand quit", to end it.`)
  let wasAsked = false
  const stop = (): void => {
    wasAsked = true
    void quit().then((outcome) => child.kill(outcome === FROZEN ? 'SIGKILL' : 'SIGTERM'))
  }
  process.once('SIGINT', stop).once('SIGTERM', stop).once('SIGHUP', stop)
  const code = await new Promise((resolve) => child.once('close', resolve))
  return code === 0 || wasAsked ? { status: 'done', text: '' } : { status: 'failed', text: explainExit() }
}
