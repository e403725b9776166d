import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { flushSync } from 'react-dom'
import {
  BELONGINGS,
  type Belonging,
  type MoveReport,
  type Obstacle,
  type Tally,
} from '../../shared/browser/moving-in.ts'
import { attempt } from '../commands/send.ts'
import { focusField } from '../state/focus.ts'
import { showPage } from '../state/window.ts'
import { formatCount } from '../ui/format.ts'
import { ListRow } from '../ui/screens/ListRow.tsx'
import { Spinner } from '../ui/Spinner.tsx'
import { KINDS, OBSTACLES } from './wording.ts'

function notesOn(kind: Belonging, { known, leftOut }: Tally): string {
  const obstacles = Object.entries(leftOut) as [Obstacle, number][]
  return [
    ...(known > 0 ? [`${formatCount(known, KINDS[kind].unit)} already here.`] : []),
    ...obstacles.map(([why, count]) => `${formatCount(count, KINDS[kind].part)} left out: ${OBSTACLES[why]}.`),
  ].join(' ')
}

export function Report({
  report: { brought, underWay },
  onClose,
}: {
  report: MoveReport
  onClose: () => void
}): ReactNode {
  const areSignInsIn = underWay !== 'passwords' && underWay !== 'signIns'

  async function writeTask(): Promise<void> {
    await window.errand.call('finishWelcome', undefined)
    flushSync(() => {
      showPage()
      onClose()
    })
    focusField('composer')
  }

  return (
    <>
      <ul className="list move-report" aria-label="Imported" aria-busy={underWay !== undefined}>
        {BELONGINGS.map((kind) => {
          const tally = brought[kind]
          return (
            tally && (
              <ListRow
                key={kind}
                icon={kind === underWay ? <Spinner /> : <CircleCheck />}
                title={`${KINDS[kind].title}: ${formatCount(tally.added, KINDS[kind].unit)}`}
                detail={notesOn(kind, tally)}
              />
            )
          )
        })}
      </ul>
      <p className="hint" role="status">
        {underWay
          ? 'You can close this and carry on. The import continues while Errand is open.'
          : 'Finished. Open tabs, extensions, cards and passkeys stay behind. A site that keeps its sign-in outside cookies, or ties it to one browser, will ask you to sign in again.'}
      </p>
      <div className="dialog-actions">
        <button className="button" onClick={onClose}>
          Done
        </button>
        <button className="button primary" disabled={!areSignInsIn} onClick={() => attempt(writeTask)}>
          Write a task
        </button>
      </div>
    </>
  )
}
