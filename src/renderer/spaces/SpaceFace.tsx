import { EyeOff, Footprints, Plug } from 'lucide-react'
import type { ReactNode } from 'react'
import { DEFAULT_PROFILE, isKept, SIGNED_OUT, type SpaceState } from '../../shared/browser/space.ts'
import { useAppState } from '../state/window.ts'
import { TaskStatus } from '../tasks/TaskStatus.tsx'
import { Status } from '../ui/Status.tsx'
import { statusOf } from './status.ts'

export function SpaceMark({ space }: { space: SpaceState }): ReactNode {
  let mark = <span className="colour-dot" />
  if (space.owner === 'outside') mark = <Plug />
  else if (!isKept(space)) mark = <Footprints />
  else if (space.signedOut) mark = <EyeOff />
  return <span className="space-mark">{mark}</span>
}

/** Shows a Space's task status, who controls it and its profile. It is empty for an ordinary Space. */
export function SpaceDetails({ space, id }: { space: SpaceState; id?: string }): ReactNode {
  const status = useAppState((state) => (isKept(space) ? undefined : statusOf(space, state)))
  const task = useAppState(({ tasks }) => tasks.find(({ spaceId }) => spaceId === space.id))
  const profile = useAppState(({ profiles }) => profiles.find((each) => each.id === space.profileId))
  const notes = [
    space.takenOver && 'You have it',
    space.owner === 'outside' && !space.takenOver && !status && 'Outside agent',
    space.signedOut
      ? !space.name.startsWith(SIGNED_OUT) && SIGNED_OUT
      : profile?.id !== DEFAULT_PROFILE && profile?.name,
  ].filter(Boolean)
  return (
    <span id={id} className="space-details hint">
      {task?.queued ? <TaskStatus task={task} /> : status && <Status status={status} task={task} />}
      {notes.length > 0 && <bdi className="clip">{notes.join(' · ')}</bdi>}
    </span>
  )
}
