import { addressOrSearch } from '../../../shared/addresses.ts'
import type { browsingCommands, BrowsingState } from '../../../shared/bridge/browsing.ts'
import { userControls } from '../../../shared/space.ts'
import type { MainWindow } from '../../spaces/main-window.ts'
import type { Space } from '../../spaces/space.ts'
import type { Services } from '../services.ts'
import type { Commands, WindowPart } from './part.ts'

function usersOwn(space: Space): Space {
  if (!userControls(space)) throw new Error('An agent is working in this Space. Take it over first.')
  return space
}

export function browsingPart(
  { spaces, changed }: Services,
  main: MainWindow,
): WindowPart<typeof browsingCommands, BrowsingState> {
  spaces.on('changed', changed)
  return {
    state: () => ({ spaces: spaces.all.map((space) => space.state), activeSpaceId: spaces.active.id }),
    commands: {
      newSpace() {
        const number = spaces.all.filter(({ name }) => /^Space \d+$/.test(name)).length + 2
        spaces.show(spaces.create({ name: `Space ${number}`, owner: 'user', signedOut: false }))
        main.focus('address')
      },
      showSpace: ({ spaceId }) => spaces.show(spaces.get(spaceId)),
      closeSpace: ({ spaceId }) => spaces.close(spaces.get(spaceId ?? spaces.active.id)),
      newTab({ address }) {
        const space = userControls(spaces.active) ? spaces.active : spaces.personal()
        space.openTab(address && addressOrSearch(address))
        spaces.show(space)
        if (!address) main.focus('address')
      },
      showTab({ tabId }) {
        const space = usersOwn(spaces.withTab(tabId))
        space.selectTab(tabId)
        spaces.show(space)
      },
      closeTab: ({ tabId = spaces.active.activeTab?.id ?? '' }) => usersOwn(spaces.withTab(tabId)).closeTab(tabId),
      openAddress({ address }) {
        if (!address.trim()) return
        const space = usersOwn(spaces.active)
        void (space.activeTab ?? space.openTab()).load(addressOrSearch(address))
      },
      travel: ({ to }) => usersOwn(spaces.active).activeTab?.travel(to),
      inspect: () => spaces.inspectActiveTab(),
      placePage: (area) => main.placePage(area),
      getStill: () => main.still(),
    } as Partial<Commands> as WindowPart<typeof browsingCommands>['commands'],
  }
}
