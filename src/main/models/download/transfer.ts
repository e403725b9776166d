import { createHash } from 'node:crypto'
import { createReadStream, statSync } from 'node:fs'
import { mkdir, open, rename, rm, statfs } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { hostOf } from '../../../shared/browser/addresses.ts'
import { untilAborted } from '../../../shared/deferred.ts'
import { rootMessageOf } from '../errors.ts'

const STALL_MS = 60_000

export interface Transfer {
  url: string
  path: string
  bytes: number
  sha256: string
  fetch: typeof fetch
  signal: AbortSignal
  onProgress: (receivedBytes: number) => void
  onVerify: () => void
  /** How long the server may send nothing. */
  stallMs?: number
}

export function partOf(path: string): string {
  return `${path}.part`
}

/** Zero for a file that is not there. */
export function sizeOf(path: string): number {
  try {
    return statSync(path).size
  } catch {
    return 0
  }
}

/** Carries on from the part file, if there is one. The file gets its name only once its hash is right. */
export async function transferFile(transfer: Transfer): Promise<void> {
  const { path, bytes } = transfer
  try {
    await mkdir(dirname(path), { recursive: true })
    if (sizeOf(partOf(path)) > bytes) await rm(partOf(path))
    const offset = sizeOf(partOf(path))
    if (offset < bytes) {
      await checkFreeSpace(dirname(path), bytes - offset)
      await receive(transfer, offset)
    }
    await verify(transfer)
    await rename(partOf(path), path)
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error && 'code' in error)) throw error
    if (error.code === 'ENOSPC' || error.code === 'EDQUOT') throw diskFull(bytes - sizeOf(partOf(path)))
    throw new Error(`Could not save the model in ${dirname(path)} (${error.message}).`, { cause: error })
  }
}

async function checkFreeSpace(folder: string, neededBytes: number): Promise<void> {
  // Some network drives give no figures. A full one then shows when a write fails.
  const disk = await statfs(folder).catch(() => undefined)
  if (disk && disk.blocks > 0 && disk.bavail * disk.bsize < neededBytes) throw diskFull(neededBytes)
}

function diskFull(neededBytes: number): Error {
  const gigabytes = Math.ceil(neededBytes / 1e8) / 10
  return new Error(
    `The disk is too full for the model, which needs ${gigabytes} GB more. Free some space and try again.`,
  )
}

async function receive(transfer: Transfer, offset: number): Promise<void> {
  const { url, path, bytes, fetch, onProgress, stallMs = STALL_MS } = transfer
  const connection = new AbortController()
  const signal = AbortSignal.any([transfer.signal, connection.signal])
  const stall = setTimeout(() => connection.abort(new Error('the server stopped answering')), stallMs)
  try {
    const headers: HeadersInit = offset > 0 ? { Range: `bytes=${offset}-` } : {}
    const response = await fetch(url, { headers, signal, cache: 'no-store' }).catch((error: unknown) => {
      throw unreachable(url, signal.reason ?? error)
    })
    let received = await startOf(response, transfer, offset)
    const file = await open(partOf(path), received > 0 ? 'a' : 'w')
    try {
      for await (const chunk of chunksOf(response, signal)) {
        await file.appendFile(chunk)
        received += chunk.length
        // Too long to be the model: the hash check will throw it out.
        if (received > bytes) return
        stall.refresh()
        onProgress(received)
      }
    } finally {
      await file.close()
    }
    if (received < bytes) throw interrupted('the server ended it early')
  } finally {
    clearTimeout(stall)
    connection.abort()
  }
}

/** Where in the file the response's body begins. Throws if the body is something else. */
async function startOf(response: Response, { url, path, bytes }: Transfer, offset: number): Promise<number> {
  const { status, headers } = response
  const { host } = new URL(url)
  if (status === 206 && headers.get('content-range')?.startsWith(`bytes ${offset}-`)) return offset
  if (status === 206 || status === 416) {
    await rm(partOf(path), { force: true })
    throw new Error(`${host} could not resume the download. Try again to start it afresh.`)
  }
  if (!response.ok) {
    throw new Error(`${host} refused the download (HTTP ${status}). Try again later.`)
  }
  // The server sent the whole file. A Wi-Fi sign-in page looks the same, and must not replace what has arrived.
  const length = headers.has('content-encoding') ? null : headers.get('content-length')
  if (length === null ? headers.get('content-type')?.startsWith('text/html') : Number(length) !== bytes) {
    throw new Error(`${host} sent something other than the model. Check whether this network needs a sign-in.`)
  }
  return 0
}

async function* chunksOf(response: Response, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const reader = response.body?.getReader()
  if (!reader) return
  try {
    for (;;) {
      const { done, value } = await untilAborted(reader.read(), signal)
      if (done) return
      yield value
    }
  } catch (error) {
    throw interrupted(rootMessageOf(error))
  }
}

function unreachable(url: string, cause: unknown): Error {
  return new Error(`Could not reach ${hostOf(url)} (${rootMessageOf(cause)}). Check the network and try again.`)
}

function interrupted(reason: string): Error {
  return new Error(`The download was interrupted (${reason}). Try again to carry on from where it stopped.`)
}

async function verify({ path, sha256, signal, onVerify }: Transfer): Promise<void> {
  onVerify()
  const hash = createHash('sha256')
  await pipeline(createReadStream(partOf(path), { highWaterMark: 1 << 20 }), hash, { signal })
  if (hash.digest('hex') === sha256) return
  await rm(partOf(path))
  throw new Error('The downloaded model failed its SHA-256 check and was deleted. Try again to download it afresh.')
}
