import { AppWindow, ShieldAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TabState } from '../../shared/browser/space.ts'
import { send } from '../commands/send.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { IconButton } from '../ui/controls/IconButton.tsx'
import { Popover } from '../ui/floating/Popover.tsx'
import { BlockedChip } from './Blocking.tsx'

function BlockedPopup({ url }: { url: string }): ReactNode {
  const hasAddress = url.startsWith('http')
  return (
    <Popover
      label="Pop-up blocked"
      trigger={<IconButton className="popup-button" icon={AppWindow} label="Pop-up blocked" />}
    >
      <div>
        <h2>Pop-up blocked</h2>
        <p className="muted">This page tried to open a window without a click from you.</p>
      </div>
      {hasAddress && (
        <p className="hint">
          <Clipped text={url} />
        </p>
      )}
      <div className="row">
        {hasAddress && (
          <button className="button" onClick={() => send('allowPopup', { always: false })}>
            Open it
          </button>
        )}
        <button className="button" onClick={() => send('allowPopup', { always: true })}>
          Always allow on this site
        </button>
      </div>
    </Popover>
  )
}

function HeldBack({ host }: { host: string }): ReactNode {
  return (
    <Popover
      label="Change held back"
      trigger={<IconButton className="popup-button" icon={ShieldAlert} label="Change held back" />}
    >
      <div>
        <h2>Change held back</h2>
        <p className="muted">
          This page tried to send {host} a change that an agent began, and that you have not allowed. It was not sent.
        </p>
      </div>
      <div className="row">
        <button className="button" onClick={() => send('liftRefusals', undefined)}>
          Allow it if the page tries again
        </button>
      </div>
    </Popover>
  )
}

/** Shows beside the address that the page is zoomed, or that its ads, a pop-up or a message were blocked. */
export function PageChips({ tab: { zoom, blockedPopup, blockedHosts, heldBack } }: { tab: TabState }): ReactNode {
  const percent = `${Math.round(zoom * 100)}%`
  return (
    <>
      {zoom !== 1 && (
        <button
          className="button small quiet zoom-chip"
          aria-label={`Reset zoom from ${percent}`}
          title="Reset zoom"
          onClick={() => send('zoom', { to: 'reset' })}
        >
          {percent}
        </button>
      )}
      {blockedHosts.length > 0 && <BlockedChip hosts={blockedHosts} />}
      {heldBack && <HeldBack host={heldBack} />}
      {blockedPopup && <BlockedPopup url={blockedPopup} />}
    </>
  )
}
