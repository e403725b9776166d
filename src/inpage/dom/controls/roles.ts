import { isCodeEditor } from '../../act/code-editor.ts'

declare global {
  // Chromium's accessibility tree, which the ComputedAccessibilityInfo feature opens to scripts.
  interface Element {
    readonly computedRole: string | null
    readonly computedName: string | null
  }
}

const WIDGET_ROLES = new Set(
  `button link checkbox radio switch textbox searchbox combobox slider spinbutton option tab
   menuitem menuitemcheckbox menuitemradio treeitem`.split(/\s+/),
)
// The accessibility tree has no ARIA role for these inputs, or a misleading one.
const INPUT_TYPE_ROLES = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'file'])
const TEXT_ROLES = new Set(['textbox', 'searchbox', 'spinbutton'])

export const CONTROL_SELECTOR = `a[href],button,input,select,textarea,summary,[role=group]:has([role=spinbutton][contenteditable]),[contenteditable=""],[contenteditable=true],${[...WIDGET_ROLES].map((role) => `[role=${role}]`).join(',')}`

// An isolated world cannot see listeners; the main process finds their elements and hands them in.
const listening = new WeakSet<Element>()

export function addListening(element: Element): void {
  listening.add(element)
}

export function listensForClicks(element: Element): boolean {
  return listening.has(element)
}

/** A grid may take its headers' clicks for them, and show a pointer only while one is hovered over. */
export function sortsColumn(element: Element): boolean {
  return (
    element.hasAttribute('aria-sort') && element.hasAttribute('tabindex') && !element.querySelector(CONTROL_SELECTOR)
  )
}

export function isEditingHost(element: Element): boolean {
  return (element as HTMLElement).isContentEditable && !element.parentElement?.isContentEditable
}

export function isTextField(element: Element): boolean {
  if (element instanceof HTMLInputElement) {
    return !['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file'].includes(element.type)
  }
  return element instanceof HTMLTextAreaElement || (element as HTMLElement).isContentEditable || isCodeEditor(element)
}

export function isTextRole(role: string): boolean {
  return TEXT_ROLES.has(role)
}

/** A date or a time that is typed one segment after another, in place of a native input. */
export function isSegmentedField(element: Element): boolean {
  if (
    element.role !== 'group' ||
    element.querySelector('[role=group],input:not([aria-hidden=true],[type=hidden],[hidden])')
  )
    return false
  return element.querySelectorAll('[role=spinbutton][contenteditable]').length > 1
}

/** The role of a real control, or nothing for any other element. */
export function controlRole(
  element: Element,
  tag: string = element.localName,
  stated: string | null = element.getAttribute('role'),
): string | undefined {
  if (tag === 'select') return 'select'
  const type = tag === 'input' && element instanceof HTMLInputElement && element.type
  if (type && INPUT_TYPE_ROLES.has(type)) return type
  if (stated && WIDGET_ROLES.has(stated)) return stated
  if (stated === 'group' && isSegmentedField(element)) return 'date'
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : undefined
  if (tag === 'button' || tag === 'summary') return 'button'
  if (type) {
    if (type === 'checkbox' || type === 'radio') return type
    const computed = element.computedRole
    return computed && WIDGET_ROLES.has(computed) ? computed : 'textbox'
  }
  if (tag === 'textarea' || (element.hasAttribute('contenteditable') && isEditingHost(element))) return 'textbox'
  if ((tag === 'video' || tag === 'audio') && element.hasAttribute('controls')) return tag
  return tag === 'div' && isCodeEditor(element) ? 'textbox' : undefined
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || element.closest('[aria-disabled=true]') !== null
}
