import type { ButtonBeside, FormFacts } from '../../shared/page/form-facts.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import { hasUnsolvedCaptcha, isCaptcha } from '../dom/controls/captcha.ts'
import { hrefOf, rowText } from '../read/elements/describe.ts'
import { elementOf, unchangedElement } from '../dom/identity.ts'
import { accessibleName, hintFor } from '../dom/controls/names.ts'
import { controlRole, isTextField } from '../dom/controls/roles.ts'
import { rowOf } from '../dom/rows.ts'
import { secretKind } from '../dom/controls/secrets.ts'
import { checkedState, shownValue } from '../dom/controls/states.ts'
import { ancestry, closest } from '../dom/tree.ts'
import type { ElementFacts } from '../types.ts'
import { priceNoteOf } from './price-note.ts'
import { followsList, isDeadLink, purposeOf } from './purpose.ts'

const LONGEST_CONTEXT = 600
// `innerText` lays out every descendant, which is too slow for a form that wraps a whole page.
const MOST_LAID_OUT = 20_000
const LONGEST_LABEL = 200
const MOST_TEXT_ON_A_WALL = 800
const FARTHEST_BUTTON_BELOW = 80
const MOST_WRAPPERS = 5
const MOST_BUTTONS_BESIDE = 20
const BUTTONS = 'button,input[type=submit],input[type=image],[role=button]'
const PARTS_OF_A_PAGE = 'body,main,nav,aside,article,dialog,[role=dialog],tr'
const SEARCH_FIELD = '[type=search],[role=searchbox],[name=q],[name=query],[name*=search i]'

const follows = (later: Node, earlier: Node): boolean =>
  Boolean(earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING)

function shortText(element: Element | null | undefined, longest = LONGEST_CONTEXT): string {
  if (!(element instanceof HTMLElement) || element.textContent.length > MOST_LAID_OUT) return ''
  return clip(squash(element.innerText), longest)
}

function namesOf(element: Element): { labels: string[]; isNameless: boolean } {
  const name = clip(accessibleName(element), LONGEST_LABEL)
  const isField = isTextField(element) || element.localName === 'select'
  const text = isField ? '' : shortText(element, LONGEST_LABEL)
  const value = element.matches('input[type=submit],input[type=button]') ? element.getAttribute('value') : ''
  const isNameless = !/\p{L}/u.test(name + text)
  const labels = [...new Set([name, text, squash(value), isNameless ? hintFor(element) : ''])].filter(Boolean)
  return { labels, isNameless }
}

/** A list's form often holds a search box, its rows and their bulk actions, and only the button by the box searches. */
function searches(form: HTMLFormElement, typed: Element[], submitter: Element | undefined): boolean {
  if (form.closest('search,[role=search]')) return true
  const box = typed.find((field) => field.matches(SEARCH_FIELD))
  if (!box) return false
  if (!form.querySelector(':is(tr,li) [type=checkbox]')) return typed.length === 1
  return !submitter || (submitter.parentElement !== form && submitter.parentElement!.contains(box))
}

function formFacts(form: HTMLFormElement, submitter: Element | undefined): FormFacts {
  // A field named "method" or "elements" shadows the form's own property.
  const method = submitter?.getAttribute('formmethod') ?? form.getAttribute('method')
  const fields = [...form.querySelectorAll('input,select,textarea')].filter((field) => field.checkVisibility())
  const typed = fields.filter(isTextField)
  const values = fields.flatMap((field) => {
    const secret = secretKind(field) && (field as HTMLInputElement).value && '(hidden)'
    const value = secret || (checkedState(field) ? 'yes' : shownValue(field, 1000))
    return value ? [{ label: clip(accessibleName(field) || hintFor(field), 60), value }] : []
  })
  return {
    posts: method?.toLowerCase() === 'post',
    isSearch: searches(form, typed, submitter),
    isInvalid:
      !form.hasAttribute('novalidate') && !submitter?.hasAttribute('formnovalidate') && form.matches(':invalid'),
    hasCard: fields.some((field) => secretKind(field) === 'card'),
    passwordFields: fields.filter((field) => secretKind(field) === 'password').length,
    hasUnsolvedCaptcha: hasUnsolvedCaptcha(form),
    values,
  }
}

function isDialog(element: Element): boolean {
  if (element.matches('dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal')) return true
  const isSmallLayer = getComputedStyle(element).position === 'fixed' && element.textContent.length < LONGEST_CONTEXT
  return isSmallLayer && !element.matches('nav,header,aside,footer') && !element.querySelector('nav')
}

/** What a dialog says, less its buttons: "Delete" beside "Keep" does not make keeping a deletion. */
function statementOf(dialog: Element): string {
  if (!(dialog instanceof HTMLElement) || dialog.textContent.length > MOST_LAID_OUT) return ''
  const buttons = [...dialog.querySelectorAll<HTMLElement>(BUTTONS)].map(({ innerText }) => squash(innerText))
  const isButtons = (line: string): boolean => !buttons.reduce((rest, label) => rest.replace(label, ''), line).trim()
  const lines = dialog.innerText.split('\n').map(squash)
  return clip(lines.filter((line) => !isButtons(line)).join('\n'), LONGEST_CONTEXT)
}

