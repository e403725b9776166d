import { Hand } from 'lucide-react'
import type { ReactNode } from 'react'
import { send } from '../commands/send.ts'
import { go } from '../commands/navigation.ts'
import { PauseCard, type PauseProps } from './PauseCard.tsx'

export function HandoverCard({ pause, space }: PauseProps<'handover'>): ReactNode {
  const { spaceId } = pause
  return (
    <PauseCard pause={pause} space={space} label="Handover" icon={Hand} reason="Your turn">
      {space?.takenOver ? (
        <>
          <p>When you have finished on the page, hand it back so that the work can go on.</p>
          <button className="button primary" onClick={() => send('handBack', { spaceId })}>
            Hand back
          </button>
        </>
      ) : (
        <>
          <p>Only you can do this step. The agent can’t see the page while you have it.</p>
          <button className="button primary" onClick={() => go('takeOver', { spaceId })}>
            Take over
          </button>
        </>
      )}
    </PauseCard>
  )
}
