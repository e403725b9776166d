import type { DownloadWarning as Warning } from '../../../shared/browser/download.ts'
import { deferred, type Deferred } from '../../../shared/deferred.ts'

/** Asks before something cancels downloads that are under way. */
export class DownloadWarning {
  private waiting?: Warning & Deferred<boolean>

  constructor(private readonly changed: () => void) {}

  get current(): Warning | undefined {
    return this.waiting && { cause: this.waiting.cause, names: this.waiting.names }
  }

  /** Whether to go on. A new warning withdraws the one before it. */
  ask(warning: Warning): Promise<boolean> {
    this.answer(false)
    this.waiting = { ...warning, ...deferred<boolean>() }
    this.changed()
    return this.waiting.promise
  }

  answer(agreed: boolean): void {
    this.waiting?.resolve(agreed)
    this.waiting = undefined
    this.changed()
  }
}
