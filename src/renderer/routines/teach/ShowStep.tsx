import { CircleDot } from 'lucide-react'
import type { ReactNode } from 'react'
import { useAsked } from '../../commands/queries.ts'
import { attempt } from '../../commands/send.ts'
import { showPage } from '../../state/window.ts'

/** Offers to mend a routine whose run stopped at a step that no longer fits its page. */
export function ShowStep({ taskId }: { taskId: string }): ReactNode {
  const mayRepair = useAsked('mayRepair', { taskId })
  if (!mayRepair) return null
  return (
    <button
      className="button small"
      title="Do the step yourself once. The routine learns it, and the run goes on"
      onClick={() => attempt(() => window.errand.call('startRepair', { taskId }).then(showPage))}
    >
      <CircleDot /> Show this step
    </button>
  )
}
