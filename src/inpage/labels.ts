import { onMutations } from './mutations.ts'
import { Tracked } from './tracked.ts'

const labels = new Tracked('label')
let byControl: Map<Element | null, Element[]> | undefined
onMutations(() => (byControl = undefined))

/** An element's own `labels` searches the whole document, which is quadratic on a page of many controls. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!('labels' in element)) return []
  if (element.getRootNode() !== document) return [...((element as HTMLInputElement).labels ?? [])]
  byControl ??= Map.groupBy(labels.all, (label) => (label as HTMLLabelElement).control)
  return (byControl.get(element) ?? []) as HTMLLabelElement[]
}
