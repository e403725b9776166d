import { Check, Clock, Eye, Hand, Square, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { hasEnded, PART_WORDS, type Part } from '../../../shared/tasks/part.ts'
import { partsOfRun } from '../../../shared/tasks/split-task.ts'
import { isActive, type Step, type Task } from '../../../shared/tasks/task.ts'
import { go } from '../../commands/navigation.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { formatCount } from '../../ui/format.ts'
import { Spinner } from '../../ui/Spinner.tsx'

const ICONS: Record<Part['state'], [icon: ReactNode, tone: string]> = {
  queued: [<Clock key="icon" />, ''],
  running: [<Spinner key="icon" />, 'running'],
  needs_user: [<Hand key="icon" />, 'paused'],
  done: [<Check key="icon" />, 'ok'],
  failed: [<X key="icon" />, 'failed'],
  stopped: [<Square key="icon" />, ''],
}

function progressOf({ state, problem, rows, number }: Part, steps: Step[]): string {
  const taken = steps.filter(({ part }) => part === number).length
  const detail =
    problem ?? (state === 'done' ? formatCount(rows.length, 'row') : taken > 0 && formatCount(taken, 'step'))
  return detail ? `${PART_WORDS[state]} · ${detail}` : PART_WORDS[state]
}

/** How far each part of a split task has got. Once the task has ended, the answer's table says that. */
export function Parts({ task }: { task: Task }): ReactNode {
  const parts = isActive(task.status) ? partsOfRun(task) : []
  if (parts.length === 0) return null
  return (
    <section className="card parts" aria-label="Parts">
      <h3 className="section-title">
        {parts.filter(hasEnded).length} of {formatCount(parts.length, 'part')} ended
      </h3>
      <ul>
        {parts.map((part) => {
          const { number, name, state, spaceId } = part
          const [icon, tone] = ICONS[state]
          return (
            <li key={number} className="step-line">
              <span className={`step-icon ${tone}`}>{icon}</span>
              <div className="grow">
                <p className="clip" dir="auto">
                  {name}
                </p>
                <p className="hint two-lines">{progressOf(part, task.steps)}</p>
              </div>
              {spaceId && !hasEnded(part) && (
                <IconButton icon={Eye} label={`Watch ${name}`} onClick={() => go('showSpace', { spaceId })} />
              )}
            </li>
          )
        })}
      </ul>
    </section>
  )
}
