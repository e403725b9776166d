import { useState, type FormEvent, type ReactNode } from 'react'
import { COLOURS, LONGEST_NAME, type SpaceState } from '../../shared/space.ts'
import { editSpace, useBrowsing } from '../state/browsing.ts'
import { useSubmission } from '../state/useSubmission.ts'
import { useAppState } from '../state/window.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

const close = (): void => editSpace(undefined)

function Form({ space }: { space: SpaceState }): ReactNode {
  const [name, setName] = useState(space.name)
  const [colour, setColour] = useState(space.colour)
  const { error, clearError, submit } = useSubmission()

  function save(event: FormEvent): void {
    event.preventDefault()
    submit(() => window.errand.call('editSpace', { spaceId: space.id, name, colour }).then(close))
  }

  return (
    <form className="stack space-editor" onSubmit={save} onChange={clearError}>
      <label className="labelled">
        Name
        <input
          className="field"
          dir="auto"
          maxLength={LONGEST_NAME}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      <fieldset className="colour-choice">
        <legend>Colour</legend>
        {COLOURS.map((each) => (
          <input
            key={each}
            type="radio"
            name="colour"
            aria-label={each}
            title={each}
            data-colour={each}
            checked={each === colour}
            onChange={() => setColour(each)}
          />
        ))}
      </fieldset>
      <ErrorMessage message={error} />
      <div className="dialog-actions">
        <button type="button" className="button" onClick={close}>
          Cancel
        </button>
        <button className="button primary">Save</button>
      </div>
    </form>
  )
}

export function SpaceEditor(): ReactNode {
  const spaceId = useBrowsing((store) => store.editedSpaceId)
  const space = useAppState(({ spaces }) => spaces.find(({ id }) => id === spaceId))
  if (!space) return null
  return (
    <Dialog title="Edit Space" onClose={close}>
      <Form key={space.id} space={space} />
    </Dialog>
  )
}
