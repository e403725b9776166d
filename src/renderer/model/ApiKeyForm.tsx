import { KeyRound } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { SERVICES, type KeySource, type Service } from '../../shared/model.ts'
import { send } from '../commands/send.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

interface Props {
  kind: Service
  source: KeySource
  onChange: () => void
}

export function ApiKeyForm({ kind, source, onChange }: Props): ReactNode {
  const [key, setKey] = useState('')
  const { error, submit, onSubmit } = useSubmission()
  const { title, keyVariable } = SERVICES[kind]
  const remove = (): void => submit(() => window.errand.call('removeApiKey', { kind }).then(onChange))
  const save = onSubmit(() => window.errand.call('saveApiKey', { provider: { kind }, key }).then(onChange))

  return (
    <form className="stack" onSubmit={save}>
      {source !== 'none' && (
        <div className="row">
          <KeyRound />
          <p className="grow">{source === 'saved' ? 'Your key is saved.' : `Errand uses the key in ${keyVariable}.`}</p>
          {source === 'saved' && (
            <button type="button" className="button small" onClick={remove}>
              Remove key
            </button>
          )}
        </div>
      )}
      <div className="row">
        <TextField
          bare
          className="grow"
          type="password"
          label="API key"
          placeholder={source === 'none' ? 'Paste your API key' : 'Paste another key'}
          autoFocus={source === 'none'}
          value={key}
          onChange={setKey}
        />
        <button className={source === 'none' ? 'button primary' : 'button'} disabled={!key.trim()}>
          Save key
        </button>
      </div>
      <ErrorMessage message={error} />
      {source === 'none' && (
        <div className="row">
          <p className="grow hint">This computer's keyring protects the key, and only {title} is ever sent it.</p>
          <button type="button" className="button small" onClick={() => send('openKeysPage', { kind })}>
            Get a key
          </button>
        </div>
      )}
    </form>
  )
}
