import { labelsOf } from './labels.ts'

/** The label that a person clicks in place of a checkbox, radio or file input that is hidden for styling. */
export function standInFor(element: Element): HTMLLabelElement | undefined {
  if (!(element instanceof HTMLInputElement) || !['checkbox', 'radio', 'file'].includes(element.type)) return undefined
  const box = element.getBoundingClientRect()
  const isDrawn =
    box.width > 2 &&
    box.height > 2 &&
    box.right + scrollX > 0 &&
    element.checkVisibility({ visibilityProperty: true }) &&
    getComputedStyle(element).clip === 'auto'
  return isDrawn ? undefined : labelsOf(element).find((label) => label.checkVisibility())
}
