export const SOCKETS_CHANNEL = 'errand:sockets'

/** A script that tells whether its document has the hook. The browser's own getter throws at such a receiver. */
export const IS_HOOKED = `(() => {
  try { return Reflect.get(WebSocket.prototype, 'bufferedAmount', '${SOCKETS_CHANNEL}') } catch { return false }
})()`

/**
 * No preload runs in a frame's first, blank document, nor in a page of the same origin that takes over its window.
 * This script has the preload of a frame above hook it, and tells whether that worked.
 */
export const ENSURE_HOOK = `(() => {
  for (let above = window; above !== top && !${IS_HOOKED}; ) {
    above = above.parent
    try { above.performance.dispatchEvent(new Event('${SOCKETS_CHANNEL}')) } catch { break }
  }
  return ${IS_HOOKED}
})()`

/** What the hook tells the main process about a frame. */
export type FrameReport =
  /** A binary frame has one character for each byte. `isCut` says that `data` is only its start. */
  | { kind: 'frame'; id: number; url: string; data: string; isBinary: boolean; isCut: boolean }
  /** `reading` announces a Blob, whose bytes take a moment to get, and `stray` a frame that has come past the hook. */
  | { kind: 'reading' | 'stray' | 'sent' | 'gave_up'; id: number }

/** What the main process tells the hook. Frames are held only while `isWatched`. */
export interface HookNotice {
  isWatched: boolean
  verdict?: Verdict
}

/** A keep-alive `goesFirst`, or the server would hang up while a card waits. */
interface Verdict {
  id: number
  mayLeave: boolean
  goesFirst?: boolean
}

export interface SocketHook {
  tell: (notice: HookNotice) => void
  /** The browser's own method, which a worker may have kept from before it was hooked. */
  send: Function
  /** Call as that method is entered. It reports a frame that has come past the hook, and says whether to wait. */
  catchStray(socket: WebSocket, data: unknown): boolean
}

/**
 * Holds each frame that a page or worker sends until the main process has judged it, since `webRequest` sees none.
 * It runs among the page's own scripts and is sent as text, so it can use nothing from outside itself.
 * `probe` is the receiver by which `IS_HOOKED` asks.
 */
