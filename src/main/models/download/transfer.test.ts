import { createHash, randomBytes } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { noAbort, serve, stoppedServer, temporaryFolder } from '../test-support.ts'
import { partOf, sizeOf, type Transfer, transferFile } from './transfer.ts'

const content = randomBytes(3000)
const start = content.subarray(0, 1000)

function transferFrom(url: string, part?: Buffer): Transfer {
  const path = join(temporaryFolder(), 'model.gguf')
  if (part) writeFileSync(partOf(path), part)
  const sha256 = createHash('sha256').update(content).digest('hex')
  return { url, path, bytes: content.length, sha256, fetch, signal: noAbort, onProgress() {}, onVerify() {} }
}

const wholeFile: RequestListener = (_, response) => response.end(content)
const restOfFile: RequestListener = (request, response) => {
  if (request.headers.range !== 'bytes=1000-') response.writeHead(400).end()
  else response.writeHead(206, { 'content-range': 'bytes 1000-2999/3000' }).end(content.subarray(1000))
}

test.each<[string, RequestListener, Buffer | undefined]>([
  ['from nothing', wholeFile, undefined],
  ['from a part', restOfFile, start],
  ['from a server that ignores Range', wholeFile, start],
  ['from a part that is too long', wholeFile, randomBytes(4000)],
  ['from a whole part, with no request', (_, response) => response.destroy(), content],
])('completes %s', async (_, listener, part) => {
  const transfer = transferFrom(await serve(listener), part)
  await transferFile(transfer)
  expect(readFileSync(transfer.path)).toEqual(content)
  expect(existsSync(partOf(transfer.path))).toBe(false)
})

test.each<[string, RequestListener, number]>([
  ['failed its SHA-256 check', (_, response) => response.end(randomBytes(3000)), 0],
  ['HTTP 403', (_, response) => response.writeHead(403).end(), 1000],
  ['something other than the model', (_, response) => response.end('<h1>Sign in</h1>'), 1000],
  ['could not resume', (_, response) => response.writeHead(416).end(), 0],
  ['could not resume', (_, response) => response.writeHead(206, { 'content-range': 'bytes 5-9/3000' }).end(), 0],
  ['ended it early', (_, response) => response.writeHead(200).end(content.subarray(0, 2000)), 2000],
])('says "%s"', async (message, listener, keptBytes) => {
  const transfer = transferFrom(await serve(listener), start)
  await expect(transferFile(transfer)).rejects.toThrow(message)
  expect(sizeOf(partOf(transfer.path))).toBe(keptBytes)
  expect(existsSync(transfer.path)).toBe(false)
})

test('gives up on a server that stalls, and keeps what arrived', async () => {
  const transfer = transferFrom(await serve((_, response) => response.write(start)))
  await expect(transferFile({ ...transfer, stallMs: 500 })).rejects.toThrow(/interrupted.*stopped answering/)
  expect(sizeOf(partOf(transfer.path))).toBe(1000)
})

test('says when there is no network', async () => {
  await expect(transferFile(transferFrom(await stoppedServer()))).rejects.toThrow(/Could not reach.*Check the network/)
})

test('says when the disk is too full', async () => {
  const transfer = transferFrom(await serve(wholeFile))
  await expect(transferFile({ ...transfer, bytes: Number.MAX_SAFE_INTEGER })).rejects.toThrow('disk is too full')
})

test('says when the folder cannot be written', async () => {
  const transfer = transferFrom(await serve(wholeFile), start)
  const path = join(partOf(transfer.path), 'model.gguf')
  await expect(transferFile({ ...transfer, path })).rejects.toThrow('Could not save the model')
})
