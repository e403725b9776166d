import { isCodeEditor } from '../act/code-editor.ts'
import { elementOf, identify } from '../dom/identity.ts'
import { closest, forEachElement } from '../dom/tree.ts'

/** The code editor that an element is, is part of, or is a mere wrapper of. */
export function editorIn(id: number): number | undefined {
  const element = elementOf(id)
  const around = closest(element, isCodeEditor)
  if (around) return identify(around)
  const inside: Element[] = []
  forEachElement(element, (each) => {
    if (isCodeEditor(each)) inside.push(each)
  })
  const whole = inside[0]?.closest('.cm-editor') ?? inside[0]
  return inside.length === 1 && whole!.textContent.trim() === element.textContent.trim()
    ? identify(inside[0]!)
    : undefined
}
