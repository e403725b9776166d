import { createHash, randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { deferred, type Deferred } from '../../../shared/deferred.ts'
import type { FrameReport, HookNotice } from '../../../shared/page/socket-hook.ts'
import { frameOf } from '../../safety/policy/messages/frames.ts'
import type { Fate, Message } from '../../safety/policy/messages/message.ts'

/** The document or worker in which a hook runs. */
export interface Hooked {
  isWatched(): boolean
  decide(message: Message): Promise<boolean> | boolean
  tell(notice: HookNotice): void
  /** Keeps the action that is under way from returning. */
  hold?(until: Promise<unknown>): void
}

type Frame = Extract<FrameReport, { kind: 'frame' }>

const LONGEST_BLOB_READ_MS = 2000
const REPORT: z.ZodType<FrameReport> = z.union([
  z.object({
    kind: z.literal('frame'),
    id: z.number(),
    url: z.string(),
    data: z.string(),
    isBinary: z.boolean(),
    isCut: z.boolean(),
  }),
  z.object({ kind: z.enum(['reading', 'sent', 'gave_up']), id: z.number() }),
])

/** Frames that the text does not tell apart must not pass for repeats of each other. */
function bodyOf({ data, isBinary, isCut }: Frame): Pick<Message, 'body' | 'digest'> {
  const body = isBinary ? Buffer.from(data, 'latin1').toString() : data
  if (isCut) return { body, digest: randomUUID() }
  const losesBytes = isBinary && body.includes('\uFFFD')
  return losesBytes ? { body, digest: createHash('sha1').update(data).digest('base64') } : { body }
}

/** The main process's end of one hook. All that a page can do through it is have its own frames judged. */
export class HookLine {
  hasDenied = false
  private undecided = 0
  private readonly fates = new Map<number, Deferred<Fate>>()
  private readonly blobs = new Map<number, () => void>()

  constructor(private readonly hooked: Hooked) {}

  get isIdle(): boolean {
    return this.fates.size === 0 && this.blobs.size === 0
  }

  /** One promise for each frame that has been neither sent nor dropped. */
  get held(): Promise<Fate>[] {
    return [...this.fates.values()].map(({ promise }) => promise)
  }

  /** Tells the hook whether to hold frames. */
  update(verdict?: HookNotice['verdict']): void {
    this.hooked.tell({ isWatched: this.hooked.isWatched(), verdict })
  }

  receive(data: unknown): void {
    const report = REPORT.safeParse(data).data
    if (!report) return
    const { kind, id } = report
    if (kind === 'reading') return this.awaitBlob(id)
    if (kind === 'frame') void this.judge(report)
    // A frame gets no answer of its own.
    else this.end(id, { kind: kind === 'sent' ? 'lost' : 'gave_up' })
    this.blobs.get(id)?.()
    this.blobs.delete(id)
  }

  /** The document or worker has gone, with whatever it still held. */
  close(): void {
    for (const id of this.fates.keys()) this.end(id, { kind: 'gave_up' })
  }

  private awaitBlob(id: number): void {
    const { promise, resolve } = deferred()
    this.blobs.set(id, resolve)
    this.hooked.hold?.(Promise.race([promise, sleep(LONGEST_BLOB_READ_MS)]))
  }

  /** Whatever goes wrong, the frame does not leave. */
  private async judge(frame: Frame): Promise<void> {
    const { id, url } = frame
    const fate = deferred<Fate>()
    this.fates.set(id, fate)
    const message: Message = { channel: 'socket', method: 'SEND', url, ...bodyOf(frame), fate: () => fate.promise }
    let mayLeave = false
    let goesFirst = false
    this.undecided++
    try {
      mayLeave = await this.hooked.decide(message)
      goesFirst = this.undecided > 1 && frameOf(message, new URL(url))?.isKeepAlive === true
    } catch (error) {
      console.error(error)
    }
    this.undecided--
    this.hasDenied ||= !mayLeave
    if (!mayLeave) this.end(id, { kind: 'lost' })
    this.update({ id, mayLeave, goesFirst })
  }

  private end(id: number, fate: Fate): void {
    this.fates.get(id)?.resolve(fate)
    this.fates.delete(id)
  }
}
