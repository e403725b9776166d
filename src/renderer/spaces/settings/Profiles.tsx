import { Pencil, Plus, Trash2, UserRound } from 'lucide-react'
import { useState, type FormEvent, type ReactNode } from 'react'
import { DEFAULT_PROFILE, LONGEST_NAME, type Profile } from '../../../shared/space.ts'
import { attempt } from '../../state/commands.ts'
import { go } from '../../state/navigation.ts'
import { useSubmission } from '../../state/useSubmission.ts'
import { useAppState } from '../../state/window.ts'
import { confirm } from '../../ui/confirm.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { ErrorMessage } from '../../ui/ErrorMessage.tsx'
import { formatCount } from '../../ui/format.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { ListRow } from '../../ui/ListRow.tsx'
import { SettingsSection } from '../../ui/SettingsSection.tsx'

function NameDialog({
  profile: { id, name: first = '' },
  onClose,
}: {
  profile: Partial<Profile>
  onClose: () => void
}): ReactNode {
  const [name, setName] = useState(first)
  const { error, clearError, submit } = useSubmission()

  function save(event: FormEvent): void {
    event.preventDefault()
    const { errand } = window
    submit(() =>
      (id ? errand.call('renameProfile', { profileId: id, name }) : errand.call('addProfile', { name })).then(onClose),
    )
  }

  return (
    <Dialog title={id ? 'Rename profile' : 'New profile'} onClose={onClose}>
      <form className="stack" onSubmit={save} onChange={clearError}>
        <label className="labelled">
          Name
          <input
            className="field"
            dir="auto"
            placeholder="Work"
            maxLength={LONGEST_NAME}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <ErrorMessage message={error} />
        <div className="dialog-actions">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary">Save</button>
        </div>
      </form>
    </Dialog>
  )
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
      {edited && <NameDialog profile={edited} onClose={() => setEdited(undefined)} />}
    </SettingsSection>
  )
}
