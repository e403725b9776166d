import { deferred, untilAborted } from '../../../shared/deferred.ts'
import type { OnWait } from '../../../shared/tasks/model-wait.ts'
import { ContextOverflow, type Prompt, type Reply } from '../model.ts'
import type { Device, DeviceNotice, WorkerAnswer, WorkerRequest } from './protocol.ts'

const IDLE_MS = 5 * 60_000

/** What the runner needs of Electron's UtilityProcess. It emits `message` and `exit`. */
export interface WorkerProcess extends NodeJS.EventEmitter {
  postMessage(request: WorkerRequest): void
  kill(): void
}

interface Worker {
  modelPath: string
  process: WorkerProcess
  /** True until the worker says otherwise, since a driver can crash it before it says anything. */
  mayUseGpu: boolean
  /** Fires when the process has exited, with the error for whoever was waiting on it. */
  gone: AbortController
}

/** Runs prompts one at a time, in a worker that starts on demand. Only one model is ever in memory. */
export class LocalRunner {
  private readonly closed = new AbortController()
  /** The models that failed on the GPU and then worked on the CPU. */
  private readonly cpuOnly = new Set<string>()
  private queue: Promise<unknown> = Promise.resolve()
  private worker: Worker | undefined
  private idleTimer: NodeJS.Timeout | undefined

  constructor(
    private readonly start: (modelPath: string, device: Device) => Promise<WorkerProcess>,
    private readonly idleMs: number = IDLE_MS,
  ) {}

  /** An abort rejects at once, while the queue waits until the worker is really free. */
  reply(modelPath: string, prompt: Prompt, signal: AbortSignal, onWait?: OnWait): Promise<Reply> {
    const wanted = AbortSignal.any([signal, this.closed.signal])
    const turn = this.queue.then(() => this.run(modelPath, prompt, wanted, onWait))
    this.queue = turn.catch(() => undefined)
    return untilAborted(turn, wanted)
  }

  close(): void {
    this.closed.abort(new Error('Errand is closing.'))
    this.stopWorker()
  }

  private async run(modelPath: string, prompt: Prompt, signal: AbortSignal, onWait?: OnWait): Promise<Reply> {
    signal.throwIfAborted()
    clearTimeout(this.idleTimer)
    try {
      const answer = await this.answer(modelPath, prompt, signal, onWait)
      if (answer.type === 'reply') return answer.reply
      if (answer.type === 'overflow') throw new ContextOverflow(answer.message)
      if (answer.fatal) this.stopWorker()
      throw new Error(answer.message)
    } finally {
      if (this.closed.signal.aborted) this.stopWorker()
      else this.idleTimer = setTimeout(() => this.stopWorker(), this.idleMs).unref()
    }
  }

  private async answer(modelPath: string, prompt: Prompt, signal: AbortSignal, onWait?: OnWait): Promise<WorkerAnswer> {
    const device = this.cpuOnly.has(modelPath) ? 'cpu' : 'auto'
    const worker = await this.workerFor(modelPath, device)
    const first = await ask(worker, prompt, signal).catch(() => signal.throwIfAborted())
    const blamesGpu = worker.mayUseGpu && (!first || (first.type === 'error' && first.fatal))
    if (first && !blamesGpu) return first
    // A new process starts with one context and none of the old one's state, so any crash is worth a second try.
    this.stopWorker()
    if (blamesGpu) onWait?.({ kind: 'gpu_failed' })
    const second = await ask(await this.workerFor(modelPath, blamesGpu ? 'cpu' : device), prompt, signal)
    if (blamesGpu && second.type === 'reply') this.cpuOnly.add(modelPath)
    return second
  }

  private async workerFor(modelPath: string, device: Device): Promise<Worker> {
    if (this.worker?.modelPath === modelPath && !this.worker.gone.signal.aborted) return this.worker
    this.stopWorker()
    const process = await this.start(modelPath, device)
    const worker: Worker = { modelPath, process, mayUseGpu: device === 'auto', gone: new AbortController() }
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

async function ask(worker: Worker, prompt: Prompt, signal: AbortSignal): Promise<WorkerAnswer> {
  signal.throwIfAborted()
  const { process, gone } = worker
  const answered = deferred<WorkerAnswer>()
  const onMessage = (message: WorkerAnswer | DeviceNotice): void => {
    if (message.type === 'device') worker.mayUseGpu = message.isGpu
    else answered.resolve(message)
  }
  process.on('message', onMessage)
  const abort = (): void => process.postMessage({ type: 'abort' })
  signal.addEventListener('abort', abort)
  try {
    process.postMessage({ type: 'reply', prompt })
    return await untilAborted(answered.promise, gone.signal)
  } finally {
    process.off('message', onMessage)
    signal.removeEventListener('abort', abort)
  }
}
