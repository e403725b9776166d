import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFetched } from '../commands/queries.ts'
import { Clipped } from '../ui/Clipped.tsx'
import { Switch } from '../ui/controls/Switch.tsx'
import { Popover } from '../ui/floating/Popover.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const EVERYWHERE = 'Block ads and trackers'
const HERE = 'Block ads and trackers here'

/** The switch for the active tab's site. */
export function SiteBlocking(): ReactNode {
  const [blocking, change] = useFetched('getBlocking', undefined)
  if (!blocking?.isOn) return null
  return (
    <ul className="list">
      <ListRow title={HERE} detail="Turn this off if the page does not work.">
        <Switch
          label={HERE}
          checked={blocking.isOnHere}
          onChange={(isOn) => change(() => window.errand.call('setBlockingHere', { isOn }))}
        />
      </ListRow>
    </ul>
  )
}

/** Shows beside the address that the page was kept from reaching these hosts. */
export function BlockedChip({ hosts }: { hosts: string[] }): ReactNode {
  const label = `Ads and trackers blocked from ${hosts.length === 1 ? '1 site' : `${hosts.length} sites`}`
  const trigger = (
    <button className="button small quiet blocked-chip" aria-label={label} title={label}>
      <ShieldCheck /> {hosts.length}
    </button>
  )
  return (
    <Popover label="Ads and trackers" trigger={trigger}>
      <h2>{label}</h2>
      <ul className="hint blocked-hosts" aria-label="Blocked sites" tabIndex={0}>
        {hosts.map((host) => (
          <li key={host}>
            <Clipped text={host} />
          </li>
        ))}
      </ul>
      <SiteBlocking />
    </Popover>
  )
}

export function BlockingSettings(): ReactNode {
  const [blocking, change] = useFetched('getBlocking', undefined)
  return (
    <SettingsSection title="Ads and trackers" description="Pages load sooner without them, and agents read less.">
      <ul className="list">
        <ListRow title={EVERYWHERE} detail="To allow them on one site, click the icon before its address.">
          {blocking && (
            <Switch
              label={EVERYWHERE}
              checked={blocking.isOn}
              onChange={(isOn) => change(() => window.errand.call('setBlocking', { isOn }))}
            />
          )}
        </ListRow>
      </ul>
    </SettingsSection>
  )
}
