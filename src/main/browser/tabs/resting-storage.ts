import { z } from 'zod'
import type { WebFrameMain } from 'electron'
import type { StoredItems } from '../../../shared/page/session-storage.ts'
import type { TabView } from './tab-view.ts'

const storedItems = z.array(z.tuple([z.string(), z.string()]))

/** Runs in each frame. One that may not use storage has none to lose. */
function readItems(): StoredItems {
  try {
    const keys = Array.from({ length: sessionStorage.length }, (_, index) => sessionStorage.key(index)!)
    return keys.map((key) => [key, sessionStorage.getItem(key)!])
  } catch {
    return []
  }
}

/** A frame's storage belongs to its origin under that of the top frame. */
const ownersOf = (frame: WebFrameMain): string[] => [frame.top?.origin ?? '', frame.origin]

/** A sleeping tab's `sessionStorage`, which Chromium drops with the page. It is held in memory only. */
export class RestingStorage {
  private kept: { owners: string[]; items: StoredItems }[] = []

  get isEmpty(): boolean {
    return this.kept.length === 0
  }

  /** Rejects if a frame does not answer. */
  static async readFrom(view: TabView): Promise<RestingStorage> {
    const found = await view.inEachFrame(async (frame) => ({
      owners: ownersOf(frame),
      items: storedItems.parse(await frame.executeJavaScript(`(${String(readItems)})()`)),
    }))
    const storage = new RestingStorage()
    storage.kept = found.filter(({ items }) => items.length > 0)
    return storage
  }

  /** Each origin gets its items once, so that a later page does not undo what has changed since. */
  takeFor(frame: WebFrameMain): StoredItems {
    const wanted = ownersOf(frame).join()
    const found = this.kept.find(({ owners }) => owners.join() === wanted)
    this.kept = this.kept.filter(({ owners }) => owners.join() !== wanted)
    return found?.items ?? []
  }

  forget(isMeant: (origin: string) => boolean): void {
    this.kept = this.kept.filter(({ owners }) => !owners.some(isMeant))
  }
}
