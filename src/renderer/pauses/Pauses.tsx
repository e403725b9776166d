import type { ReactNode } from 'react'
import type { WindowState } from '../../shared/bridge.ts'
import { ApprovalCard } from './ApprovalCard.tsx'
import { HandoverCard } from './HandoverCard.tsx'
import { QuestionCard } from './QuestionCard.tsx'
import './pauses.css'

/** This is a live region, because a card never takes focus and a screen reader would otherwise miss it. */
export function Pauses({ state }: { state: WindowState }): ReactNode {
  return (
    <div className="pauses" aria-live="polite">
      {state.pauses.map((pause, position) => {
        const space = state.spaces.find(({ id }) => id === pause.spaceId)
        if (pause.kind === 'approval')
          return <ApprovalCard key={pause.id} pause={pause} space={space} position={position} />
        if (pause.kind === 'handover') return <HandoverCard key={pause.id} pause={pause} space={space} />
        return <QuestionCard key={pause.id} pause={pause} space={space} />
      })}
    </div>
  )
}
