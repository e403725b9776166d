import type { ActStep, ElementQuery, Verb } from '../../../shared/page/element-query.ts'
import { contentOf, type ContentLine } from '../../../shared/results/content.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import { wordsOf } from '../../../shared/results/lines.ts'
import { has, itemsOf } from '../../../shared/results/result.ts'
import { readsSource } from '../../../shared/tasks/asked.ts'
import type { RecordedAction, Step, Task } from '../../../shared/tasks/task.ts'
import { HIDDEN } from '../../../shared/secrets/spans.ts'
import { parseStep } from '../../page/locate/phrases/phrase.ts'
import type { LineReading, TableReading } from '../language/instruction.ts'

/** A step of a task, with what it asked for and what it showed. */
export interface SeenStep extends Step, RecordedAction {
  /** It succeeded, and was recorded. */
  isDone: boolean
  /** The step as `act` would take it, if it has such a form. */
  element?: ActStep
  lines: ContentLine[]
  /** All that the page said in this step, hints and passing messages included. */
  words: string
  /** A page had just loaded, so `lines` are its own and not its changes. */
  isNewPage: boolean
  wasApproved: boolean
  /** The parameter that stands for its whole text or its file, when that is known beforehand. */
  placeholder?: string
}

/** A computation of the task that a routine has no words for. */
export interface NotRepeated {
  kind: 'not_repeated'
  summary: string
}

/** A routine's step that reads, and the number of the task's step that it follows. */
export interface PlacedReading {
  after: number
  instruction: LineReading | TableReading | { kind: 'page' } | NotRepeated
}

const VERBS: Record<string, Verb> = { click: 'click', hover: 'hover', check: 'check', fill: 'type', select: 'choose' }

export function elementStepOf(action: string, { args, target, isSecret }: RecordedAction): ActStep | undefined {
  const { intent, checked, double, button = 'left', modifiers, hold, count = 1 } = args
  const value = isSecret ? HIDDEN : (args.text as string | number | undefined)?.toString()
  if (action === 'act') {
    const step = parseStep(String(intent), value)
    const parsed = 'problem' in step ? parseStep(String(intent)) : step
    return 'problem' in parsed || parsed.verb === 'read' ? undefined : parsed
  }
  const verb = VERBS[action]
  if (!verb || !target || double || modifiers || hold || count !== 1 || button !== 'left') return undefined
  return { verb: checked === false ? 'uncheck' : verb, target, value }
}

function pageWordsIn(item: ResultItem): string[] {
  if (item.kind === 'lines') return item.lines.map(wordsOf)
  if (item.kind === 'finding') return [wordsOf({ parts: item.controls })]
  if (item.kind === 'page') return [item.title, item.url]
  if (item.kind === 'address') return [item.url]
  if (item.kind === 'outline') return item.headings
  if (item.kind === 'dialog') return [item.message]
  return 'texts' in item ? item.texts : []
}

export function seenSteps({ steps }: Task): SeenStep[] {
  // A routine reads only pages, so what a file or one of the user's tabs held is nothing that it could find again.
  const onPages = steps.map((step) => (readsSource(step) ? { ...step, items: [], page: undefined } : step))
  return onPages.map((step) => ({
    ...step,
    ...(step.recorded ?? { args: {} }),
    isDone: step.state === 'ok' && step.recorded !== undefined,
    element: step.recorded && elementStepOf(step.action, step.recorded),
    lines: contentOf(step.items),
    words: step.items.flatMap(pageWordsIn).join('\n'),
    isNewPage: itemsOf(step.items, 'page').some(({ version }) => version),
    wasApproved: has(step.items, 'approved'),
  }))
}

/** The one element that the step acted on. A form has several, so it gives none. */
export function elementOf({ element }: Pick<SeenStep, 'element'>): ElementQuery | undefined {
  return element?.verb === 'form' ? undefined : element?.target
}

export function startsDownload({ items }: SeenStep): boolean {
  return has(items, 'download') || has(items, 'downloading')
}
