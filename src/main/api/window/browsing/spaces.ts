import type { spaceCommands } from '../../../../shared/bridge/browsing.ts'
import { isKept, userControls } from '../../../../shared/browser/space.ts'
import { unloadAsking } from '../../../browser/questions/leaving.ts'
import type { MainWindow } from '../../../browser/window/main-window.ts'
import type { Space } from '../../../browser/spaces/space.ts'
import { neighbour } from '../../../browser/tabs/tab-order.ts'
import type { Services } from '../../services.ts'
import type { WindowPart } from '../part.ts'
import { turnTo } from './control.ts'

export function spaceHandlers(
  { spaces, changed }: Services,
  main: MainWindow,
): WindowPart<typeof spaceCommands>['commands'] {
  function freeName(stem: string, first: string): string {
    for (let number = 1; ; number++) {
      const name = number === 1 ? first : `${stem} ${number}`
      if (name && !spaces.all.some((space) => space.name === name)) return name
    }
  }

  async function close(space: Space): Promise<void> {
    if (userControls(space) && !(await unloadAsking(spaces, space.tabs))) return
    if (!space.closed.aborted) spaces.archive.closeSpace(space)
  }

  return {
    newSpace({ profileId, signedOut = false } = {}) {
      const name = signedOut ? freeName('Signed out', 'Signed out') : freeName('Space', '')
      turnTo(spaces, main, spaces.create({ name, owner: 'user', signedOut, profileId }))
      main.focus('address')
    },
    showSpace: ({ spaceId }) => turnTo(spaces, main, spaces.get(spaceId)),
    cycleSpace({ by }) {
      const inOrder = [...spaces.all.filter(isKept), ...spaces.all.filter((space) => !isKept(space)).toReversed()]
      turnTo(spaces, main, neighbour(inOrder, spaces.active, by))
    },
    closeSpace: ({ spaceId }) => close(spaceId ? spaces.get(spaceId) : spaces.active),
    editSpace({ spaceId, name, colour }) {
      const space = spaces.get(spaceId)
      // An outside agent knows its Space by name.
      if (space.owner !== 'user') throw new Error('This Space can be changed once its agent has finished.')
      Object.assign(space, { name: name ?? space.name, colour: colour ?? space.colour, finishedAt: undefined })
      spaces.emit('changed')
    },
    moveSpace: ({ spaceId, toSpaceId }) => spaces.move(spaces.get(spaceId), spaces.get(toSpaceId)),
    async archiveFinished() {
      for (const space of spaces.all.slice()) if (space.finishedAt !== undefined) await close(space)
    },
    listArchive: () => spaces.archive.list(),
    reopenSpace({ spaceId }) {
      const space = spaces.find(spaceId)
      if (!space) throw new Error('That Space is no longer in the archive.')
      turnTo(spaces, main, space)
    },
    deleteArchived: ({ spaceId }) => spaces.archive.forget(({ id }) => id === spaceId),
    async getThumbnail({ spaceId }) {
      const space = spaces.all.find(({ id }) => id === spaceId)
      return space && main.stage.thumbnail(space)
    },
    addProfile({ name }) {
      spaces.profiles.add(name)
      changed()
    },
    renameProfile({ profileId, name }) {
      spaces.profiles.rename(profileId, name)
      changed()
    },
    deleteProfile: ({ profileId }) => spaces.deleteProfile(profileId),
  }
}
