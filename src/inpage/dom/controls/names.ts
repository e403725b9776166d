import { clip, squash } from '../../../shared/text/strings.ts'
import { isCodeEditor } from '../../act/code-editor.ts'
import { hasManyLabels, labelsOf } from './labels.ts'
import { isTextField } from './roles.ts'
import { withoutSecrets } from './secrets.ts'

const lastNames = new WeakMap<Element, { name: string; text: string | null }>()
// Icon fonts draw private-use characters, which mean nothing as text.
const ICON_GLYPHS = /[\ue000-\uf8ff]/g
const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|ti|ri|ph|icon|glyphicon|octicon|lucide|ion|ag-icon|ui-icon)-([a-z][\w-]*)/g
const ICON_STYLE = /^(solid|regular|light|fw|sm|lg|xs|xl|\dx|button|btn|only|space)$/

/** A label's text, less its own field and whatever is hidden. */
function textAround(field: Element, node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : ''
  const isLeftOut =
    node === field || (node.localName !== 'label' && (node.ariaHidden === 'true' || !node.checkVisibility()))
  return isLeftOut ? '' : [...node.childNodes].map((child) => textAround(field, child)).join('')
}

/** The tree searches the whole document for each field's labels, which is quadratic on a page of very many. */
function isSlowToName(element: Element): boolean {
  return hasManyLabels() && labelsOf(element).length > 0 && !element.hasAttribute('aria-labelledby')
}

/** Stands in where the tree has no node: the element is inert, `aria-hidden` or hidden behind its label. */
function nameOutsideTree(element: Element): string {
  if (element.ariaLabel) return element.ariaLabel
  const label = labelsOf(element)[0]
  if (label) return textAround(element, label)
  if (element instanceof HTMLInputElement) return ['button', 'submit'].includes(element.type) ? element.value : ''
  return ''
}

export function accessibleName(element: Element): string {
  // A file input's name may end with what it holds, which is its value.
  const isFile = element instanceof HTMLInputElement && element.type === 'file'
  const computed =
    isFile || isSlowToName(element) ? nameOutsideTree(element) || element.getAttribute('title') : element.computedName
  const text = element.textContent
  if (computed) {
    const mayHoldField = element.firstElementChild || element.localName !== 'a'
    let name = squash((mayHoldField ? withoutSecrets(computed, element) : computed).replace(ICON_GLYPHS, ''))
    // A colon that CSS draws after a label is no part of it.
    if (name.endsWith(' :') && labelsOf(element)[0]?.textContent.includes(':') === false) name = name.slice(0, -2)
    lastNames.set(element, { name, text })
    return name
  }
  // Opening a modal takes the page behind it out of the tree, which must not rename its controls.
  const last = lastNames.get(element)
  return last && last.text === text ? last.name : squash(nameOutsideTree(element))
}

function iconName(element: Element): string | undefined {
  for (const each of [element, ...element.querySelectorAll('*')].slice(0, 8)) {
    const title = each.getAttribute('title') ?? (each.localName === 'title' ? each.textContent : null)
    if (title) return title
    const icons = [...(each.getAttribute('class') ?? '').matchAll(ICON_CLASS)].map((match) => match[1]!)
    const icon = icons.findLast((name) => !ICON_STYLE.test(name)) ?? each.getAttribute('data-icon')
    if (icon) return icon
    const drawing = each.localName === 'svg' && each.classList[0]?.replace(/^.*?(icon|image)[-_]+/, '')
    if (drawing && drawing !== each.classList[0]) return drawing
    const source = each.localName === 'use' ? each.getAttribute('href') : each.getAttribute('src')
    const file = source && !source.startsWith('data:') && /([\w-]+)(\.\w+)?(\?.*)?$/.exec(source)?.[1]
    if (file) return file
  }
  return undefined
}

function isBeforeText({ nextSibling, nextElementSibling }: Element): boolean {
  return Boolean(nextSibling?.textContent?.trim() || nextElementSibling?.textContent.trim())
}

/** A guess at the purpose of a control that has no name. */
export function hintFor(element: Element): string {
  const attribute = (...names: string[]): string | null | undefined =>
    names.map((name) => element.getAttribute(name)).find(Boolean)
  // The text after a checkbox says more than its field name does.
  if (element.matches('[type=checkbox],[type=radio]') && isBeforeText(element)) return ''
  if (isCodeEditor(element)) return 'code editor'
  const isField = isTextField(element) || element.matches('select,input')
  const hint = isField
    ? attribute('placeholder', 'data-placeholder', 'title', 'name', 'id')
    : (iconName(element) ??
        attribute('data-testid', 'name', 'id') ??
        element.getAttribute('href')?.replace(/^(#|javascript:.*)$/, '')) ||
      element.classList[element.classList.length - 1]
  return clip(squash(hint), 40)
}
