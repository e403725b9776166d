import { useState, type ReactNode } from 'react'
import type { Offer, KeyedProvider, ServedChoice } from '../../shared/model.ts'
import { toast } from '../state/toast.ts'
import { useSubmission } from '../commands/useSubmission.ts'
import { TextField } from '../ui/controls/TextField.tsx'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'
import { Details, readDetails } from './Details.tsx'
import { ServersDialog } from './ServersDialog.tsx'

interface Props {
  current: (ServedChoice & { url: string }) | undefined
}

/** Starts afresh when another model is chosen, so that the fields show what is in use. */
export function ServerForm({ current }: Props): ReactNode {
  const [find, setFind] = useState<() => Promise<Offer[]>>()
  return (
    <>
      <div className="row">
        <p className="grow hint">LM Studio, llama.cpp or any OpenAI-compatible one.</p>
        <button
          className="button small"
          onClick={() => setFind(() => () => window.errand.call('findModelServers', undefined))}
        >
          Find on this computer
        </button>
      </div>
      <Fields key={JSON.stringify(current)} current={current} onList={(list) => setFind(() => list)} />
      {find && <ServersDialog find={find} current={current} onClose={() => setFind(undefined)} />}
    </>
  )
}

function Fields({ current, onList }: Props & { onList: (list: () => Promise<Offer[]>) => void }): ReactNode {
  const [url, setUrl] = useState(current?.url ?? '')
  const [name, setName] = useState(current?.name ?? '')
  const [key, setKey] = useState('')
  const [silentUrl, setSilentUrl] = useState<string>()
  const { error, submit, onSubmit } = useSubmission()
  const isCurrent = url.trim() === current?.url
  const provider: KeyedProvider = {
    kind: isCurrent && current.kind === 'ollama' ? 'ollama' : 'server',
    url: url.trim(),
  }

  async function saveKey(): Promise<void> {
    if (key.trim()) await window.errand.call('saveApiKey', { provider, key })
    setKey('')
  }

  async function list(): Promise<Offer[]> {
    await saveKey()
    return [await window.errand.call('listModels', provider)]
  }

  async function choose(form: HTMLFormElement): Promise<void> {
    const cloud = isCurrent && name.trim() === current.name ? current.cloud : undefined
    const details = readDetails(form)
    await saveKey()
    // Some servers keep no list of their models, so a second press goes ahead untested.
    if (silentUrl !== url.trim())
      await window.errand.call('listModels', provider).catch((failure: unknown) => {
        setSilentUrl(url.trim())
        throw failure
      })
    await window.errand.call('chooseModel', { ...provider, name: name.trim(), cloud, ...details })
  }

  async function removeKey(): Promise<void> {
    await window.errand.call('removeApiKey', provider)
    toast('Errand keeps no key for this server.')
  }

  return (
    <form className="stack server-form" onSubmit={onSubmit(choose)}>
      <div className="server-fields">
        <TextField label="Server address" placeholder="http://localhost:8080/v1" value={url} onChange={setUrl} />
        <TextField label="Model name" placeholder="Optional" value={name} onChange={setName} />
      </div>
      <Details key={String(isCurrent)} current={isCurrent ? current : undefined} asksSees>
        <div className="row server-key">
          <TextField
            className="grow"
            label="Key for this server"
            type="password"
            placeholder="Only if it needs a new one"
            value={key}
            onChange={setKey}
          />
          <button type="button" className="button" onClick={() => submit(removeKey)}>
            Remove key
          </button>
        </div>
      </Details>
      <ErrorMessage message={error} />
      <div className="row server-buttons">
        <button type="button" className="button" disabled={!url.trim()} onClick={() => onList(list)}>
          List models
        </button>
        <button className="button">{silentUrl === url.trim() ? 'Use it anyway' : 'Use this server'}</button>
      </div>
    </form>
  )
}
