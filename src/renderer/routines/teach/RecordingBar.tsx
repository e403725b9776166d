import { CircleDot, MousePointerClick } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TeachingState } from '../../../shared/routines/teaching.ts'
import { count } from '../../../shared/text/strings.ts'
import { go } from '../../commands/navigation.ts'
import { attempt, send } from '../../commands/send.ts'
import { useAppState } from '../../state/window.ts'
import { finishRecording, finishRepair, pointAtResult } from './recording.ts'
import './teach.css'

function describe({ steps, latest, isPointing, problem, repairs }: TeachingState): string {
  if (problem) return problem
  if (isPointing) return 'Click a value, or a table’s header. Esc goes back.'
  if (latest) return `${count(steps, 'step')}. Last: ${latest}`
  return repairs ? `Do this step yourself: ${repairs.step}` : 'Do the chore as you always do.'
}

export function RecordingBar(): ReactNode {
  const teaching = useAppState((state) => state.teaching)
  const activeSpaceId = useAppState((state) => state.activeSpaceId)
  if (!teaching) return null
  const { spaceId, repairs, isPointing } = teaching
  const isHere = spaceId === activeSpaceId
  const news = isHere ? describe(teaching) : 'What you do in this Space is not recorded.'
  return (
    <section className="control-bar recording-bar" aria-label="Recording">
      <CircleDot />
      <strong>Recording</strong>
      <p className="grow" role="status" title={news}>
        {news}
      </p>
      {!isHere && (
        <button className="button small" onClick={() => go('showSpace', { spaceId })}>
          Go back to it
        </button>
      )}
      {isHere && (
        <button
          className="button small"
          title="Make a value or a table on this page the routine's result"
          aria-pressed={isPointing}
          onClick={() => (isPointing ? send('stopPointing', undefined) : attempt(pointAtResult))}
        >
          <MousePointerClick /> Point at a result
        </button>
      )}
      <button className="button small quiet" onClick={() => send('cancelRecording', undefined)}>
        Cancel
      </button>
      <button
        className="button small primary"
        onClick={() => attempt(() => (repairs ? finishRepair(repairs.taskId) : finishRecording()))}
      >
        Done
      </button>
    </section>
  )
}
