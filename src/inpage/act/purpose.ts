// What a page's markup says that a control is for, whatever its label.
import type { Purpose } from '../../shared/page/form-facts.ts'
import { squash } from '../../shared/text/strings.ts'
import { isTextField } from '../dom/controls/roles.ts'
import { ancestry } from '../dom/tree.ts'
import { isCodeEditor } from './code-editor.ts'

const NEAREST_WRAPPERS = 6
const FEWEST_WORDS_IN_A_TITLE = 3
const MOST_PAGER_PARTS = 4
const LIST = 'table,ul,ol,article,[role=grid],[role=table],[role=list],[role=feed]'
const PAGE = 'html,body,main'
const TICKS = '[type=checkbox],[type=radio],[role=checkbox],[role=switch],[aria-pressed]'
const TOGGLED = ['modal', 'dropdown', 'collapse', 'offcanvas', 'popover']
const OPENER = [
  'summary,[aria-expanded],[aria-haspopup]:not([aria-haspopup=false]),[popovertarget],[command=show-modal],[data-modal]',
  ...TOGGLED.map((each) => `[data-toggle=${each}],[data-bs-toggle=${each}]`),
].join(',')
const SENDS_ITSELF = [
  ...['data-method', 'data-turbo-method'].map((name) => `[${name}]:not([${name}=get i])`),
  '[hx-post],[hx-put],[hx-patch],[hx-delete],[data-confirm],[data-turbo-confirm]',
].join(',')
const NAVIGATION = 'nav,[role=navigation],[role=tree]'
const HEADER = '[aria-sort],[role=columnheader],thead th,th[scope=col]'

const TAB = /(^|[\s_-])tab(\s|$)/i
const PAGER = /pagina|(^|[\s_-])pag(er|ing|es)([\s_-]|$)/i
const FILTERS = /(^|[\s_-])(filter|facet)s?([_-](bar|panel|menu|list|group|form|sidebar|options))?(\s|$)/i
const TERMINAL = /(^|\s)(xterm|terminal|repl)(\s|$)|code-?console/i
const CODE_CELL = /code[_-]?cell/i
const CHAT = /(^|[\s_-])(chat|composer)/i

/** The names that the page's author gave an element, which no visitor's text ends up in. */
function namesOf(element: Element): string {
  return `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`
}

function isInside(wrappers: Element[], pattern: RegExp): boolean {
  return wrappers.some(
    (each, depth) => pattern.test(namesOf(each)) || (depth > 0 && pattern.test(each.ariaLabel ?? '')),
  )
}

function purposeOfField(field: Element, wrappers: Element[]): Purpose | undefined {
  if (field.matches('[type=search],[role=searchbox],search *,[role=search] *')) return 'search'
  if (wrappers.some((each) => TERMINAL.test(namesOf(each)))) return 'terminal'
  // In a form, such an editor holds a comment or a file, which is sent and not run.
  const isEditor = wrappers.some((each) => isCodeEditor(each) || each.classList.contains('cm-editor'))
  if ((isEditor && !field.closest('form')) || isInside(wrappers, CODE_CELL)) return 'code'
  const followsLog = wrappers.some((each) => each.previousElementSibling?.matches('[role=log]'))
  const isNamedChat = wrappers.some((each) => CHAT.test(namesOf(each)))
  return field.matches('[enterkeyhint=send]') || followsLog || isNamedChat ? 'composer' : undefined
}

/** A header may also hold a button that does something to its column. */
function sorts(control: Element): boolean {
  const header = control.closest(HEADER)
  if (!header || control.matches(TICKS) || squash(header.textContent) !== squash(control.textContent)) return false
  return header.hasAttribute('aria-sort') || (control.localName !== 'button' && header.textContent.trim() !== '')
}

/** The click lands on a record itself or on its title, and not on an icon or a word that may be a command. */
function opensRow(element: Element): boolean {
  const row = element.closest('tr,[role=row],li,[role=listitem]')
  if (!row || row.closest('[role=menu],[role=listbox]')) return false
  const textOf = (each: Element): string => squash(each.textContent)
  if ([...row.children].filter((cell) => cell.textContent.trim()).length < 2) return false
  const text = textOf(element)
  const isCell = element === row || element.matches('td,[role=gridcell],[role=cell]')
  return /\p{L}/u.test(text) && (isCell || text.split(' ').length >= FEWEST_WORDS_IN_A_TITLE)
}

export function followsList(control: Element): boolean {
  const isList = (element: Element): boolean =>
    element.matches(LIST) || element.lastElementChild?.matches(LIST) === true
  return [control, control.parentElement, control.parentElement?.parentElement].some((start) => {
    let before = start?.previousElementSibling
    for (let passed = 0; before && passed < MOST_PAGER_PARTS; passed++, before = before.previousElementSibling)
      if (isList(before)) return true
    return false
  })
}

/** Such a link names no other page, no route and no part of this page, so only a script knows what it does. */
export function isDeadLink(element: Element): boolean {
  if (!(element instanceof HTMLAnchorElement)) return false
  const [page, fragment = ''] = element.href.split('#')
  if (page !== location.href.split('#')[0]) return false
  return !/[/=]/.test(fragment) && !(fragment && document.getElementById(fragment))
}

/** `role` is missing for an element that only a script makes a control. */
export function purposeOf(control: Element, role: string | undefined): Purpose | undefined {
  const wrappers = ancestry(control)
    .slice(0, NEAREST_WRAPPERS)
    .filter((each) => !each.matches(PAGE))
  const isField = isTextField(control)
  const stated = isField ? purposeOfField(control, wrappers) : undefined
  if (stated) return stated
  if (control.matches(SENDS_ITSELF)) return 'command'
  if (role === 'tab' || (!isField && !control.matches(TICKS) && TAB.test(control.getAttribute('class') ?? '')))
    return 'tab'
  if (!isField && sorts(control)) return 'sort'
  if (!isField && control.matches(OPENER)) return 'opener'
  if (control.matches('[rel~=next],[rel~=prev]') || isInside(wrappers.slice(0, 4), PAGER)) return 'pager'
  const isFilter = isInside(wrappers, FILTERS) || control.closest('search,[role=search]') !== null
  if (isFilter && !control.closest('tbody,[role=row]')) return 'filter'
  if (!isField && control.parentElement?.closest('[role=combobox]')) return 'option'
  if (control.matches('[aria-pressed]')) return 'toggle'
  if ((role === 'link' || role === 'treeitem') && control.closest(NAVIGATION)) return 'navigation'
  if (role) return undefined
  if (isInside(wrappers, CODE_CELL)) return 'code'
  return opensRow(control) ? 'row' : undefined
}
