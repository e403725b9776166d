import type { ReactNode } from 'react'
import type { ServedModel } from '../../shared/model.ts'
import { TextField } from '../ui/controls/TextField.tsx'

type Facts = Omit<ServedModel, 'name' | 'cloud'>

interface Props {
  current: Facts | undefined
  /** Whether to ask if the model takes pictures, which an OpenAI-compatible server seldom says. */
  asksSees?: boolean
  children?: ReactNode
}

/** Fields for the facts that Errand cannot always find out about a model. `readDetails` reads them from the form. */
export function Details({ current, asksSees, children }: Props): ReactNode {
  return (
    <details className="model-details">
      <summary className="hint">More options</summary>
      <div className="stack">
        {children}
        <div className="model-numbers">
          <NumberField name="context" label="Context in tokens" value={current?.contextTokens} />
          <NumberField name="input" label="Input price" value={current?.price?.input} />
          <NumberField name="output" label="Output price" value={current?.price?.output} />
        </div>
        <p className="hint">Prices are in US dollars for a million tokens. Errand knows those of the large services.</p>
        {asksSees && (
          <label className="row">
            <input type="checkbox" name="sees" defaultChecked={current?.sees} /> This model can see pictures
          </label>
        )}
      </div>
    </details>
  )
}

function NumberField({ name, label, value }: { name: string; label: string; value: number | undefined }): ReactNode {
  return <TextField label={label} type="number" step="any" name={name} placeholder="Automatic" defaultValue={value} />
}

export function readDetails(form: HTMLFormElement): Facts {
  const data = new FormData(form)
  const [contextTokens, input, output] = ['context', 'input', 'output'].map((name) =>
    data.get(name) ? Number(data.get(name)) : undefined,
  )
  if ((input === undefined) !== (output === undefined)) throw new Error('Give both prices, or neither.')
  return {
    ...(contextTokens !== undefined && { contextTokens }),
    ...(input !== undefined && output !== undefined && { price: { input, output } }),
    ...(data.has('sees') && { sees: true }),
  }
}
