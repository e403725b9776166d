import { useState, type ReactNode, type SubmitEvent } from 'react'
import { useSubmission } from '../state/useSubmission.ts'
import { ErrorMessage } from '../ui/ErrorMessage.tsx'

export function ServerForm({ current }: { current: { url: string; name: string } | undefined }): ReactNode {
  const [url, setUrl] = useState(current?.url ?? '')
  const [name, setName] = useState(current?.name ?? '')
  const { error, submit } = useSubmission()

  function choose(event: SubmitEvent): void {
    event.preventDefault()
    submit(() => window.errand.call('chooseModel', { kind: 'server', url: url.trim(), name: name.trim() }))
  }

  return (
    <form className="stack" onSubmit={choose}>
      <div className="server-fields">
        <label>
          <span className="hint">Server address</span>
          <input
            className="field"
            placeholder="http://localhost:8080/v1"
            spellCheck={false}
            value={url}
            onChange={(event) => setUrl(event.target.value)}
          />
        </label>
        <label>
          <span className="hint">Model name</span>
          <input
            className="field"
            placeholder="Optional"
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
      </div>
      <ErrorMessage message={error} />
      <div className="row">
        <p className="grow hint">Any OpenAI-compatible server. It sees the pages that Errand reads.</p>
        <button className="button">Use this server</button>
      </div>
    </form>
  )
}
