import { useState, type ReactNode, type SubmitEvent } from 'react'
import type { Offer, ServedModel } from '../../shared/model.ts'
import { useSubmission } from '../state/useSubmission.ts'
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
  const { error, submit } = useSubmission()
  const picked = (models.find(({ model }) => model.name === name) ?? models[0])?.model
  if (!picked) return <p className="hint">{title} has no models yet. Add one there, and look again.</p>

  function choose(event: SubmitEvent<HTMLFormElement>, model: ServedModel): void {
    event.preventDefault()
    const form = event.currentTarget
    submit(async () => {
      await window.errand.call('chooseModel', { ...provider, ...model, ...readDetails(form) })
      onChosen()
    })
  }

  const options = models.map(({ label, model }) => ({ value: model.name, label }))
  return (
    <form className="stack" onSubmit={(event) => choose(event, picked)}>
      <div className="row model-picker">
        <Select label={`Model of ${title}`} value={picked.name} options={options} onChange={setName} />
        <button className="button primary">Use this model</button>
      </div>
      {picked.cloud && <p className="hint">Ollama runs this model in its cloud, so pages leave this computer.</p>}
      <Details key={picked.name} current={picked.name === current?.name ? current : undefined} />
      <ErrorMessage message={error} />
    </form>
  )
}
