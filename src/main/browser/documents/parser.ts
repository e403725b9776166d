import { app, utilityProcess, type UtilityProcess } from 'electron'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import type { Parsed, ParseRequest } from './formats/parse.ts'
import workerPath from './worker.ts?modulePath'

/** How long a parser waits for another file. Starting one takes far longer than reading a short file. */
export const WARM_MS = 15_000
const LONGEST_PARSE_MS = 30_000
const MOST_MEMORY_KB = 1_000_000
const MEMORY_CHECK_MS = 200

/** The parser that is waiting. It serves only the owner that started it, since a file might have subverted it. */
let idle: { worker: UtilityProcess; owner: object; timer: NodeJS.Timeout } | undefined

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

function workerFor(owner: object): UtilityProcess {
  if (idle?.owner === owner) return takeIdle()!.worker
  const worker = utilityProcess.fork(workerPath, [], { serviceName: 'Errand documents', stdio: 'ignore' })
  return worker.once('exit', () => idle?.worker === worker && takeIdle())
}

/** A small file can keep the parser busy for ever or unpack to gigabytes, so it has a process to itself. */
export async function parseApart(request: ParseRequest, owner: object, signal: AbortSignal): Promise<Parsed> {
  const { promise, resolve } = deferred<Parsed>()
  const worker = workerFor(owner)
  const crashed = (): void => resolve({ problem: 'the parser crashed.' })
  worker.once('message', resolve).once('exit', crashed)
  worker.postMessage(request)

  const deadline = setTimeout(() => resolve({ problem: 'it took over 30 seconds.' }), LONGEST_PARSE_MS)
  // V8's own limit leaves out buffers, which is where unpacked streams go.
  const memoryCheck = setInterval(() => {
    const usedKb = app.getAppMetrics().find(({ pid }) => pid === worker.pid)?.memory.workingSetSize ?? 0
    if (usedKb > MOST_MEMORY_KB) resolve({ problem: 'it needs over 1 GB of memory.' })
  }, MEMORY_CHECK_MS)
  let parsed: Parsed | undefined
  try {
    return (parsed = await untilAborted(promise, signal))
  } finally {
    clearTimeout(deadline)
    clearInterval(memoryCheck)
    worker.off('exit', crashed)
    if (parsed && 'blocks' in parsed) {
      dropIdle()
      idle = { worker, owner, timer: setTimeout(dropIdle, WARM_MS).unref() }
    } else kill(worker)
  }
}
