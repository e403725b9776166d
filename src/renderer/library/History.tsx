import { isToday } from 'date-fns/isToday'
import { isYesterday } from 'date-fns/isYesterday'
import { Eraser, History as HistoryIcon, SearchX, Trash2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { HistoryEntry } from '../../shared/browser/library.ts'
import { useLibrary } from '../commands/queries.ts'
import { send } from '../commands/send.ts'
import { openOverlay } from '../state/overlay.ts'
import { EmptyState } from '../ui/screens/EmptyState.tsx'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Screen } from '../ui/screens/Screen.tsx'
import { SearchField } from '../ui/controls/SearchField.tsx'
import { SiteIcon } from '../ui/SiteIcon.tsx'
import { useListing } from '../ui/screens/useListing.tsx'
import { PlaceRow } from './PlaceRow.tsx'
import { openFromList, placeEntries, shortAddress } from './places.ts'
import './library.css'

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' })
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

function dayOf(time: number): string {
  return isToday(time) ? 'Today' : isYesterday(time) ? 'Yesterday' : DAY.format(time)
}

function Entry({ entry: { id, url, title, icon, at } }: { entry: HistoryEntry }): ReactNode {
  const remove = (): void => send('removeHistoryEntry', { id })
  const forgetSite = (): void => openOverlay({ name: 'clearData', site: new URL(url).hostname })
  return (
    <PlaceRow
      icon={<SiteIcon icon={icon} />}
      title={title}
      address={shortAddress(url)}
      time={TIME.format(at)}
      onOpen={() => openFromList(url)}
      items={[
        ...placeEntries(url),
        'separator',
        { label: 'Remove from history', icon: Trash2, onSelect: remove },
        { label: 'Clear this site’s data…', icon: Eraser, onSelect: forgetSite },
      ]}
    >
      <IconButton
        className="on-hover"
        icon={X}
        label={`Remove ${title || url}`}
        title="Remove from history"
        onClick={remove}
      />
    </PlaceRow>
  )
}

export function History(): ReactNode {
  const { query, limit, search, more } = useListing()
  const entries = useLibrary('listHistory', { query, limit })
  const actions = (
    <>
      <SearchField label="Search history" value={query} onChange={search} autoFocus />
      <button className="button" onClick={() => openOverlay({ name: 'clearData' })}>
        Clear…
      </button>
    </>
  )
  return (
    <Screen title="History" actions={actions}>
      {entries?.length === 0 &&
        (query ? (
          <EmptyState icon={SearchX} title="No pages match">
            Try the start of a word from the page’s title or address.
          </EmptyState>
        ) : (
          <EmptyState icon={HistoryIcon} title="No history yet">
            The pages that you visit appear here. Those of tasks and signed-out Spaces don’t.
          </EmptyState>
        ))}
      {[...Map.groupBy(entries ?? [], ({ at }) => dayOf(at))].map(([day, ofDay]) => (
        <div key={day} className="stack">
          <h2 className="section-title">{day}</h2>
          <ul className="list" aria-label={day}>
            {ofDay.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ul>
        </div>
      ))}
      {more(entries?.length ?? 0)}
    </Screen>
  )
}
