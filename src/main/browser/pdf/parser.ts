import { app, utilityProcess, type Session, type UtilityProcess } from 'electron'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import type { ParsedPdf } from './worker.ts'
import workerPath from './worker.ts?modulePath'

/** How long a parser waits for another file. Starting one takes far longer than reading a short PDF. */
export const WARM_MS = 15_000
const LONGEST_PARSE_MS = 30_000
const MOST_MEMORY_KB = 1_000_000
const MEMORY_CHECK_MS = 200

/** The parser that is waiting. It serves only the session that started it, since a file might have subverted it. */
let idle: { worker: UtilityProcess; session: Session; timer: NodeJS.Timeout } | undefined

function kill(worker: UtilityProcess): void {
  // `kill` does nothing until the process has spawned.
  if (!worker.kill()) worker.once('spawn', () => worker.kill())
}

function takeIdle(): typeof idle {
  const taken = idle
  clearTimeout(taken?.timer)
  idle = undefined
  return taken
}

function dropIdle(): void {
  takeIdle()?.worker.kill()
}

function workerFor(session: Session): UtilityProcess {
  if (idle?.session === session) return takeIdle()!.worker
  const worker = utilityProcess.fork(workerPath, [], { serviceName: 'Errand PDF', stdio: 'ignore' })
  return worker.once('exit', () => idle?.worker === worker && takeIdle())
}

/** A small file can keep the parser busy for ever or unpack to gigabytes, so it has a process to itself. */
export async function parseApart(bytes: Uint8Array, session: Session, signal: AbortSignal): Promise<ParsedPdf> {
  const { promise, resolve } = deferred<ParsedPdf>()
  const worker = workerFor(session)
  const crashed = (): void => resolve({ problem: 'the parser crashed.' })
  worker.once('message', resolve).once('exit', crashed)
  worker.postMessage(bytes)

  const deadline = setTimeout(() => resolve({ problem: 'it took over 30 seconds.' }), LONGEST_PARSE_MS)
  // V8's own limit leaves out buffers, which is where unpacked streams go.
  const memoryCheck = setInterval(() => {
    const usedKb = app.getAppMetrics().find(({ pid }) => pid === worker.pid)?.memory.workingSetSize ?? 0
    if (usedKb > MOST_MEMORY_KB) resolve({ problem: 'it needs over 1 GB of memory.' })
  }, MEMORY_CHECK_MS)
  let parsed: ParsedPdf | undefined
  try {
    return (parsed = await untilAborted(promise, signal))
  } finally {
    clearTimeout(deadline)
    clearInterval(memoryCheck)
    worker.off('exit', crashed)
    if (parsed && 'pages' in parsed) {
      dropIdle()
      idle = { worker, session, timer: setTimeout(dropIdle, WARM_MS).unref() }
    } else kill(worker)
  }
}
