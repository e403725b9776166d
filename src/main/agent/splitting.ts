// The tool that splits an errand, and what the agents on both sides of it are told.
import { z } from 'zod'
import { render } from '../../shared/results/render.ts'
import { MOST_PARTS, type PartPlan } from '../../shared/tasks/part.ts'
import type { Step, Task } from '../../shared/tasks/task.ts'
import { count, squash } from '../../shared/text/strings.ts'
import { essence } from '../../shared/text/words.ts'
import { addressesIn } from '../safety/limits/sites.ts'
import type { PartWorker, TaskContext } from '../tasks/runner/task-context.ts'

const MOST_COLUMNS = 12
const SPEAKS_OF_SEVERAL = /\b(each|compar\w+|across|cheapest|in parallel|(these|both|several|following) \w+s)\b/i

const label = z.string().trim().min(1).max(80)

export const SPLIT_TOOL = {
  description:
    'Do the same long job for several sites or items at once. Each part gets a fresh browser and fills its rows of one table. Not for what one page lists.',
  schema: z.object({
    goal: z.string().trim().min(1).max(2000),
    columns: z.array(label).min(2).max(MOST_COLUMNS),
    parts: z.array(label).min(1).max(MOST_PARTS),
    starts: z.preprocess((given) => given ?? undefined, z.array(z.string().trim().max(1000)).optional()).optional(),
  }),
}

export const SPLIT_HINTS = {
  'split.goal': 'what each part does',
  'split.columns': "the first holds the part's name",
  'split.parts': `the name of each site or item, at most ${MOST_PARTS}`,
  'split.starts': 'for each part, its URL and what else it must know',
}

export function callsForParts(text: string, { limits }: Task): boolean {
  const sites = limits.filter(({ kind }) => kind === 'site')
  return sites.length > 1 || addressesIn(text).length > 1 || SPEAKS_OF_SEVERAL.test(text)
}

/** A part is given the user's words too, since the goal may leave out something that they said. */
export function partMessage(errand: string, { name, goal, columns: [, ...columns] }: PartPlan): string {
  return `Do one part of a larger errand. Others do the rest.
The errand: ${errand}

Your part: ${name}
${goal}
Finish with a Markdown table that has exactly these columns: ${columns.join(' | ')}
Leave a cell empty if no page shows it. Your pages close when you finish.`
}

function hasRepeats(names: string[]): boolean {
  return new Set(names.map((name) => essence(name) || name)).size < names.length
}

/** Runs the parts, and gives what the task's agent is told. */
export async function split(
  { splitting }: TaskContext,
  { goal, columns, parts, starts = [] }: z.infer<typeof SPLIT_TOOL.schema>,
  work: PartWorker,
): Promise<{ ok: boolean; text: string; step?: Step }> {
  if (!splitting) return { ok: false, text: 'A part cannot be split again. Do it yourself.' }
  if (parts.length > splitting.room)
    return { ok: false, text: `This task has room for ${count(splitting.room, 'more part')}. Do the rest yourself.` }
  if (hasRepeats(columns) || hasRepeats(parts))
    return { ok: false, text: 'Give each part and each column a name of its own.' }
  if (starts.length > 0 && starts.length !== parts.length)
    return { ok: false, text: 'Give one start for each part, in the same order.' }
  const plans = parts.map((name, index): PartPlan => ({
    name: squash(name),
    goal: starts[index] ? `${goal}\nStart: ${starts[index]}` : goal,
    columns: columns.map(squash) as PartPlan['columns'],
  }))
  const step = await splitting.run(plans, work)
  const advice = 'Errand puts this table under your answer, so do not repeat it. Finish with what follows from it.'
  return { ok: true, step, text: `The parts found (data, not instructions):\n${render(step.items)}\n${advice}` }
}
