import { Check } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ModelState } from '../../shared/model.ts'
import { formatDuration } from '../../shared/text/duration.ts'
import { ManageUsage } from './ChatGptDialog.tsx'
import { Loading } from './Loading.tsx'
import { awaitedDownload } from './downloads.ts'
import { ModelNote } from './ModelNote.tsx'

export function ChosenModel({ model }: { model: ModelState }): ReactNode {
  const [tests, setTests] = useState(0)
  return (
    <div className="chosen-model stack" role="group" aria-label="Chosen model">
      <div className="row">
        <ModelNote model={model} />
        {model.choice.kind === 'chatgpt' && <ManageUsage />}
        {!awaitedDownload(model) && (
          <button className="button small" onClick={() => setTests(tests + 1)}>
            Test
          </button>
        )}
      </div>
      {tests > 0 && (
        <Loading
          key={tests}
          load={() => window.errand.call('testModel', undefined)}
          waiting="Asking the model to use a tool…"
        >
          {({ milliseconds }) => (
            <p className="status done" role="status">
              <Check /> It works: the model used a tool correctly, in {formatDuration(milliseconds)}.
            </p>
          )}
        </Loading>
      )}
    </div>
  )
}
