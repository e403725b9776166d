import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import type { ServedChoice } from '../../shared/model.ts'
import type { Keyring } from '../store/safety/login-store.ts'
import type { Setting } from '../store/settings.ts'
import { ApiKeys } from './api-keys.ts'
import { ChatGptAccount } from './chatgpt/account.ts'
import type { Prompt, Tool } from './model.ts'
import { Providers } from './providers.ts'
import { ServerModel } from './server/server-model.ts'
import type { Patience } from './server/silence.ts'

const text = { type: 'string' }

export const tools: Tool[] = [
  {
    name: 'click',
    description: 'Click an element.',
    parameters: { type: 'object', properties: { target: text }, required: ['target'] },
  },
  {
    name: 'snapshot',
    description: 'Read the page.',
    parameters: { type: 'object', properties: { mode: { type: 'string', enum: ['page', 'form'] }, cursor: text } },
  },
]

export const prompt: Prompt = { system: 'Run errands.', tools, messages: [{ role: 'user', text: 'Export the CSV.' }] }

export const noAbort = new AbortController().signal

/** The origin of a loopback server that lasts until the test ends. */
export async function serve(listener: RequestListener): Promise<string> {
  const { origin, close } = await listen(listener)
  onTestFinished(close)
  return origin
}

export interface ServedReply {
  status?: number
  headers?: Record<string, string>
  body?: unknown
  /** Drops the connection halfway through the body, never answers, or follows the body with pings for ever. */
  fault?: 'breaks' | 'stalls' | 'pings'
  /** Sends the body in pieces of this size. */
  crumbBytes?: number
}

export interface Seen {
  path: string
  headers: IncomingHttpHeaders
  body: Record<string, unknown>
}

/** Gives the answers in order, and then the last one again. With a function, that chooses the answer. */
export async function serveAnswers(
  answers: ServedReply[] | ((request: Seen) => ServedReply),
): Promise<{ origin: string; seen: Seen[] }> {
  const seen: Seen[] = []
  const origin = await serve(async (request, response) => {
    const body = request.method === 'POST' ? ((await json(request)) as Seen['body']) : {}
    const asked = { path: request.url ?? '', headers: request.headers, body }
    const answer = Array.isArray(answers) ? (answers[seen.length] ?? answers.at(-1)) : answers(asked)
    seen.push(asked)
    if (!answer || answer.fault === 'stalls') return
    const sent = typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body ?? {})
    response.writeHead(answer.status ?? 200, answer.headers ?? { 'retry-after-ms': '1' })
    if (answer.fault === 'breaks') return void response.write(sent.slice(0, sent.length / 2), () => response.destroy())
    const bytes = Buffer.from(sent)
    const size = answer.crumbBytes ?? bytes.length
    for (let at = 0; at < bytes.length; at += size)
      await new Promise((resolve) => response.write(bytes.subarray(at, at + size), resolve))
    if (!answer.fault) return void response.end()
    const pings = setInterval(() => response.write(sent.startsWith('{') ? '\n' : ': ping\n\n'), 10)
    response.on('close', () => clearInterval(pings))
  })
  return { origin, seen }
}

/** Stands in for the system's keyring, which needs Electron. The window tests use a real one. */
const reversingKeyring: Keyring = {
  isAvailable: true,
  encrypt: (plain) => Buffer.from(Buffer.from(plain).toReversed()),
  decrypt: (bytes) => Buffer.from(bytes.toReversed()).toString(),
}

function inMemory<Value>(): Setting<Value> {
  let saved: Value | undefined
  return { get: () => saved, set: (value) => void (saved = value) }
}

export function openProviders(changes: Partial<Keyring> = {}): Providers {
  const keyring = { ...reversingKeyring, ...changes }
  return new Providers(new ApiKeys(inMemory(), keyring), new ChatGptAccount(inMemory(), keyring, fetch), fetch)
}

export function serverModel(choice: ServedChoice, apiKey?: string, patience?: Partial<Patience>): ServerModel {
  return new ServerModel(choice, () => ({ ...openProviders().endpoint(choice, apiKey), patience }))
}

/** The origin of a server that has just stopped. */
export async function stoppedServer(): Promise<string> {
  const { origin, close } = await listen(() => undefined)
  close()
  return origin
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'errand-models-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

async function listen(listener: RequestListener): Promise<{ origin: string; close: () => void }> {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const address = server.address()
  if (typeof address !== 'object' || !address) throw new Error('The server has no port.')
  return { origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() }
}
