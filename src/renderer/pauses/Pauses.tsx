import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import type { Pause } from '../../shared/tasks/pause.ts'
import { useTasks } from '../state/tasks.ts'
import { ApprovalCard } from './ApprovalCard.tsx'
import { HandoverCard } from './HandoverCard.tsx'
import { QuestionCard } from './QuestionCard.tsx'
import './pauses.css'

/** The second click of a double click would answer again, or answer the card that has moved up. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return
  event.preventDefault()
  event.stopPropagation()
}

/** The selected task's cards come first. This is a live region, because a card never takes focus and a screen reader would otherwise miss it. */
export function Pauses({ state }: { state: WindowState }): ReactNode {
  const task = useTasks((store) => store.task)
  const ownSpaces = [task, ...(task?.parts ?? [])].map((each) => each?.spaceId)
  const rank = ({ spaceId }: Pause): number => Number(!ownSpaces.includes(spaceId))
  const list = useRef<HTMLDivElement>(null)
  useEffect(
    () =>
      useTasks.subscribe((now, before) => {
        if (now.task?.id !== before.task?.id) list.current?.scrollTo(0, 0)
      }),
    [],
  )
  return (
    <div className="pauses" aria-live="polite" ref={list} onClickCapture={ignoreSecondClick}>
      {state.pauses
        .toSorted((a, b) => rank(a) - rank(b))
        .map((pause, position) => {
          const space = state.spaces.find(({ id }) => id === pause.spaceId)
          if (pause.kind === 'approval')
            return <ApprovalCard key={pause.id} pause={pause} space={space} position={position} />
          if (pause.kind === 'handover') return <HandoverCard key={pause.id} pause={pause} space={space} />
          return <QuestionCard key={pause.id} pause={pause} space={space} />
        })}
    </div>
  )
}
