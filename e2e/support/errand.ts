import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { readLines } from '../../src/shared/socket/read-lines.ts'
import type { Request } from '../../src/shared/commands.ts'
import { ADDRESS_FILE, type Outcome, type Reply } from '../../src/shared/socket/protocol.ts'
import { ownHome } from './own-home.js'

export const ROOT = join(import.meta.dirname, '..', '..')
export const BIN = join(ROOT, 'bin', 'errand.cjs')

/** An Errand of its own: a fresh data folder, and the real CLI pointed at it. `subfolder` moves the data deeper. */
export function createInstance(extraEnv: NodeJS.ProcessEnv = {}, subfolder = '') {
  const folder = mkdtempSync(join(tmpdir(), 'errand-test-'))
  const home = join(folder, subfolder)
  const env = { ...process.env, ...ownHome(join(folder, 'user')), ERRAND_HOME: home, ...extraEnv } as Record<
    string,
    string
  >
  const start = (args: string[]) => spawn(process.execPath, [BIN, ...args], { env, cwd: folder })

  /** Starts a command. `output` grows while it runs. */
  function begin(args: string[], input: string | Buffer = '') {
    const child = start(args)
    child.stdin.on('error', () => {}).end(input)
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (chunk: string) => (output[name] += chunk))
    const ended = once(child, 'close').then(([code]) => ({ code: code as number, ...output }))
    return { child, output, ended }
  }
  const cli = (args: string[], input?: string | Buffer) => begin(args, input).ended
  const status = async () => JSON.parse((await cli(['status', '--json'])).stdout)

  return {
    /** Where its commands run. */
    folder,
    home,
    env,
    start,
    begin,
    cli,
    status,
    serve: async (args: string[] = ['--headless']) => {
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
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}

export type Instance = ReturnType<typeof createInstance>
