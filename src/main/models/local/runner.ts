import { untilAborted } from '../../../shared/deferred.ts'
import { ContextOverflow, type Prompt, type Reply } from '../model.ts'
import type { WorkerAnswer, WorkerRequest } from './protocol.ts'

const IDLE_MS = 5 * 60_000

/** What the runner needs of Electron's UtilityProcess. It emits `message` and `exit`. */
export interface WorkerProcess extends NodeJS.EventEmitter {
  postMessage(request: WorkerRequest): void
  kill(): void
}

interface Worker {
  modelPath: string
  process: WorkerProcess
  /** Fires when the process has exited, with the error for whoever was waiting on it. */
  gone: AbortController
}

/** Runs prompts one at a time, in a worker that starts on demand. Only one model is ever in memory. */
export class LocalRunner {
  private readonly closed = new AbortController()
  private queue: Promise<unknown> = Promise.resolve()
  private worker: Worker | undefined
  private idleTimer: NodeJS.Timeout | undefined

  constructor(
    private readonly start: (modelPath: string) => Promise<WorkerProcess>,
    private readonly idleMs: number = IDLE_MS,
  ) {}

  /** An abort rejects at once, while the queue waits until the worker is really free. */
  reply(modelPath: string, prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const wanted = AbortSignal.any([signal, this.closed.signal])
    const turn = this.queue.then(() => this.run(modelPath, prompt, wanted))
    this.queue = turn.catch(() => undefined)
    return untilAborted(turn, wanted)
  }

  close(): void {
    this.closed.abort(new Error('Errand is closing.'))
    this.stopWorker()
  }

  private async run(modelPath: string, prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted()
    clearTimeout(this.idleTimer)
    try {
      const attempt = async (): Promise<WorkerAnswer> => ask(await this.workerFor(modelPath), prompt, signal)
      // A new process starts with one context and none of the old one's state, so a crash is worth a second try.
      const answer = await attempt().catch((error: unknown) => {
        if (signal.aborted) throw error
        return attempt()
      })
      if (answer.type === 'reply') return answer.reply
      if (answer.type === 'overflow') throw new ContextOverflow(answer.message)
      if (answer.fatal) this.stopWorker()
      throw new Error(answer.message)
    } finally {
      if (this.closed.signal.aborted) this.stopWorker()
      else this.idleTimer = setTimeout(() => this.stopWorker(), this.idleMs).unref()
    }
  }

  private async workerFor(modelPath: string): Promise<Worker> {
    if (this.worker?.modelPath === modelPath && !this.worker.gone.signal.aborted) return this.worker
    this.stopWorker()
    const worker: Worker = { modelPath, process: await this.start(modelPath), gone: new AbortController() }
    worker.process.once('exit', (code: number) => {
      const advice = 'It may have run out of memory. Try again, or choose a smaller model.'
      worker.gone.abort(new Error(`The local model stopped unexpectedly (exit code ${code}). ${advice}`))
    })
    this.worker = worker
    return worker
  }

  private stopWorker(): void {
    clearTimeout(this.idleTimer)
    this.worker?.process.kill()
    this.worker = undefined
  }
}

async function ask({ process, gone }: Worker, prompt: Prompt, signal: AbortSignal): Promise<WorkerAnswer> {
  signal.throwIfAborted()
  const abort = (): void => process.postMessage({ type: 'abort' })
  signal.addEventListener('abort', abort)
  try {
    const answered = new Promise<WorkerAnswer>((resolve) => process.once('message', resolve))
    process.postMessage({ type: 'reply', prompt })
    return await untilAborted(answered, gone.signal)
  } finally {
    signal.removeEventListener('abort', abort)
  }
}