export function hookSockets(probe: string, report: (report: FrameReport) => void): SocketHook {
  type Payload = string | Blob | Uint8Array
  type Apply = (original: Function, self: never, args: unknown[]) => unknown
  interface Held {
    id: number
    payload: Payload
    verdict?: Verdict
  }
  /** The frames of one connection that wait, in order, and the arguments of a `close()` that waits behind them. */
  interface Queue {
    frames: Held[]
    closing?: unknown[]
  }
  /** How one kind of connection differs from another. */
  interface Kind<Connection> {
    open: unknown
    closing: unknown
    urlOf(connection: Connection): string
    mayCloseWith(args: unknown[]): boolean
  }

  interface SocketStream {
    url: string
    opened: Promise<{ writable: WritableStream }>
  }

  const LONGEST_DATA = 1024 * 1024
  const CHARACTERS_A_CALL = 8192
  const { apply } = Reflect
  const encoder = new TextEncoder()
  const awaited = new Map<number, (verdict: Verdict) => void>()
  let lastId = 0
  let isWatched = true
  let isDelivering = false
  let lastStray = 0

  /** A proxy keeps the name, length and look of a built-in function. Gives the original. */
  function intercept(owner: object, name: string, trap: Apply): Function {
    const descriptor = Object.getOwnPropertyDescriptor(owner, name)
    // Another version of Chromium may lack a part of the newer interfaces.
    if (!descriptor) return () => {}
    const part = 'value' in descriptor ? 'value' : 'get'
    const original = Reflect.get(descriptor, part) as Function
    Object.defineProperty(owner, name, { [part]: new Proxy(original, { apply: trap }) })
    return original
  }

  /** Bytes are copied, since the page may reuse its buffer at once. The tag also knows another frame's objects. */
  function payloadOf(data: unknown): Payload {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice()
    const tag = Object.prototype.toString.call(data)
    if (tag === '[object ArrayBuffer]') return new Uint8Array(data as ArrayBuffer).slice()
    return tag === '[object Blob]' || tag === '[object File]' ? (data as Blob) : String(data)
  }

  function sizeOf(payload: Payload): number {
    if (typeof payload === 'string') return encoder.encode(payload).length
    return ArrayBuffer.isView(payload) ? payload.length : payload.size
  }

  function textOf(bytes: Uint8Array): string {
    let text = ''
    for (let at = 0; at < Math.min(bytes.length, LONGEST_DATA); at += CHARACTERS_A_CALL)
      text += String.fromCharCode(...bytes.subarray(at, at + CHARACTERS_A_CALL))
    return text
  }

  function describe(id: number, url: string, content: string | Uint8Array): void {
    const isBinary = typeof content !== 'string'
    const data = isBinary ? textOf(content) : content.slice(0, LONGEST_DATA)
    report({ kind: 'frame', id, url, data, isBinary, isCut: content.length > LONGEST_DATA })
  }

  function decide(verdict: Verdict): void {
    const decided = awaited.get(verdict.id)
    awaited.delete(verdict.id)
    decided?.(verdict)
  }

  function giveUp(id: number): void {
    report({ kind: 'gave_up', id })
    decide({ id, mayLeave: false })
  }

  /** A frame is judged as soon as it is sent, even behind a held one, so that it is put down to the right input. */
  function ask({ id, payload }: Held, url: string, decided: (verdict: Verdict) => void): void {
    awaited.set(id, decided)
    if (typeof payload === 'string' || ArrayBuffer.isView(payload)) return describe(id, url, payload)
    report({ kind: 'reading', id })
    payload
      .slice(0, LONGEST_DATA + 1)
      .arrayBuffer()
      .then((buffer) => awaited.has(id) && describe(id, url, new Uint8Array(buffer)))
      .catch(() => giveUp(id))
  }

  /** Takes the frames whose turn has come out of `frames`, and gives those that may leave. */
  function takeDue(frames: Held[]): Held[] {
    const undecided = frames.findIndex(({ verdict }) => !verdict)
    const due = frames.filter(({ verdict }, index) => undecided < 0 || index < undecided || verdict?.goesFirst)
    for (const frame of due) frames.splice(frames.indexOf(frame), 1)
    return due.filter(({ verdict }) => verdict!.mayLeave)
  }

  function hold(frames: Held[], data: unknown, url: string, flush: () => void): void {
    const frame: Held = { id: ++lastId, payload: payloadOf(data) }
    frames.push(frame)
    ask(frame, url, (verdict) => {
      frame.verdict = verdict
      flush()
    })
  }

  /** Gives the browser's own `send` and `close`. */
  function hookConnections<Connection extends EventTarget>(prototype: Connection, kind: Kind<Connection>): Function[] {
    const queues = new WeakMap<Connection, Queue>()
    const isOpen = (connection: Connection): boolean => apply(readyState, connection, []) === kind.open

    function queueOf(connection: Connection): Queue {
      const known = queues.get(connection)
      if (known) return known
      const queue: Queue = { frames: [] }
      queues.set(connection, queue)
      connection.addEventListener('close', () => {
        queue.closing = undefined
        for (const { id } of queue.frames.splice(0)) giveUp(id)
      })
      return queue
    }

    function flush(connection: Connection, queue: Queue): void {
      for (const { id, payload } of takeDue(queue.frames))
        report({ kind: deliver(connection, payload) ? 'sent' : 'gave_up', id })
      if (queue.frames.length > 0 || !queue.closing) return
      apply(close, connection, queue.closing)
      queue.closing = undefined
    }

    /** A data channel throws when its buffer is full, and the page's call has long returned. */
    function deliver(connection: Connection, payload: Payload): boolean {
      try {
        if (!isOpen(connection)) return false
        isDelivering = true
        apply(send, connection, [payload])
        return true
      } catch {
        return false
      } finally {
        isDelivering = false
      }
    }

    const send = intercept(prototype, 'send', (original, connection: Connection, args) => {
      const mustWait = isWatched || queues.get(connection)?.frames.length
      // The browser's own method throws or discards as it should.
      if (!mustWait || args.length === 0 || !isOpen(connection)) return apply(original, connection, args)
      const queue = queueOf(connection)
      if (!queue.closing) hold(queue.frames, args[0], kind.urlOf(connection), () => flush(connection, queue))
    })
    const close = intercept(prototype, 'close', (original, connection: Connection, args) => {
      const queue = queues.get(connection)
      if (!queue?.frames.length || !kind.mayCloseWith(args)) return apply(original, connection, args)
      queue.closing ??= args
    })
    const readyState = intercept(prototype, 'readyState', (original, connection: Connection) =>
      queues.get(connection)?.closing && isOpen(connection) ? kind.closing : apply(original, connection, []),
    )
    intercept(prototype, 'bufferedAmount', (original, connection: Connection | string) => {
      if (connection === probe) return true
      const buffered: number = apply(original, connection, [])
      const held = queues.get(connection as Connection)?.frames ?? []
      return held.reduce((sum, { payload }) => sum + sizeOf(payload), buffered)
    })
    return [send, close]
  }

  /** A stream of `bytes` cannot do without a chunk, so it waits for each and ends at one that may not leave. */
  function guardStream(stream: WritableStream, url: string, unit: 'messages' | 'bytes'): WritableStream {
    const writer = stream.getWriter()
    const frames: Held[] = []
    let onEmpty: (() => void) | undefined
    const emptied = (): Promise<void> => new Promise((resolve) => (frames.length > 0 ? (onEmpty = resolve) : resolve()))
    function flush(): void {
      for (const { id, payload } of takeDue(frames)) {
        report({ kind: 'sent', id })
        // The page hears of a failure through `closed`.
        writer.write(payload).catch(() => {})
      }
      if (frames.length === 0) onEmpty?.()
    }
    void writer.closed.catch(() => {}).then(() => frames.splice(0).forEach(({ id }) => giveUp(id)))
    return new WritableStream({
      start: (controller) => void writer.closed.catch((error: unknown) => controller.error(error)),
      async write(chunk: unknown) {
        if (!isWatched && frames.length === 0) return writer.write(chunk)
        hold(frames, chunk, url, flush)
        const frame = frames.at(-1)!
        if (unit === 'bytes') await emptied()
        if (unit === 'messages' || frame.verdict?.mayLeave) return writer.ready
        const error = new DOMException('The stream was aborted.', 'AbortError')
        await writer.abort(error)
        throw error
      },
      close: () => emptied().then(() => writer.close()),
      abort: (reason: unknown) => writer.abort(reason),
    })
  }

  function hookSocketStreams(prototype: SocketStream): void {
    const guarded = new WeakMap<SocketStream, SocketStream['opened']>()
    intercept(prototype, 'opened', (original, socket: SocketStream) => {
      const opened: SocketStream['opened'] = apply(original, socket, [])
      const guard = (parts: Awaited<typeof opened>): typeof parts => ({
        ...parts,
        writable: guardStream(parts.writable, socket.url, 'messages'),
      })
      if (!guarded.has(socket)) guarded.set(socket, opened.then(guard))
      return guarded.get(socket)
    })
  }

  /** A peer has no address and a WebTransport does not tell its own, so the page's site answers for them. */
  function ownAddress(name: string): string {
    return `${origin === 'null' ? location.origin : origin}/${encodeURIComponent(name)}`
  }

  function hookWebTransport(): void {
    const guarded = new WeakMap<WritableStream, WritableStream>()
    function guard(stream: WritableStream, unit: 'messages' | 'bytes'): WritableStream {
      if (!guarded.has(stream)) guarded.set(stream, guardStream(stream, ownAddress('WebTransport'), unit))
      return guarded.get(stream)!
    }
    intercept(WebTransportDatagramDuplexStream.prototype, 'writable', (original, self) =>
      guard(apply(original, self, []), 'messages'),
    )
    intercept(WebTransportBidirectionalStream.prototype, 'writable', (original, self) =>
      guard(apply(original, self, []), 'bytes'),
    )
    intercept(WebTransport.prototype, 'createUnidirectionalStream', async (original, self, args) =>
      guard(await apply(original, self, args), 'bytes'),
    )
  }

  const [send, close] = hookConnections(WebSocket.prototype, {
    open: WebSocket.OPEN,
    closing: WebSocket.CLOSING,
    urlOf: (socket) => socket.url,
    mayCloseWith: ([code = 1000, reason = '']) =>
      (Number(code) === 1000 || (Number(code) >= 3000 && Number(code) < 5000)) && sizeOf(payloadOf(reason)) <= 123,
  })
  if ('RTCDataChannel' in globalThis) {
    hookConnections(RTCDataChannel.prototype, {
      open: 'open',
      closing: 'closing',
      urlOf: ({ label }) => ownAddress(label),
      mayCloseWith: () => true,
    })
  }
  const { WebSocketStream } = globalThis as { WebSocketStream?: { prototype: SocketStream } }
  if (WebSocketStream) hookSocketStreams(WebSocketStream.prototype)
  if ('WebTransport' in globalThis) hookWebTransport()
  // A document that goes hears of no socket closing.
  addEventListener('pagehide', () => awaited.forEach((_, id) => giveUp(id)))

  /** The call cannot be taken back, but a socket that is closing discards the frame. */
  function catchStray(socket: WebSocket, data: unknown): boolean {
    if (!isWatched || isDelivering || socket.readyState !== WebSocket.OPEN) return false
    // One call may meet two breakpoints.
    if (awaited.has(lastStray)) return true
    const [id, payload] = [(lastStray = ++lastId), payloadOf(data)]
    awaited.set(id, ({ mayLeave }) => (mayLeave ? report({ kind: 'sent', id }) : apply(close!, socket, [])))
    report({ kind: 'stray', id })
    // A Blob cannot be read while its worker waits.
    if (typeof payload === 'string' || ArrayBuffer.isView(payload)) describe(id, socket.url, payload)
    else report({ kind: 'frame', id, url: socket.url, data: 'Blob', isBinary: true, isCut: true })
    return true
  }

  function tell(notice: HookNotice): void {
    isWatched = notice.isWatched
    if (notice.verdict) decide(notice.verdict)
  }

  return { tell, send: send!, catchStray }
}
