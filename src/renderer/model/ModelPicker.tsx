import { useState, type ReactNode } from 'react'
import type { Offer, ServedModel } from '../../shared/model.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Select } from '../ui/controls/Select.tsx'
import { Details, readDetails } from './Details.tsx'

interface Props {
  offer: Offer
  current?: ServedModel
  onChosen: () => void
}

export function ModelPicker({ offer: { provider, title, models }, current, onChosen }: Props): ReactNode {
  const [name, setName] = useState(current?.name)
  const { error, onSubmit } = useSubmission()
  const picked = (models.find(({ model }) => model.name === name) ?? models[0])?.model
  if (!picked) return <p className="hint">{title} has no models yet. Add one there, and look again.</p>

  const choose = onSubmit(async (form) =>
    window.errand.call('chooseModel', { ...provider, ...picked, ...readDetails(form) }).then(onChosen),
  )

  const options = models.map(({ label, model }) => ({ value: model.name, label }))
  return (
    <form className="stack" onSubmit={choose}>
      <div className="row model-picker">
        <Select label={`Model of ${title}`} value={picked.name} options={options} onChange={setName} />
        <button className="button primary">Use this model</button>
      </div>
      {picked.cloud && <p className="hint">Ollama runs this model in its cloud, so pages leave this computer.</p>}
      {provider.kind !== 'chatgpt' && (
        <Details key={picked.name} current={picked.name === current?.name ? current : undefined} />
      )}
      <ErrorMessage message={error} />
    </form>
  )
}
