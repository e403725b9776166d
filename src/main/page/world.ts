import { randomUUID } from 'node:crypto'
import type { Protocol } from 'devtools-protocol'
import type { InPage } from '../../inpage/index.ts'
import type { Refusal as RefusalReply } from '../../inpage/types.ts'
import type { Session } from '../cdp/connection.ts'
import { DocumentGone, Refusal, rethrowGone } from './errors.ts'
import { WorldReader } from './snapshot/world-reader.ts'

export type Method = keyof InPage
export type MethodResult<Name extends Method> = Awaited<ReturnType<InPage[Name]>>

export const WORLD_NAME = 'errand'

/** These grow with the page, and take seconds on a very large one. */
const SLOW_METHODS = new Set<Method>(['readPage', 'readRecords', 'query', 'frames', 'inspect', 'secretBoxes'])

/** Errand's script in one document, isolated from the page's own. */
export class World {
  /** The frame element that holds this document. */
  owner?: { world: World; id: number }
  readonly reader: WorldReader = new WorldReader(this)

  private constructor(
    readonly session: Session,
    readonly contextId: number,
    /** Names its script among the world's globals. No other document has it. */
    readonly key: string,
  ) {}

  static async create(session: Session, frameId: string, script: string): Promise<World> {
    const key = randomUUID()
    // A frame sets up every world that it has ever had in each new document, so all its documents share one name.
    const { executionContextId: contextId } = await session.send('Page.createIsolatedWorld', {
      frameId,
      worldName: WORLD_NAME,
    })
    // Electron drops every handle when the page gains a frame, so the script is reached by name.
    // The text is the same for every document, which lets the engine reuse its compiled form.
    const functionDeclaration = `function (key) {${script}\nglobalThis[key] = errand }`
    const request = { executionContextId: contextId, functionDeclaration, arguments: [{ value: key }] }
    checked(await session.send('Runtime.callFunctionOn', request))
    return new World(session, contextId, key)
  }

  async call<Name extends Method>(name: Name, ...args: Parameters<InPage[Name]>): Promise<MethodResult<Name>> {
    const request = { arguments: [{ value: name }, { value: JSON.stringify(args) }], awaitPromise: true }
    const send = (deadlineMs?: number): Promise<Protocol.Runtime.CallFunctionOnResponse> =>
      this.invoke('function (name, input) { return this.call(name, input) }', request, deadlineMs)
    const reply = await (SLOW_METHODS.has(name) ? this.session.patiently(send).catch(rethrowGone) : send())
    const answer = JSON.parse(checked(reply).value as string) as { value: MethodResult<Name> } | RefusalReply
    if ('refused' in answer) throw new Refusal(answer.refused, answer.reason, answer.advice, { retry: answer.retry })
    return answer.value
  }

  /** Lends `use` the protocol's handle for an element. */
  async withHandle<Result>(id: number, use: (objectId: string) => Promise<Result>): Promise<Result> {
    const reply = await this.invoke('function (id) { return this.elementOf(id) }', { arguments: [{ value: id }] })
    if (reply.exceptionDetails) throw new DocumentGone()
    const objectId = reply.result.objectId!
    try {
      return await use(objectId)
    } finally {
      this.session.send('Runtime.releaseObject', { objectId }).catch(() => {})
    }
  }

  /** Calls a function with the script as its `this`, and throws what it throws. */
  async evaluate(...call: Parameters<World['invoke']>): Promise<Protocol.Runtime.RemoteObject> {
    return checked(await this.invoke(...call))
  }

  private async invoke(
    source: string,
    options: Partial<Protocol.Runtime.CallFunctionOnRequest>,
    deadlineMs?: number,
  ): Promise<Protocol.Runtime.CallFunctionOnResponse> {
    // A new process numbers its contexts afresh, so this one's id may now be another's.
    const functionDeclaration = `function (...args) { const api = globalThis['${this.key}']; return api ? (${source}).apply(api, args) : null }`
    const request = { executionContextId: this.contextId, functionDeclaration, ...options }
    const reply = await this.session.send('Runtime.callFunctionOn', request, deadlineMs).catch(rethrowGone)
    if (reply.result.subtype === 'null') throw new DocumentGone()
    return reply
  }
}

function checked({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text)
  return result
}
