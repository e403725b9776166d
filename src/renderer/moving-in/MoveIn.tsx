import { useState, type ReactNode } from 'react'
import type { OtherProfile } from '../../shared/browser/moving-in.ts'
import { commandWithId } from '../../shared/browser/app-commands.ts'
import { runCommand } from '../commands/app-commands.ts'
import { useFetched } from '../commands/queries.ts'
import { closeOverlay } from '../state/overlay.ts'
import { Select } from '../ui/controls/Select.tsx'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { Choices } from './Choices.tsx'
import { forgetEndedMove, useMove } from './move.ts'
import { Report } from './Report.tsx'
import './moving-in.css'

function close(): void {
  closeOverlay()
  forgetEndedMove()
}

export function MoveIn(): ReactNode {
  const [profiles] = useFetched('listOtherProfiles', undefined)
  const report = useMove((move) => move.report)
  return (
    <Dialog
      title="Import from your browser"
      description="It all stays on this computer, and the other browser is not changed."
      size="wide"
      onClose={close}
    >
      {report ? <Report report={report} onClose={close} /> : profiles && <Source profiles={profiles} />}
    </Dialog>
  )
}

function Source({ profiles }: { profiles: OtherProfile[] }): ReactNode {
  const [sourceId, setSourceId] = useState(profiles[0]?.id)
  const isRunning = useMove((move) => move.isRunning)
  const options = profiles.map(({ id, browser, name }) => ({
    value: id,
    label: name ? `${browser}: ${name}` : browser,
  }))

  function choose(id: string): void {
    forgetEndedMove()
    setSourceId(id)
  }

  if (sourceId === undefined)
    return (
      <>
        <p>Errand found no Chrome, Edge, Brave, Chromium, Firefox or Safari that you have used on this computer.</p>
        <div className="dialog-actions">
          <button className="button" onClick={() => runCommand(commandWithId('import'))}>
            Import from a file
          </button>
        </div>
      </>
    )
  return (
    <fieldset className="stack move-in" disabled={isRunning}>
      <Select label="Browser" value={sourceId} options={options} onChange={choose} />
      <Choices key={sourceId} sourceId={sourceId} onClose={close} />
    </fieldset>
  )
}
