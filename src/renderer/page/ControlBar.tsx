import { Footprints, Hand, Plug } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SpaceState } from '../../shared/browser/space.ts'
import type { TaskStatus } from '../../shared/tasks/task.ts'
import { send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { OutsideChanges } from '../result/OutsideChanges.tsx'

function describeAgent(isOutside: boolean, status: TaskStatus | undefined): string {
  const agent = isOutside ? 'An outside agent' : 'Errand'
  if (status === 'running') return `${agent} is working here`
  if (status === 'needs_user') return `${agent} is waiting for you`
  return isOutside ? `${agent} controls this Space` : `${agent} is no longer working here`
}

/** Says who has an agent's Space, and passes it from one to the other. */
export function ControlBar({ space, status }: { space: SpaceState; status: TaskStatus | undefined }): ReactNode {
  if (space.owner === 'user') return null
  const spaceId = space.id
  const isOutside = space.owner === 'outside'

  if (space.takenOver) {
    return (
      <section className="control-bar taken-over" aria-label="Control">
        <Hand />
        <p className="grow">You have this Space. {isOutside ? 'The agent' : 'Errand'} can’t see or act in it.</p>
        <OutsideChanges />
        <button className="button small" onClick={() => send('handBack', { spaceId })}>
          Hand back
        </button>
      </section>
    )
  }
  return (
    <section className="control-bar" aria-label="Control">
      {isOutside ? <Plug /> : <Footprints />}
      <p className="grow">{describeAgent(isOutside, status)}</p>
      <OutsideChanges />
      <button className="button small" onClick={() => go('takeOver', { spaceId })}>
        Take over
      </button>
      {isOutside && (
        <button className="button small" onClick={() => send('closeSpace', { spaceId })}>
          Stop
        </button>
      )}
    </section>
  )
}
