/** Puts `apply` in front of a method, if there is one. */
export type Intercept = (
  owner: object | undefined,
  name: string,
  apply: (original: Function, self: unknown, args: unknown[]) => unknown,
) => void

/** Says that `source` has been given work. Returns what to call when that is done, which says if it was awaited. */
type BeginJob = (source: object, patienceMs: number) => () => boolean

interface Sent {
  end: () => boolean
  at: number
}

/**
 * The part of the timer script that notices jobs: work that takes no set time and makes no request, such as a
 * database's. It too is sent as text, and can use nothing from outside itself.
 */
export function jobScript(intercept: Intercept, beginJob: BeginJob): void {
  const PATIENCE_MS = 3000
  // Nothing says whether a worker means to answer.
  const WORKER_PATIENCE_MS = 1500

  /** `watch` gets what the method returned and its `this`, and may give something else to return. */
  function after(owner: object | undefined, names: string, watch: (result: never, self: never) => unknown): void {
    for (const name of names.split(' ')) {
      intercept(owner, name, (original, self, args) => {
        const result: unknown = Reflect.apply(original, self, args)
        return watch(result as never, self as never) ?? result
      })
    }
  }

  function untilEvent(source: EventTarget, types: string): void {
    const end = beginJob(source, PATIENCE_MS)
    for (const type of types.split(' ')) source.addEventListener(type, end, { once: true })
  }

  after(IDBFactory.prototype, 'open deleteDatabase', (request: IDBRequest) =>
    untilEvent(request, 'success error blocked'),
  )
  after(IDBDatabase.prototype, 'transaction', (transaction: IDBTransaction) =>
    untilEvent(transaction, 'complete abort'),
  )
  after(FileReader.prototype, 'readAsText readAsDataURL readAsArrayBuffer', (_, reader: FileReader) =>
    untilEvent(reader, 'loadend'),
  )

  const promising: [object | undefined, string][] = [
    [Blob.prototype, 'text arrayBuffer'],
    [
      globalThis.SubtleCrypto?.prototype,
      'encrypt decrypt digest sign verify deriveBits deriveKey generateKey importKey',
    ],
    [globalThis.CacheStorage?.prototype, 'open match'],
    [globalThis.Cache?.prototype, 'match put'],
  ]
  for (const [owner, names] of promising)
    after(owner, names, (promise: Promise<unknown>) => promise.finally(beginJob(promise, PATIENCE_MS)))

  after(Document.prototype, 'startViewTransition', (transition: ViewTransition) => {
    const end = beginJob(transition, PATIENCE_MS)
    // Until its animation ends, a transition's picture covers the page and takes every click.
    transition.ready.then(() => transition.skipTransition()).catch(() => {})
    transition.finished.then(end, end)
  })

  const idleJobs = new Map<unknown, () => void>()
  const endIdleJob = (id: unknown): void => {
    idleJobs.get(id)?.()
    idleJobs.delete(id)
  }
  intercept(window, 'requestIdleCallback', (original, self, args) => {
    const [callback, options] = args
    if (typeof callback !== 'function') return Reflect.apply(original, self, args)
    const run = (deadline: IdleDeadline): void => {
      endIdleJob(id)
      callback(deadline)
    }
    const id: number = Reflect.apply(original, self, [run, options])
    idleJobs.set(id, beginJob(run, PATIENCE_MS))
    return id
  })

  intercept(window, 'cancelIdleCallback', (original, self, args) => {
    endIdleJob(args[0])
    return Reflect.apply(original, self, args)
  })

  const unanswered = new WeakMap<Worker, Sent[]>()
  function unansweredBy(worker: Worker): Sent[] {
    if (unanswered.has(worker)) return unanswered.get(worker)!
    const messages: Sent[] = []
    // An answer is to the oldest message that is still awaited.
    const answer = (): void => {
      while (messages.shift()?.end() === false);
    }
    for (const type of ['message', 'error']) worker.addEventListener(type, answer)
    unanswered.set(worker, messages)
    return messages
  }
  after(Worker.prototype, 'postMessage', (_, worker: Worker) => {
    const [messages, at] = [unansweredBy(worker), performance.now()]
    // A first message may only set the worker up. One that has ignored two is not waited for until it speaks.
    if (at - (messages[1]?.at ?? at) < WORKER_PATIENCE_MS)
      messages.push({ end: beginJob(worker, WORKER_PATIENCE_MS), at })
  })
}
