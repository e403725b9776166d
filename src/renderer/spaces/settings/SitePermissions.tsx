import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SitePermission } from '../../../shared/browser/questions.ts'
import { useFetched } from '../../commands/queries.ts'
import { activeSpace, useAppState } from '../../state/window.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { ListRow } from '../../ui/screens/ListRow.tsx'
import { Select } from '../../ui/controls/Select.tsx'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'
import { FEATURES } from '../features.ts'

const ANSWERS = [
  { value: 'allow', label: 'Allow' },
  { value: 'block', label: 'Block' },
] as const

interface RowProps {
  permission: SitePermission
  title: string
  detail?: string
  change: (work: () => Promise<unknown>) => void
}

function Row({ permission, title, detail, change }: RowProps): ReactNode {
  const { name, icon: Icon } = FEATURES[permission.feature]
  const subject = `${name} for ${permission.origin}`
  return (
    <ListRow icon={<Icon />} title={title} detail={detail}>
      <Select
        label={subject}
        value={permission.allowed ? 'allow' : 'block'}
        options={ANSWERS}
        onChange={(answer) =>
          change(() => window.errand.call('setSitePermission', { ...permission, allowed: answer === 'allow' }))
        }
      />
      <IconButton
        icon={X}
        label={`Forget ${subject}`}
        onClick={() => change(() => window.errand.call('forgetSitePermission', permission))}
      />
    </ListRow>
  )
}

export function SitePermissions(): ReactNode {
  const [permissions, change] = useFetched('listSitePermissions', undefined)
  const profiles = useAppState((state) => state.profiles)
  return (
    <SettingsSection
      title="Site permissions"
      description="What you have let sites do in your own tabs. While an agent is working there, a site gets none of it but its ads."
    >
      <ul className="list">
        {permissions?.map((permission) => {
          const { origin, feature, profileId } = permission
          const profile = profiles.length > 1 && profiles.find(({ id }) => id === profileId)
          const detail = FEATURES[feature].name + (profile ? ` · ${profile.name}` : '')
          return (
            <Row
              key={origin + feature + profileId}
              permission={permission}
              title={origin.replace('https://', '')}
              detail={detail}
              change={change}
            />
          )
        })}
        {permissions?.length === 0 && (
          <ListRow
            title="None yet"
            detail="Sites ask before they use your camera, microphone, location or notifications."
          />
        )}
      </ul>
    </SettingsSection>
  )
}

/** Lists one site's permissions in the active Space's profile. */
export function SiteControls({ origin }: { origin: string }): ReactNode {
  const [permissions, change] = useFetched('listSitePermissions', undefined)
  const space = useAppState(activeSpace)
  // Ads have a switch of their own.
  const own = permissions?.filter(
    (each) =>
      each.origin === origin && each.feature !== 'ads' && each.profileId === space?.profileId && !space.signedOut,
  )
  return (
    <ul className="list" aria-label="Permissions of this site">
      {own?.map((permission) => (
        <Row
          key={permission.feature}
          permission={permission}
          title={FEATURES[permission.feature].name}
          change={change}
        />
      ))}
    </ul>
  )
}
