import { Queries } from '../../store/queries.ts'
import type { WatchState } from './history.ts'

/** What each watch has found. It is deleted with its routine. */
export class WatchStore extends Queries {
  private readonly known = new Map<string, WatchState>()

  get(routineId: string): WatchState {
    // The window asks at every change of its state.
    if (!this.known.has(routineId)) {
      const [state] = this.column<string>('SELECT state FROM watches WHERE routine_id = ?', routineId)
      this.known.set(routineId, state ? (JSON.parse(state) as WatchState) : { history: [] })
    }
    return this.known.get(routineId)!
  }

  put(routineId: string, state: WatchState): void {
    this.run('REPLACE INTO watches VALUES (?, ?)', routineId, JSON.stringify(state))
    this.known.set(routineId, state)
  }
}
