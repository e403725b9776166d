import { Plus, Trash2, X } from 'lucide-react'
import { useEffect, useId, useState, type ReactNode } from 'react'
import { isKept, userControls, type SpaceState } from '../../shared/browser/space.ts'
import { useFetched } from '../commands/queries.ts'
import { go } from '../commands/navigation.ts'
import { activeTab, useAppState } from '../state/window.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { formatCount, formatMoment } from '../ui/format.ts'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { Menu } from '../ui/floating/Menu.tsx'
import { Screen } from '../ui/screens/Screen.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { closeSpace, newSpaceMenu } from './menus.tsx'
import { SpaceDetails, SpaceMark } from './SpaceFace.tsx'
import { openSpace, titleOf } from './status.ts'
import { TabIcon } from './TabIcon.tsx'
import './overview.css'

const REFRESH_MS = 700
const MOST_LISTED = 30

/** Polls an agent's thumbnail. The user's is fetched twice, since the page that was just hidden is still being captured. */
function useThumbnail(space: SpaceState): string | undefined {
  const [picture, setPicture] = useState<string>()
  const spaceId = space.id
  const isLive = !userControls(space)
  useEffect(() => {
    let timer: number | undefined
    let isCurrent = true
    async function refresh(isFirst: boolean): Promise<void> {
      const url = await window.errand.call('getThumbnail', { spaceId }).catch(() => undefined)
      if (!isCurrent) return
      setPicture(url)
      if (isLive || isFirst || !url) timer = window.setTimeout(() => void refresh(false), REFRESH_MS)
    }
    void refresh(true)
    return () => {
      isCurrent = false
      window.clearTimeout(timer)
    }
  }, [spaceId, isLive])
  return picture
}

function SpaceCard({ space }: { space: SpaceState }): ReactNode {
  const detailsId = useId()
  const isShown = useAppState(({ activeSpaceId }) => activeSpaceId === space.id)
  const picture = useThumbnail(space)
  const tab = activeTab(space)
  return (
    <li className="space-card" data-colour={space.colour}>
      <div className="space-picture">
        {picture ? (
          <img src={picture} alt="" draggable={false} />
        ) : (
          <span className="space-placeholder">
            {tab && <TabIcon tab={tab} />}
            <Clipped text={tab ? titleOf(tab) : 'No tabs'} />
          </span>
        )}
      </div>
      <div className="space-caption">
        <SpaceMark space={space} />
        <button aria-describedby={detailsId} aria-current={isShown} onClick={() => openSpace(space.id)}>
          <Clipped text={space.name} />
        </button>
        <span id={detailsId} className="row hint">
          <SpaceDetails space={space} />
          <span className="tab-total">{formatCount(space.tabs.length, 'tab')}</span>
        </span>
      </div>
      <IconButton icon={X} label={`Close Space ${space.name}`} onClick={() => closeSpace(space)} />
    </li>
  )
}

function Archived({ openCount }: { openCount: number }): ReactNode {
  const [archive, change] = useFetched('listArchive', undefined, openCount)
  const [search, setSearch] = useState('')
  if (!archive?.length) return null
  const matches = archive.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()))
  return (
    <section className="stack" aria-label="Archive">
      <div className="row">
        <h2 className="section-title grow">Archive</h2>
        {(archive.length > 8 || search) && (
          <SearchField label="Search the archive" value={search} onChange={setSearch} />
        )}
      </div>
      <ul className="list">
        {matches.slice(0, MOST_LISTED).map(({ id: spaceId, name, colour, tabCount, archivedAt }) => (
          <ListRow
            key={spaceId}
            icon={<span className="colour-dot" data-colour={colour} />}
            title={name}
            detail={`${formatCount(tabCount, 'tab')} · ${formatMoment(archivedAt)}`}
            onOpen={() => go('reopenSpace', { spaceId })}
          >
            <IconButton
              className="on-hover"
              icon={Trash2}
              label={`Delete ${name}`}
              onClick={() => change(() => window.errand.call('deleteArchived', { spaceId }))}
            />
          </ListRow>
        ))}
      </ul>
      {matches.length === 0 && <p className="hint">No archived Space has that in its name.</p>}
      {matches.length > MOST_LISTED && (
        <p className="hint">Search to find the {matches.length - MOST_LISTED} older ones.</p>
      )}
    </section>
  )
}

export function Overview(): ReactNode {
  const spaces = useAppState((state) => state.spaces)
  const profiles = useAppState((state) => state.profiles)
  const groups = { 'Your Spaces': spaces.filter(isKept), Agents: spaces.filter((space) => !isKept(space)).toReversed() }
  const add = (
    <Menu items={newSpaceMenu(profiles)}>
      <button className="button">
        <Plus /> Add a Space
      </button>
    </Menu>
  )
  return (
    <Screen title="Overview" actions={add} wide>
      {Object.entries(groups).map(
        ([title, members]) =>
          members.length > 0 && (
            <section key={title} className="stack" aria-label={title}>
              <h2 className="section-title">{title}</h2>
              <ul className="space-grid">
                {members.map((space) => (
                  <SpaceCard key={space.id} space={space} />
                ))}
              </ul>
            </section>
          ),
      )}
      <Archived openCount={spaces.length} />
    </Screen>
  )
}
