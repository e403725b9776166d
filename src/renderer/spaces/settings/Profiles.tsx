import { Pencil, Plus, Trash2, UserRound } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { DEFAULT_PROFILE, type Profile } from '../../../shared/browser/space.ts'
import { attempt } from '../../commands/send.ts'
import { go } from '../../commands/navigation.ts'
import { useAppState } from '../../state/window.ts'
import { confirm } from '../../ui/floating/confirm.tsx'
import { formatCount } from '../../ui/format.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { ListRow } from '../../ui/screens/ListRow.tsx'
import { SettingsSection } from '../../ui/screens/SettingsSection.tsx'
import { NameDialog } from '../NameDialog.tsx'

function save({ id }: Partial<Profile>, name: string): Promise<unknown> {
  return id ? window.errand.call('renameProfile', { profileId: id, name }) : window.errand.call('addProfile', { name })
}

async function remove({ id, name }: Profile): Promise<void> {
  const description = 'Its Spaces close, and its sign-ins, cookies and site data are erased. This cannot be undone.'
  if (await confirm({ title: `Delete “${name}”?`, description, action: 'Delete', danger: true }))
    await window.errand.call('deleteProfile', { profileId: id })
}

export function Profiles(): ReactNode {
  const profiles = useAppState((state) => state.profiles)
  const spaces = useAppState((state) => state.spaces)
  const [edited, setEdited] = useState<Partial<Profile>>()
  return (
    <SettingsSection
      title="Profiles"
      description="Each profile has its own sign-ins, so you can use two accounts on one site. A task uses the profile of the Space that you start it from."
      action={
        <button className="button" onClick={() => setEdited({})}>
          <Plus /> Add profile
        </button>
      }
    >
      <ul className="list">
        {profiles.map((profile) => {
          const { id, name } = profile
          const open = spaces.filter(({ profileId, signedOut }) => profileId === id && !signedOut).length
          return (
            <ListRow key={id} icon={<UserRound />} title={name} detail={formatCount(open, 'Space')}>
              <IconButton
                icon={Plus}
                label={`New Space in ${name}`}
                onClick={() => go('newSpace', { profileId: id })}
              />
              <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setEdited(profile)} />
              <IconButton
                icon={Trash2}
                label={`Delete ${name}`}
                disabled={id === DEFAULT_PROFILE}
                onClick={() => attempt(() => remove(profile))}
              />
            </ListRow>
          )
        })}
      </ul>
      {edited && (
        <NameDialog
          title={edited.id ? 'Rename profile' : 'New profile'}
          name={edited.name ?? ''}
          placeholder="Work"
          save={(name) => save(edited, name)}
          onClose={() => setEdited(undefined)}
        />
      )}
    </SettingsSection>
  )
}
