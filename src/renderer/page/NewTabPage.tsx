import { Footprints, Info, Store } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Place } from '../../shared/browser/library.ts'
import { openPlace, placeEntries, shortAddress } from '../library/places.ts'
import { useLibrary } from '../commands/queries.ts'
import { shortcutOf } from '../commands/app-commands.ts'
import { focusField } from '../state/focus.ts'
import { activeSpace, useAppState } from '../state/window.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { linkProps, MIDDLE_BUTTON } from '../ui/controls/WebLink.tsx'
import { Logo } from '../ui/Logo.tsx'
import { ContextMenu } from '../ui/floating/Menu.tsx'
import { SiteIcon } from '../ui/SiteIcon.tsx'
import { commandWithId } from '../../shared/browser/app-commands.ts'
import '../library/new-tab.css'

interface Props {
  practiceUrl: string
  localPagesOnly: boolean
}

function linkTo(url: string): object {
  return linkProps(url, ({ button, ctrlKey, metaKey }) =>
    openPlace(url, button === MIDDLE_BUTTON || ctrlKey || metaKey),
  )
}

function Tiles({ title, places }: { title: string; places: Place[] }): ReactNode {
  if (places.length === 0) return null
  return (
    <div className="stack">
      <h2 className="section-title">{title}</h2>
      <ul className="tiles" aria-label={title}>
        {places.map((place, index) => (
          <ContextMenu key={index} items={placeEntries(place.url)}>
            <li>
              <a {...linkTo(place.url)}>
                <span className="tile-icon">
                  <SiteIcon icon={place.icon} />
                </span>
                <Clipped text={place.title || shortAddress(place.url)} />
              </a>
            </li>
          </ContextMenu>
        ))}
      </ul>
    </div>
  )
}

export function NewTabPage({ practiceUrl, localPagesOnly }: Props): ReactNode {
  const places = useLibrary('getStartPlaces', undefined)
  const isSignedOut = useAppState((state) => activeSpace(state)?.signedOut)
  return (
    <div className="new-tab stack">
      <header>
        <Logo />
        <h1>{isSignedOut ? 'You are signed out here' : 'Where to?'}</h1>
        <p className="muted">
          {isSignedOut
            ? 'This Space keeps no history, and its cookies go when you close it. Sites and your network can still see you.'
            : 'Search or enter an address above, or let Errand do the legwork.'}
        </p>
      </header>
      <div className="new-tab-starts">
        <button className="card" onClick={() => focusField('composer')}>
          <Footprints />
          <strong>Write a task</strong>
          <span className="hint">Say what you want done, in your own words.</span>
        </button>
        <a className="card" {...linkTo(practiceUrl)}>
          <Store />
          <strong>Open the practice site</strong>
          <span className="hint">A pretend shop and inbox, where nothing is real.</span>
        </a>
      </div>
      <Tiles title="Often visited" places={isSignedOut ? [] : (places?.frequent ?? [])} />
      <Tiles title="Latest bookmarks" places={places?.bookmarks ?? []} />
      <footer className="stack hint">
        <p>
          <kbd>{shortcutOf(commandWithId('palette'))}</kbd> finds any command, tab or Space.
        </p>
        {localPagesOnly && (
          <p role="note">
            <Info /> This copy of Errand runs on a fallback engine, where only local pages open. To get the current one,
            set <code>ELECTRON_MIRROR</code> and start again.
          </p>
        )}
      </footer>
    </div>
  )
}
