import { isCodeEditor } from '../../act/code-editor.ts'
import { onMutations } from '../../watch/mutations.ts'
import { Tracked } from '../tracked.ts'

const MANY_LABELS = 300
const labels = new Tracked('label')
let byControl: Map<Element | null, Element[]> | undefined
onMutations(() => (byControl = undefined))

function index(): Map<Element | null, Element[]> {
  return (byControl ??= Map.groupBy(labels.all, (label) => (label as HTMLLabelElement).control))
}

/** An element's own `labels` searches the whole document, which is quadratic on a page of many controls. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!('labels' in element)) {
    // An editor takes the place of the text area before it, whose label stays.
    const original = element.previousElementSibling
    return original?.localName === 'textarea' && isCodeEditor(element) && !original.checkVisibility()
      ? labelsOf(original)
      : []
  }
  if (element.getRootNode() !== document) return [...((element as HTMLInputElement).labels ?? [])]
  return (index().get(element) ?? []) as HTMLLabelElement[]
}

export function hasManyLabels(): boolean {
  return index().size > MANY_LABELS
}
