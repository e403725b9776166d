import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { deferred, untilAborted } from '../../../shared/deferred.ts'
import { inert } from '../../../shared/results/inert.ts'
import type { Answer, Pause, PauseRequest } from '../../../shared/tasks/pause.ts'
import type { AgentSpace } from '../../browser/spaces/agent-space.ts'

const ANSWERS: Record<Pause['kind'], Answer['kind'][]> = {
  approval: ['approved', 'denied', 'took_over'],
  handover: ['handed_back'],
  question: ['replied'],
}

/** Everything that is waiting for the user. Only Errand's own window answers. */
export class Pauses extends EventEmitter<{ changed: []; raised: [pause: Pause] }> {
  private readonly waiting = new Map<Pause, (answer: Answer) => void>()

  get all(): Pause[] {
    return [...this.waiting.keys()]
  }

  in(spaceId: string): Pause | undefined {
    return this.all.find((pause) => pause.spaceId === spaceId)
  }

  /** `announce` hears the question first, as the user will see it, with no secret. Aborting `signal` withdraws it. */
  async ask(
    space: Pick<AgentSpace, 'id' | 'secrets'>,
    request: PauseRequest,
    signal: AbortSignal,
    announce?: (shown: PauseRequest) => void,
  ): Promise<Answer> {
    const shown = space.secrets.hideOnCard(request)
    announce?.(shown)
    const pause = { ...shown, id: randomUUID(), spaceId: space.id }
    const { promise, resolve } = deferred<Answer>()
    this.waiting.set(pause, resolve)
    this.emit('changed')
    this.emit('raised', pause)
    try {
      return await untilAborted(promise, signal)
    } finally {
      this.waiting.delete(pause)
      this.emit('changed')
    }
  }

  answer(pauseId: string, answer: Answer): void {
    const pause = this.all.find(({ id }) => id === pauseId)
    if (!pause || !ANSWERS[pause.kind].includes(answer.kind)) throw new Error('That question is no longer waiting.')
    this.waiting.get(pause)!(answer)
  }

  /** Answers whatever in a Space is waiting for this kind of answer. */
  answerIn(spaceId: string, answer: Answer): void {
    for (const [pause, resolve] of this.waiting) {
      if (pause.spaceId === spaceId && ANSWERS[pause.kind].includes(answer.kind)) resolve(answer)
    }
  }
}

export function describePause(pause: PauseRequest): string {
  if (pause.kind === 'question') return `needs_user: a question is waiting in Errand's window: ${pause.title}`
  const need = pause.kind === 'approval' ? "approval in Errand's window" : "the user in Errand's window"
  return `needs_user: waiting for ${need}: ${inert(pause.title)}${pause.site && `, on ${pause.site}`}.`
}
