import { z } from 'zod'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'
import { usersTab } from './control.ts'

const onOrOff = z.object({ isOn: z.boolean() })

export function blockingCommands({ spaces }: Pick<Services, 'spaces'>) {
  const { blocker } = spaces
  return {
    /** `isOnHere` is about the active tab's site. */
    getBlocking: command('window', none, () => ({
      isOn: blocker.isOn,
      isOnHere: blocker.isOnAt(spaces.active.activeTab?.url ?? '', spaces.active.jar),
    })),
    setBlocking: command('window', onOrOff, ({ isOn }) => blocker.setOn(isOn)),
    /** Loads the page again, since what was blocked does not come by itself. */
    setBlockingHere: command('window', onOrOff, ({ isOn }) => {
      const tab = usersTab(spaces)
      if (!tab?.hasPage) return
      blocker.setOnFor(tab, isOn)
      tab.wake().travel('reload')
    }),
  }
}
