import type { Task } from '../../../shared/tasks/task.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'

function livePage(space: Space | undefined): number | undefined {
  const tab = space?.activeTab
  return tab && !tab.state.asleep ? tab.contents.id : undefined
}

/** The Spaces that ended runs leave behind. One that the user has looked at is theirs, and is never closed. */
export class Leftovers {
  private readonly seen = new WeakSet<Space>()
  private readonly left = new WeakMap<Space, { routineId?: string; page?: number }>()

  constructor(private readonly spaces: Spaces) {
    spaces.on('changed', () => this.seen.add(spaces.active))
  }

  noteEnd(task: Task): void {
    const space = this.spaceOf(task)
    if (space) this.left.set(space, { routineId: task.routine?.id, page: livePage(space) })
  }

  /** Whether the run's page has been kept alive since, with whatever was typed and opened in it. */
  isAsLeft(task: Task): boolean {
    const space = this.spaceOf(task)
    const page = livePage(space)
    return page !== undefined && page === this.left.get(space!)?.page
  }

  /** Whether a running task's page answers a posted form. A page that cannot be asked may. */
  async wasPosted(task: Task): Promise<boolean> {
    try {
      return (await this.spaceOf(task)!.page()).activity.navigation.wasPosted
    } catch {
      return true
    }
  }

  wasTouched(task: Task, since: number): boolean {
    // Input to a frame of another site is not heard.
    const tabs = this.spaceOf(task)?.tabs ?? []
    return tabs.some((tab) => Math.max(tab.userInputAt, tab.navigatedAt) > since || tab.view?.hasFrameOfOtherSite)
  }

  closeThoseOf(routineId: string): void {
    const isLeftover = (space: Space): boolean =>
      this.left.get(space)?.routineId === routineId && space.owner === 'user' && !this.seen.has(space)
    for (const space of this.spaces.all.filter(isLeftover)) this.spaces.close(space)
  }

  private spaceOf({ spaceId }: Task): Space | undefined {
    return this.spaces.all.find(({ id }) => id === spaceId)
  }
}
