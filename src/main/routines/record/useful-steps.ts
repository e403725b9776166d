import { isDeepStrictEqual } from 'node:util'
import { controlsIn, has } from '../../../shared/results/result.ts'
import { isMove } from '../language/instruction.ts'
import { startsDownload, type SeenStep } from './seen-steps.ts'

const LOOKING = ['snapshot', 'find', 'read', 'get-ref', 'find-best']

function opensAddress(step: SeenStep): boolean {
  return step.action === 'navigate' && !isMove(step.args.url) && !step.args.download && !startsDownload(step)
}

function followsLink({ action, target }: SeenStep, steps: SeenStep[]): boolean {
  if (action !== 'click' || !target?.name) return false
  return steps.some(({ items }) => controlsIn(items).some(({ role, name }) => role === 'link' && name === target.name))
}

function changedNothing({ items }: SeenStep): boolean {
  // A form's step holds a result for each of its fields, and its `form` item keeps it from passing here.
  if (items.some(({ kind }) => !['finding', 'remark', 'acted', 'unchanged'].includes(kind))) return false
  const last = items.at(-1)
  if (last?.kind === 'unchanged') return last.code === 'nothing'
  return last?.kind === 'acted' && last.verb === 'scrolled' && last.pixels === 0 && !last.byWheel
}

function didSomething(step: SeenStep, steps: SeenStep[]): boolean {
  const { action, args, items } = step
  if (LOOKING.includes(action) || changedNothing(step)) return false
  if (action === 'extract') return startsDownload(step)
  if (action === 'screenshot') return has(items, 'download')
  if (action === 'tabs') return Object.keys(args).length > 0
  // The first item only says that the wait is over.
  if (action === 'wait') return items.slice(1).some(({ kind }) => kind !== 'unchanged')
  if (action !== 'scroll') return true
  // A step scrolls to its own element. Scrolling matters only where it may have loaded that element.
  const next = steps.slice(step.number).find((each) => each.isDone && each.target && each.action !== 'scroll')?.target
  const name = next?.name ?? next?.row ?? next?.under
  return args.direction === 'bottom' || (name !== undefined && steps.find(({ words }) => words.includes(name)) === step)
}

/** The steps that a replay needs: none that failed, only looked, changed nothing or were undone. */
export function usefulSteps(steps: SeenStep[], readAfter: number[] = []): SeenStep[] {
  const kept: SeenStep[] = []
  let readUpTo = 0
  for (const step of steps.filter(({ isDone }) => isDone)) {
    if (didSomething(step, steps)) {
      // A step cannot be dropped once something has been read since it, or if the user had a part in it.
      const last = kept.slice(readUpTo).at(-1)
      const mayDrop = last && !last.wasApproved && !has(last.items, 'handed_back')
      const wasWrongTurn = mayDrop && last.isNewPage && (opensAddress(last) || followsLink(last, steps))
      const isRetyped =
        mayDrop && step.action === 'fill' && last.action === 'fill' && isDeepStrictEqual(last.target, step.target)
      if (step.args.url === 'back' && wasWrongTurn && kept.length > 1) kept.pop()
      else {
        if (isRetyped || (mayDrop && opensAddress(step) && opensAddress(last))) kept.pop()
        kept.push(step)
      }
    }
    if (readAfter.includes(step.number)) readUpTo = kept.length
  }
  return kept
}
