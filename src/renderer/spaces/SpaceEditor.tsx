import { useState, type ReactNode } from 'react'
import { COLOURS, type SpaceState } from '../../shared/browser/space.ts'
import { editSpace, useBrowsing } from '../state/browsing.ts'
import { useAppState } from '../state/window.ts'
import { NameDialog } from './NameDialog.tsx'

const close = (): void => editSpace(undefined)

function Form({ space }: { space: SpaceState }): ReactNode {
  const [colour, setColour] = useState(space.colour)
  const save = (name: string): Promise<void> => window.errand.call('editSpace', { spaceId: space.id, name, colour })
  return (
    <NameDialog title="Edit Space" name={space.name} className="space-editor" save={save} onClose={close}>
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
    </NameDialog>
  )
}

export function SpaceEditor(): ReactNode {
  const spaceId = useBrowsing((store) => store.editedSpaceId)
  const space = useAppState(({ spaces }) => spaces.find(({ id }) => id === spaceId))
  return space && <Form key={space.id} space={space} />
}
