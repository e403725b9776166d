import type { OnWait } from '../../../shared/tasks/model-wait.ts'

/** How long a server may send nothing of its reply. */
export interface Patience {
  beforeReplyMs: number
  withinReplyMs: number
  /** A shorter wait is not worth telling the user of. */
  unremarkedMs: number
}

/** A server with no GPU can need minutes to read a long prompt, and Ollama holds a call back until it is whole. */
export const OWN_SERVER_PATIENCE: Patience = { beforeReplyMs: 600_000, withinReplyMs: 180_000, unremarkedMs: 10_000 }
/** A reasoning model can think for minutes before its first word. */
export const SERVICE_PATIENCE: Patience = { beforeReplyMs: 180_000, withinReplyMs: 120_000, unremarkedMs: 10_000 }

/** Times a request's silences. Only the reply itself ends one, because a proxy goes on pinging for a server that hangs. */
export class SilenceTimer {
  hasBegun = false
  private readonly startedAt = performance.now()
  private remarked: 'silent' | 'writing' | undefined
  private timers: NodeJS.Timeout[] = []

  constructor(
    private readonly patience: Patience,
    private readonly giveUp: () => void,
    private readonly onWait?: OnWait,
  ) {
    this.restart(patience.beforeReplyMs)
  }

  noteOutput(): void {
    this.hasBegun = true
    this.restart(this.patience.withinReplyMs)
    const isLong = this.remarked === 'silent' || performance.now() - this.startedAt > this.patience.unremarkedMs
    if (!isLong || this.remarked === 'writing') return
    this.remarked = 'writing'
    this.onWait?.({ kind: 'writing' })
  }

  stop(): void {
    this.timers.forEach(clearTimeout)
  }

  private restart(patienceMs: number): void {
    const silentMs = this.patience.unremarkedMs
    const remark = (): void => {
      this.remarked = 'silent'
      this.onWait?.({ kind: 'silent', hasBegun: this.hasBegun, silentMs, patienceMs })
    }
    this.stop()
    this.timers = [setTimeout(remark, silentMs), setTimeout(this.giveUp, patienceMs)]
  }
}
