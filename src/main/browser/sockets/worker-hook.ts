import { hookSockets, SOCKETS_CHANNEL, type FrameReport, type HookNotice } from '../../../shared/page/socket-hook.ts'
import type { Session } from '../../cdp/connection.ts'
import { parsed } from '../../safety/policy/messages/fields.ts'

// The longest delay that a timer takes. A busy worker runs these commands before anything else, however late.
const NO_DEADLINE_MS = 2 ** 31 - 1
const REPORT_CHILDREN = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: 'iframe' }] }
const BINDING = '__errandReport'
const HOOK = `globalThis[Symbol.for('${SOCKETS_CHANNEL}')]`
const AT_SEND = `${HOOK}.catchStray(this, arguments[0])`
// A worker that was let go keeps its hook, and gets a new binding. The console's `debug` sets the breakpoint
// without a round trip, unless the worker has a variable of that name.
const INSTALL = `{
  const isNew = !${HOOK}
  ${HOOK} ??= (${String(hookSockets)})('${SOCKETS_CHANNEL}', (report) => ${BINDING}(JSON.stringify(report)))
  if (typeof debug === 'function' && String(debug).includes('[native code]')) debug(${HOOK}.send, ${JSON.stringify(AT_SEND)})
  ;({ origin, isNew })
}`
const STREAM_KINDS = ['WebSocketStream', 'WebTransport']

/**
 * The socket hook in one worker. The worker's script has run before it, and may have kept the browser's own `send`.
 * So a breakpoint there stops the worker until the frame has been judged.
 */
export class WorkerHook {
  /** The frame that the worker is stopped for. It is reported just before the worker stops. */
  private stray?: number
  private isStopped = false
  private readonly listeners: (() => void)[]

  constructor(
    readonly session: Session,
    onReport: (report: unknown) => void,
  ) {
    this.listeners = [
      session.on('Runtime.bindingCalled', ({ payload }) => {
        const report = parsed(payload) as FrameReport | undefined
        if (report?.kind === 'stray') this.stray = report.id
        else onReport(report)
      }),
      // A `debugger` statement stops the worker too.
      session.on('Debugger.paused', () => {
        this.isStopped = true
        this.resumeIfFree()
      }),
    ]
  }

  /** Gives the worker's origin. The commands go out together, so that none of the worker's events comes between them. */
  async install(): Promise<string> {
    const { session } = this
    this.stray = undefined
    const script = { expression: INSTALL, includeCommandLineAPI: true, returnByValue: true }
    const [, , , { result, exceptionDetails }] = await Promise.all([
      // A binding reaches only a context that exists, and evaluating makes one.
      session.send('Runtime.evaluate', { expression: '' }, NO_DEADLINE_MS),
      session.send('Runtime.addBinding', { name: BINDING }, NO_DEADLINE_MS),
      session.send('Debugger.enable', { maxScriptsCacheSize: 0 }, NO_DEADLINE_MS),
      session.send('Runtime.evaluate', script, NO_DEADLINE_MS),
      // A dedicated worker answers only while its parent reports children. The agent has its tab do so.
      session.send('Target.setAutoAttach', REPORT_CHILDREN, NO_DEADLINE_MS).catch(() => {}),
    ])
    if (exceptionDetails) throw new Error('A worker could not be hooked.')
    const { origin, isNew } = result.value as { origin: string; isNew: boolean }
    const { result: send } = await session.send('Runtime.evaluate', { expression: `${HOOK}.send` }, NO_DEADLINE_MS)
    await session.send(
      'Debugger.setBreakpointOnFunctionCall',
      { objectId: send.objectId!, condition: AT_SEND },
      NO_DEADLINE_MS,
    )
    if (isNew) await Promise.all(STREAM_KINDS.map((kind) => this.closeUnguarded(kind)))
    return origin
  }

  async tell(notice: HookNotice): Promise<void> {
    const expression = `${HOOK}.tell(${JSON.stringify(notice)})`
    await this.session.send('Runtime.evaluate', { expression }, NO_DEADLINE_MS).catch(() => {})
    if (notice.verdict?.id === this.stray) this.stray = undefined
    this.resumeIfFree()
  }

  stopListening(): void {
    for (const stop of this.listeners) stop()
  }

  private resumeIfFree(): void {
    if (!this.isStopped || this.stray !== undefined) return
    this.isStopped = false
    this.session.send('Debugger.resume').catch(() => {})
  }

  /** The worker may hold the writer of a stream that it opened before the hook. It can open another, which is guarded. */
  private async closeUnguarded(kind: string): Promise<void> {
    const { session } = this
    const { result } = await session.send('Runtime.evaluate', { expression: `self.${kind}?.prototype` }, NO_DEADLINE_MS)
    if (!result.objectId) return
    const { objects } = await session.send('Runtime.queryObjects', { prototypeObjectId: result.objectId })
    const functionDeclaration = 'function () { for (const each of this) each.close() }'
    await session.send('Runtime.callFunctionOn', { objectId: objects.objectId, functionDeclaration })
  }
}
