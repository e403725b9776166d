import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect } from '@playwright/test'
import { readLines } from '../../src/shared/lines.ts'
import { ADDRESS_FILE, type Outcome, type Reply, type Request } from '../../src/shared/protocol.ts'

export const ROOT = join(import.meta.dirname, '..', '..')
export const BIN = join(ROOT, 'bin', 'errand.cjs')

/** An Errand of its own: a fresh data folder, and the real CLI pointed at it. */
export function createInstance(extraEnv: NodeJS.ProcessEnv = {}) {
  const home = mkdtempSync(join(tmpdir(), 'errand-test-'))
  const env = { ...process.env, ERRAND_HOME: home, ...extraEnv } as Record<string, string>
  const start = (args: string[]) => spawn(process.execPath, [BIN, ...args], { env })

  async function cli(args: string[], input = '') {
    const child = start(args)
    child.stdin.on('error', () => {}).end(input)
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    return { code: code as number, stdout, stderr }
  }
  const status = async () => JSON.parse((await cli(['status', '--json'])).stdout)

  return {
    home,
    env,
    start,
    cli,
    status,
    async serve(args: string[] = ['--headless']) {
      const child = start(['serve', ...args])
      await expect.poll(async () => (await status()).running, { timeout: 30_000, intervals: [100] }).toBe(true)
      return child
    },
    /** A connection like the CLI's own, for tests that make many calls. */
    async connect() {
      const socket = connect(readFileSync(join(home, ADDRESS_FILE), 'utf8'))
      await once(socket, 'connect')
      const waiting = new Map<number | undefined, (outcome: Outcome) => void>()
      readLines(socket, (line) => {
        const reply = JSON.parse(line) as Reply
        if ('outcome' in reply) waiting.get(reply.id)?.(reply.outcome)
      })
      const call = (request: Request) =>
        new Promise<Outcome>((resolve) => {
          const id = waiting.size + 1
          waiting.set(id, resolve)
          socket.write(`${JSON.stringify({ id, ...request })}\n`)
        })
      return { socket, call }
    },
    async dispose() {
      await cli(['quit'])
      rmSync(home, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}

export type Instance = ReturnType<typeof createInstance>
