import { app, utilityProcess, type Session } from 'electron'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import { ActionError } from '../../page/errors.ts'
import { bodyUpTo } from '../response-body.ts'
import type { ParsedPdf } from './worker.ts'
import workerPath from './worker.ts?modulePath'

const LARGEST_BYTES = 50_000_000
const LONGEST_PARSE_MS = 30_000
const MOST_MEMORY_KB = 1_000_000
const MEMORY_CHECK_MS = 200
const SAVE_INSTEAD = 'Save it instead: navigate with download.'

/** Fetches a PDF with the session's cookies, and gives the text of each page. */
export async function readPdf(session: Session, url: string, signal: AbortSignal): Promise<string[]> {
  const response = await session.fetch(url, { signal, credentials: 'include' })
  if (!response.ok) throw new ActionError('load_failed', `The PDF could not be fetched: HTTP ${response.status}.`)
  const bytes = await bodyUpTo(response, LARGEST_BYTES)
  if (!bytes) throw new ActionError('unsuitable', 'The PDF is over 50 MB.', SAVE_INSTEAD)
  const parsed = await parseApart(new Uint8Array(bytes), signal)
  if ('pages' in parsed) return parsed.pages
  throw new ActionError('load_failed', `The PDF could not be read: ${parsed.problem}`, SAVE_INSTEAD)
}

/** A small file can keep the parser busy for ever or unpack to gigabytes, so each gets a process of its own. */
async function parseApart(bytes: Uint8Array, signal: AbortSignal): Promise<ParsedPdf> {
  const { promise, resolve } = deferred<ParsedPdf>()
  const worker = utilityProcess.fork(workerPath, [], { serviceName: 'Errand PDF', stdio: 'ignore' })
  worker.once('message', resolve).once('exit', () => resolve({ problem: 'the parser crashed.' }))
  worker.postMessage(bytes)

  const deadline = setTimeout(() => resolve({ problem: 'it took over 30 seconds.' }), LONGEST_PARSE_MS)
  // V8's own limit leaves out buffers, which is where unpacked streams go.
  const memoryCheck = setInterval(() => {
    const usedKb = app.getAppMetrics().find(({ pid }) => pid === worker.pid)?.memory.workingSetSize ?? 0
    if (usedKb > MOST_MEMORY_KB) resolve({ problem: 'it needs over 1 GB of memory.' })
  }, MEMORY_CHECK_MS)
  try {
    return await untilAborted(promise, signal)
  } finally {
    clearTimeout(deadline)
    clearInterval(memoryCheck)
    // `kill` does nothing until the process has spawned.
    if (!worker.kill()) worker.once('spawn', () => worker.kill())
  }
}