/** The button that Enter in a form's field presses. */
function defaultButtonOf(form: HTMLFormElement): Element | undefined {
  const buttons = [...(form.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>(BUTTONS)]
  return buttons.find((button) => button.form === form && (button.type === 'submit' || button.type === 'image'))
}

/** Whether any words but those of buttons and fields are shown between the two. */
function hasWordsBetween(holder: Element, field: Element, button: Element): boolean {
  const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT)
  texts.currentNode = field
  for (let text; (text = texts.nextNode()) && follows(button, text);) {
    const parent = text.parentElement!
    const isShown = /[\p{L}\p{N}]/u.test(text.textContent!) && parent.checkVisibility()
    if (isShown && !field.contains(text) && !parent.closest(`${BUTTONS},label,select`)) return true
  }
  return false
}

/** The buttons that Enter might stand for in a field that has no form. A record's button belongs to its record. */
function buttonsBeside(field: Element): ButtonBeside[] {
  if (field.matches('[type=search],[role=searchbox]')) return []
  const reach = field.getBoundingClientRect().bottom + FARTHEST_BUTTON_BELOW
  const isBeside = (button: Element): boolean =>
    follows(button, field) &&
    button.getBoundingClientRect().top < reach &&
    button.checkVisibility({ visibilityProperty: true }) &&
    (rowOf(button)?.contains(field) ?? true)
  // Send may stand outside the wrapper that holds the field's own icons, but not outside its part of the page.
  const wrappers = ancestry(field)
    .slice(0, MOST_WRAPPERS)
    .filter((each) => each.contains(field))
  const holder = wrappers.find((each) => each.matches(PARTS_OF_A_PAGE)) ?? wrappers.at(-1)!
  const buttons = [...holder.querySelectorAll(BUTTONS)].filter(isBeside).slice(0, MOST_BUTTONS_BESIDE)
  return buttons.map((button) => ({ labels: namesOf(button).labels, isApart: hasWordsBetween(holder, field, button) }))
}

/** What activating the element would do. With `enter`, what the Enter key would do there. */
export function factsOf(
  id: number,
  enter: boolean,
): ElementFacts & { onSignInWall: boolean; inRow: boolean; beside?: ButtonBeside[] } {
  const element = unchangedElement(id)
  // A click on something inside a control, or on a label, is a click on the control.
  const holder = closest(element, (each) => controlRole(each) !== undefined || each instanceof HTMLLabelElement)
  const control = (holder instanceof HTMLLabelElement ? holder.control : holder) ?? element
  const editable = isTextField(control)
  const entersField =
    enter && (editable || control instanceof HTMLInputElement) && !control.matches(`${BUTTONS},[type=button]`)
  const ownForm = (control as HTMLInputElement).form
  const trigger = entersField ? (ownForm ? defaultButtonOf(ownForm) : undefined) : control

  const { form, type } = (trigger ?? control) as HTMLInputElement
  const submits = entersField || type === 'submit' || type === 'image'
  const dialog = closest(control, isDialog)
  const isPage = control === document.body || control === document.documentElement
  const row = rowText(control)
  const own = trigger && !isPage ? namesOf(trigger) : undefined
  const names = entersField && !own?.labels.length ? namesOf(control) : own
  const isList = control.localName === 'select'
  return {
    role: controlRole(trigger ?? control) ?? 'clickable',
    labels: names?.labels ?? [],
    isNameless: names?.isNameless,
    purpose: isPage ? undefined : purposeOf(control, controlRole(control)),
    isDeadLink: isDeadLink(control),
    isMultiline: control.localName === 'textarea',
    awaitsButton: isList && (ownForm ? defaultButtonOf(ownForm) !== undefined : buttonsBeside(control).length > 0),
    editsForm: !submits && control.closest('form') !== null,
    followsList: followsList(control),
    priceNote: isPage || (editable && !enter) ? undefined : priceNoteOf(trigger ?? control),
    beside: entersField && !ownForm ? buttonsBeside(control) : undefined,
    url: location.href,
    href: hrefOf(control),
    editable,
    secret: secretKind(control),
    onSignInWall: control.matches('[type=password]') && isSignInWall(),
    inCaptcha: isInCaptcha(id),
    context: clip(row ?? shortText(control.closest('form') ?? control.parentElement), LONGEST_CONTEXT),
    inRow: Boolean(row) && control.closest('tr,li,article,[role=row],[role=listitem]') !== null,
    dialog: dialog && (statementOf(dialog) || undefined),
    heading: squash(`${document.title} · ${shortText(document.querySelector('h1'), LONGEST_LABEL)}`),
    form: submits && form instanceof HTMLFormElement ? formFacts(form, trigger) : undefined,
  }
}

export function isInCaptcha(id: number): boolean {
  const element = elementOf(id)
  // A page may give its whole form the class, and its other fields are not the challenge.
  return closest(element, (each) => isCaptcha(each) && !each.matches('form,main')) !== undefined
}

/** The page asks for one password and has little else to read, unlike one with a sign-in box in a corner. */
function isSignInWall(): boolean {
  const fields = [...document.querySelectorAll('input[type=password]')].filter((field) => field.checkVisibility())
  if (fields.length !== 1 || fields[0]!.closest('header,nav,aside,footer')) return false
  const lengthOf = (element: HTMLElement): number => squash(element.innerText).length
  const around = [...document.querySelectorAll<HTMLElement>(':is(header,nav,footer):not(:is(header,nav,footer) *)')]
  return around.reduce((rest, each) => rest - lengthOf(each), lengthOf(document.body)) < MOST_TEXT_ON_A_WALL
}
