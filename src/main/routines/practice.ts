import { practiceErrands } from '../../../resources/practice-site/index.ts'
import type { Routine } from '../../shared/routines/routine.ts'

/** The practice errands as routines, which need no model. */
export function practiceRoutines(siteUrl: string): Routine[] {
  return practiceErrands().map(({ id, title, text, path, steps }) => ({
    id: `practice-${id}`,
    name: title,
    task: text,
    steps: [`Open ${siteUrl}${path}`, ...steps].join('\n'),
    values: {},
    isPractice: true,
  }))
}
