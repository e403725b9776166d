import type { Step, Task } from '../../../shared/tasks/task.ts'
import { showsNewPage, wasApproved, wasHandedBack } from '../../../shared/tasks/step-output.ts'
import { isMove } from '../language/instruction.ts'

const LOOKING = ['snapshot', 'find', 'read', 'get-ref', 'find-best']

function argumentOf({ recorded }: Step, name: string): unknown {
  return recorded?.args[name]
}

function opensAddress(step: Step): boolean {
  return (
    step.action === 'navigate' &&
    !isMove(argumentOf(step, 'url')) &&
    !argumentOf(step, 'download') &&
    !step.output.includes('download: s')
  )
}

function nameOfElement(step: Step | undefined): string | undefined {
  return /"(.+?)"/.exec(step?.recorded?.target ?? '')?.[1]
}

/** A snapshot shows a link with no role. */
function followsLink(step: Step, { steps }: Task): boolean {
  const name = step.action === 'click' && nameOfElement(step)
  return Boolean(name) && steps.some(({ output }) => output.replace(/@\d+ /g, '@').includes(`@"${name}"`))
}

function didSomething(step: Step, later: Step[], task: Task): boolean {
  const { action, output, recorded } = step
  const changedNothing = /^(Found .*\n)?.*(Nothing changed\.|already at the \w+( end)?\.)$/.test(output)
  if (LOOKING.includes(action) || changedNothing) return false
  if (action === 'extract') return argumentOf(step, 'format') === 'csv'
  if (action === 'screenshot') return /^download: saved/m.test(output)
  if (action === 'tabs') return Object.keys(recorded!.args).length > 0
  if (action === 'wait') return output.includes('\n')
  if (action !== 'scroll') return true
  // A step scrolls to its own element. Scrolling matters only where it may have loaded that element.
  const name = nameOfElement(later.find((each) => each.recorded?.target && each.action !== 'scroll'))
  const isNew = name !== undefined && task.steps.find((each) => each.output.includes(name)) === step
  return isNew || argumentOf(step, 'direction') === 'bottom'
}

/** The steps that a replay needs: none that failed, only looked, changed nothing or were undone. */
export function usefulSteps(task: Task, isReadAfter: (step: Step) => boolean): Step[] {
  const done = task.steps.filter(({ state, recorded }) => state === 'ok' && recorded)
  const kept: Step[] = []
  let readUpTo = 0
  /** The last kept step, unless something has been read since it. */
  const undoable = (): Step | undefined => (kept.length > readUpTo ? kept.at(-1) : undefined)
  for (const [index, step] of done.entries()) {
    if (didSomething(step, done.slice(index + 1), task)) {
      const last = undoable()
      const isHarmless = last && !wasApproved(last.output) && !wasHandedBack(last.output)
      const wasWrongTurn = isHarmless && (opensAddress(last) || followsLink(last, task))
      const isRetyped =
        isHarmless &&
        step.action === 'fill' &&
        last.action === 'fill' &&
        last.recorded!.target === step.recorded!.target
      if (argumentOf(step, 'url') === 'back' && wasWrongTurn && showsNewPage(last.output) && kept.length > 1) kept.pop()
      else {
        if (isRetyped || (opensAddress(step) && isHarmless && opensAddress(last))) kept.pop()
        kept.push(step)
      }
    }
    if (isReadAfter(step)) readUpTo = kept.length
  }
  return kept
}
