import type { Definition } from '../../shared/routines/routine.ts'
import { ownValue, placeholdersIn, withNames } from './language/placeholders.ts'

/** A parameter that was renamed in the steps takes its usual value along, and is renamed in the task too. */
export function withRenaming(edited: Definition, before: Definition): Definition {
  const namesIn = ({ steps }: Definition): string[] => [...new Set(placeholdersIn(steps).map(({ name }) => name))]
  const [was, now] = [namesIn(before), namesIn(edited)]
  const gone = was.filter((name) => !now.includes(name))
  const added = now.filter((name) => !was.includes(name))
  const renamed = new Map(gone.map((name, at) => [name, added[at] ?? name]))
  // A new name counts only where the step around it is as it was.
  const lines = new Set(withNames(edited.steps, new Map()).split(/\r\n?|\n/))
  const renamedLines = withNames(before.steps, renamed).split('\n')
  const pairs = [...renamed].filter(([, name]) =>
    renamedLines.some((line) => lines.has(line) && placeholdersIn(line).some((each) => each.name === name)),
  )
  if (pairs.length === 0) return edited
  const values = Object.fromEntries(pairs.map(([old, name]) => [name, ownValue(edited.values, old) ?? '']))
  return { ...edited, task: withNames(edited.task, new Map(pairs)), values: { ...values, ...edited.values } }
}
