import { setTimeout as sleep } from 'node:timers/promises'
import { trustedOrigin } from '../shared/addresses.ts'
import { messageOf } from '../shared/text.ts'
import { UsageError } from './actions.ts'
import { Client } from './client.ts'
import type { CommandLine } from './command-line.ts'
import { FALLBACK_NOTICE, hasDisplay, installedRuntime, isAlive, spawnApp } from './launch.ts'
import type { Printable } from './output.ts'

const QUIT_DEADLINE_MS = 5000

export async function quit(): Promise<Printable> {
  const client = await Client.ifRunning()
  if (!client) return { status: 'done', text: 'Errand is not running.' }
  const { data } = await client.call<{ pid: number }>({ method: 'quit' })
  // The connection closes when the process ends, also where nothing reaps it.
  for (const giveUpAt = Date.now() + QUIT_DEADLINE_MS; !client.isClosed && Date.now() < giveUpAt;) await sleep(10)
  if (!client.isClosed && data) process.kill(data.pid, 'SIGKILL')
  client.close()
  if (data) for (let tries = 0; tries < 100 && isAlive(data.pid); tries++) await sleep(10)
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
  const { child, explainExit } = spawnApp(switches, {})
  if (installedRuntime()?.fallback && !process.env.npm_lifecycle_event) console.error(FALLBACK_NOTICE)
  const where = hasDisplay() || options.headless ? '' : ' There is no display, so its window is on a virtual one.'
  console.error(`Errand is starting.${where} Press Ctrl+C, or run "errand quit", to end it.`)
  let wasAsked = false
  const stop = (): void => {
    wasAsked = true
    void quit().then(() => child.kill())
  }
  process.once('SIGINT', stop).once('SIGTERM', stop).once('SIGHUP', stop)
  const code = await new Promise((resolve) => child.once('close', resolve))
  return code === 0 || wasAsked ? { status: 'done', text: '' } : { status: 'failed', text: explainExit() }
}
