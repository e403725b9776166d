import { z } from 'zod'
import { COLOURS, isKept, LONGEST_NAME, userControls, SIGNED_OUT } from '../../../shared/browser/space.ts'
import { unloadAsking } from '../../browser/questions/leaving.ts'
import type { Space } from '../../browser/spaces/space.ts'
import { neighbour } from '../../browser/tabs/tab-order.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { command, direction, none, oneSpace } from '../command.ts'
import type { Services } from '../services.ts'
import { turnTo } from './control.ts'

const naming = z.object({
  name: z.string().trim().min(1, 'Give it a name.').max(LONGEST_NAME, `A name has at most ${LONGEST_NAME} characters.`),
})
const profile = z.object({ profileId: z.string() })
const newSpace = profile.extend({ signedOut: z.boolean() }).partial()
const spaceEdit = naming.extend({ colour: z.enum(COLOURS) }).partial()

export function spaceCommands({ spaces, changed }: Pick<Services, 'spaces' | 'changed'>, main: MainWindow) {
  /** Returns `first` if it is free, and otherwise the stem with the lowest free number from 2. */
  function freeName(stem: string, first: string): string {
    for (let number = 1; ; number++) {
      const name = number === 1 ? first : `${stem} ${number}`
      if (name && !spaces.all.some((space) => space.name === name)) return name
    }
  }

  async function close(space: Space): Promise<void> {
    // A signed-out Space's downloads end with its cookies.
    const endsJar = space.signedOut && !spaces.all.some((other) => other !== space && other.jar === space.jar)
    const names = endsJar && userControls(space) ? spaces.downloads.runningNames(space.jar) : []
    if (!(await main.mayStopDownloads({ cause: 'closeSpace', names }))) return
    if (userControls(space) && !(await unloadAsking(spaces, space.tabs))) return
    if (!space.closed.aborted) spaces.archive.closeSpace(space)
  }

  return {
    /** With no profile named, it is in that of the active Space. */
    newSpace: command('window', newSpace.optional(), (input) => {
      const { signedOut = false, profileId = signedOut ? undefined : spaces.active.profileId } = input ?? {}
      const name = signedOut ? freeName(SIGNED_OUT, SIGNED_OUT) : freeName('Space', '')
      turnTo(spaces, main, spaces.create({ name, owner: 'user', signedOut, profileId }))
      main.focus('address')
    }),
    showSpace: command('window', oneSpace, ({ spaceId }) => turnTo(spaces, main, spaces.get(spaceId))),
    cycleSpace: command('window', direction, ({ by }) => {
      const inOrder = [...spaces.all.filter(isKept), ...spaces.all.filter((space) => !isKept(space)).toReversed()]
      turnTo(spaces, main, neighbour(inOrder, spaces.active, by))
    }),
    /** Stops whatever agent is working there, and archives the pages. With no id, it closes the active Space. */
    closeSpace: command('window', oneSpace.partial(), ({ spaceId }) =>
      close(spaceId ? spaces.get(spaceId) : spaces.active),
    ),
    /** Editing a finished task's Space makes it one that the user keeps. */
    editSpace: command('window', spaceEdit.extend(oneSpace.shape), ({ spaceId, name, colour }) => {
      const space = spaces.get(spaceId)
      // An outside agent knows its Space by name.
      if (space.owner !== 'user') throw new Error('This Space can be changed once its agent has finished.')
      Object.assign(space, { name: name ?? space.name, colour: colour ?? space.colour, finishedAt: undefined })
      spaces.emit('changed')
    }),
    /** Moves a Space to the other one's place in the list. */
    moveSpace: command('window', oneSpace.extend({ toSpaceId: z.string() }), ({ spaceId, toSpaceId }) =>
      spaces.move(spaces.get(spaceId), spaces.get(toSpaceId)),
    ),
    /** Returns a small picture of the Space's active tab, as a data URL. */
    getThumbnail: command('window', oneSpace, ({ spaceId }) => {
      const space = spaces.all.find(({ id }) => id === spaceId)
      return space && main.stage.thumbnail(space)
    }),

    archiveFinished: command('window', none, async () => {
      for (const space of spaces.all.slice()) if (space.finishedAt !== undefined) await close(space)
    }),
    listArchive: command('window', none, () => spaces.archive.list()),
    reopenSpace: command('window', oneSpace, ({ spaceId }) => {
      const space = spaces.find(spaceId)
      if (!space) throw new Error('That Space is no longer in the archive.')
      turnTo(spaces, main, space)
    }),
    deleteArchived: command('window', oneSpace, ({ spaceId }) => spaces.archive.forget(({ id }) => id === spaceId)),

    addProfile: command('window', naming, ({ name }) => {
      spaces.profiles.add(name)
      changed()
    }),
    renameProfile: command('window', profile.extend(naming.shape), ({ profileId, name }) => {
      spaces.profiles.rename(profileId, name)
      changed()
    }),
    /** Deletes the profile with its Spaces, cookies and site data. */
    deleteProfile: command('window', profile, ({ profileId }) => spaces.deleteProfile(profileId)),
  }
}
