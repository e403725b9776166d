import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import type { Prompt, Tool } from './model.ts'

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
