import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Pause } from '../../shared/tasks/pause.ts'
import type { SpaceState } from '../../shared/browser/space.ts'
import { useAppState } from '../state/window.ts'
import { Clipped } from '../ui/Clipped.tsx'

export interface PauseProps<Kind extends Pause['kind'] = Pause['kind']> {
  pause: Extract<Pause, { kind: Kind }>
  space: SpaceState | undefined
}

interface Props extends PauseProps {
  label: string
  icon: LucideIcon
  /** Errand's own words for why it stopped. */
  reason: string
  children: ReactNode
}

export function PauseCard({ pause, space, label, icon: Icon, reason, children }: Props): ReactNode {
  const { asker } = pause
  const taskText = useAppState(({ tasks }) => tasks.find(({ spaceId }) => spaceId === pause.spaceId)?.text)
  return (
    <section className="card stack pause" aria-label={label}>
      <header className="row hint">
        <span className="pause-reason">
          <Icon /> {reason}
        </span>
        {space && !asker && <Clipped text={taskText ?? space.name} />}
      </header>
      <div>
        <h3 dir="auto">{pause.title}</h3>
        {pause.kind !== 'question' && pause.site && (
          <p className="hint">
            on <bdi>{pause.site}</bdi>
          </p>
        )}
        {asker && (
          <p className="hint">
            Asked by: <bdi>{asker}</bdi>
          </p>
        )}
      </div>
      {children}
    </section>
  )
}
