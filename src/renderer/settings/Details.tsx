import { useState, type ReactNode } from 'react'
import { DETAIL_WORDS, titleOf, type DetailKind } from '../../shared/tasks/detail.ts'
import { useFetched } from '../commands/queries.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { Select } from '../ui/controls/Select.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { SettingsSection } from '../ui/screens/SettingsSection.tsx'

const ADDRESS: DetailKind[] = ['street', 'city', 'region', 'postcode', 'country']
const CHOICES = (['name', 'email', 'phone', 'address', 'company', 'birthday', 'preference'] as const).map((value) => ({
  value,
  label: value === 'address' ? 'Address' : DETAIL_WORDS[value],
}))

export function Details(): ReactNode {
  const [saves, setSaves] = useState(0)
  const [details = [], change] = useFetched('listDetails', undefined, saves)
  return (
    <SettingsSection
      title="Your details"
      description="A task’s model gets one of these only when a form asks for it. Errand asks you first on a site that you did not name. Outside agents are not given them."
    >
      <NewDetail onSaved={() => setSaves((count) => count + 1)} />
      <ul className="list" aria-label="Your details">
        {details.map((detail) => (
          <ListRow key={detail.id} title={titleOf(detail)} detail={<bdi>{detail.value}</bdi>}>
            <button
              className="button"
              aria-label={`Delete ${titleOf(detail)}`}
              onClick={() => change(() => window.errand.call('removeDetail', { id: detail.id }))}
            >
              Delete
            </button>
          </ListRow>
        ))}
      </ul>
    </SettingsSection>
  )
}

function NewDetail({ onSaved }: { onSaved: () => void }): ReactNode {
  const [choice, setChoice] = useState<(typeof CHOICES)[number]['value']>('name')
  const { error, onSubmit } = useSubmission()
  const kinds = choice === 'address' ? ADDRESS : [choice]
  const isPreference = choice === 'preference'
  const save = onSubmit(async (form) => {
    const { label = '', ...values } = Object.fromEntries(new FormData(form)) as Record<string, string>
    const details = kinds.map((kind) => ({ kind, label, value: values[kind]! })).filter(({ value }) => value.trim())
    await window.errand.call('saveDetails', { details })
    form.reset()
    onSaved()
  })
  return (
    <div className="card new-detail">
      <Select label="Kind of detail" value={choice} options={CHOICES} onChange={setChoice} />
      <form className="stack" onSubmit={save}>
        <input
          className="field"
          name="label"
          dir="auto"
          aria-label="Label"
          placeholder={isPreference ? 'What forms call it, such as Seat' : 'Label, such as Home or Work (optional)'}
        />
        {kinds.map((kind) => (
          <input
            key={kind}
            className="field"
            name={kind}
            dir="auto"
            aria-label={DETAIL_WORDS[kind]}
            placeholder={isPreference ? 'Your choice, such as Aisle' : DETAIL_WORDS[kind]}
          />
        ))}
        <ErrorMessage message={error} />
        <div className="row">
          <button className="button">Save detail</button>
        </div>
      </form>
    </div>
  )
}
