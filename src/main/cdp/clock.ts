const SHORTEST_RECHECK_MS = 50

/** A tab's time, which stands still while the user is asked about one of its requests. */
export class Clock {
  private holds = 0
  private heldSince = 0
  private heldForMs = 0

  get isHeld(): boolean {
    return this.holds > 0
  }

  now(): number {
    return (this.isHeld ? this.heldSince : performance.now()) - this.heldForMs
  }

  /** Stops the clock until `decision` settles. Holds may overlap. */
  async hold(decision: Promise<unknown>): Promise<void> {
    if (this.holds++ === 0) this.heldSince = performance.now()
    await decision.catch(() => {})
    if (--this.holds === 0) this.heldForMs += performance.now() - this.heldSince
  }

  /** Calls `expire` after `ms` of this clock. Returns the function that calls it off. */
  after(ms: number, expire: () => void): () => void {
    const dueAt = this.now() + ms
    const check = (): void => {
      const leftMs = dueAt - this.now()
      if (leftMs <= 0) expire()
      else timer = setTimeout(check, Math.max(leftMs, SHORTEST_RECHECK_MS))
    }
    let timer = setTimeout(check, ms)
    return () => clearTimeout(timer)
  }
}
