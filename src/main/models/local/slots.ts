/** A task that has not asked for this long has ended, or waits for the user. */
const ABANDONED_MS = 2 * 60_000

interface Slot<Cache> {
  cache: Cache
  task: string
  /** Zero once its task has ended. */
  usedAt: number
}

/**
 * Gives each of the tasks that take turns a cache of its own. A new task takes over an ended one's, which already holds
 * the system prompt, so a further cache is opened only while tasks really overlap.
 */
export class Slots<Cache> {
  private readonly slots: [Slot<Cache>, ...Slot<Cache>[]]

  constructor(
    first: Cache,
    private readonly most: number,
    /** Opens another cache, or gives undefined if there is no memory for one. */
    private readonly open: () => Promise<Cache | undefined>,
  ) {
    this.slots = [{ cache: first, task: '', usedAt: 0 }]
  }

  async take(task: string): Promise<Cache> {
    const slot = this.slots.find((each) => each.task === task) ?? (await this.spare())
    slot.task = task
    slot.usedAt = Date.now()
    return slot.cache
  }

  /** Called after a reply, however long that took. An ended task keeps its cache until another needs it. */
  leave(task: string, ended: boolean): void {
    for (const slot of this.slots) if (slot.task === task) slot.usedAt = ended ? 0 : Date.now()
  }

  private async spare(): Promise<Slot<Cache>> {
    const oldest = this.slots.reduce((a, b) => (b.usedAt < a.usedAt ? b : a))
    if (Date.now() - oldest.usedAt > ABANDONED_MS) return oldest
    const cache = this.slots.length < this.most ? await this.open() : undefined
    // In a round of more tasks than caches, the oldest is the next to be needed, so the newest gives way.
    if (!cache) return this.slots.reduce((a, b) => (b.usedAt >= a.usedAt ? b : a))
    const slot = { cache, task: '', usedAt: 0 }
    this.slots.push(slot)
    return slot
  }
}
