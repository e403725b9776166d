import { standInFor } from '../dom/controls/stand-ins.ts'
import { clip, squash } from '../../shared/text/strings.ts'
import type { FormSetting, NoticeSetting, Setting } from '../../shared/page/candidates.ts'
import { textOf, type KnownRows } from '../dom/rows.ts'
import { FIELDS } from './surroundings.ts'
import { ancestry, closest, contains, focusedElement, parentOf } from '../dom/tree.ts'

const CLUES = /^(id|class|name|rel|title|alt|autocomplete|action|role|aria-(label|roledescription)|data-.*)$/
const PRESSABLE = 'a,button,[role=button],input[type=submit],input[type=button]'
const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]'
const DIALOG_CLASS = /(^|[\s_-])(modal|dialog|popup|lightbox)(\s|$)/i
const NOTICE_CLASS = /alert|toast|banner|notif|notice|snackbar|message|callout|flash|cookie|consent|gdpr/i
const CURRENT = '[aria-current]:not([aria-current=false]),[class*=active],[class*=current],[class*=selected]'
const MOST_PAGE_LINKS = 120
const LONGEST_PAGER = 250
const LONGEST_NOTICE = 3000
const LONGEST_PROSE = 700
const SHORTEST_PROSE = 25

let lastEdited: WeakRef<Element> | undefined
addEventListener('input', (event) => (lastEdited = new WeakRef(event.composedPath()[0] as Element)), true)

function cluesOf(element: Element): string {
  const attributes = [...element.attributes].filter(({ name }) => CLUES.test(name))
  return attributes.map(({ name, value }) => `${name.startsWith('data-') ? name : ''} ${value.slice(0, 200)}`).join(' ')
}

function backgroundOf(element: Element | null): number[] | undefined {
  const { backgroundColor, backgroundImage } = element ? getComputedStyle(element) : ({} as CSSStyleDeclaration)
  const css = backgroundImage?.includes('gradient') ? backgroundImage : backgroundColor
  const channels = /rgba?\(([^)]+)\)/
    .exec(css ?? '')?.[1]!
    .split(',')
    .map(Number)
  return channels && (channels[3] ?? 1) > 0.5 ? channels.slice(0, 3) : undefined
}

function contrastOf(element: Element): number {
  const own = backgroundOf(element)
  if (!own) return 0
  const holder = closest(parentOf(element), (each) => backgroundOf(each) !== undefined)
  const behind = backgroundOf(holder ?? null) ?? [255, 255, 255]
  const difference = Math.max(...own.map((channel, index) => Math.abs(channel - behind[index]!))) / 255
  const saturation = (Math.max(...own) - Math.min(...own)) / 255
  return Math.min(1, difference * (0.8 + saturation))
}

function isPageNumber({ firstElementChild, textContent }: Element): boolean {
  return !firstElementChild && /^\d{1,5}$/.test(textContent.trim())
}

/** If a block is a row of page numbers, the current one, or 0 if none is marked. */
function pageNumberIn(block: Element): number | undefined {
  if (block.childElementCount > MOST_PAGE_LINKS) return undefined
  const text = block.textContent
  const isSmall = text.length < LONGEST_NOTICE && text.replace(/[\d\s]+/g, ' ').length <= LONGEST_PAGER
  // A pager that has no element of its own shares a large parent with its list.
  const numbers = [...(isSmall ? block.querySelectorAll('*') : block.children)].filter(isPageNumber)
  if (numbers.length < 2 || !numbers.some((each) => each.closest(PRESSABLE))) return undefined
  const marked = numbers.find((each) => each.closest(CURRENT) !== block && block.contains(each.closest(CURRENT)))
  if (!marked && !isSmall) return undefined
  return Number((marked ?? numbers.find((each) => !each.closest(PRESSABLE)))?.textContent ?? 0)
}

export function remembering<Value>(work: (element: Element) => Value): (element: Element) => Value {
  const known = new Map<Element, Value>()
  return (element) => {
    if (!known.has(element)) known.set(element, work(element))
    return known.get(element)!
  }
}

/** Gives each control's setting. It is valid until the page next runs. */
export function settingReader(modal: Element[], known: KnownRows): (element: Element) => Setting {
  let nextNumber = 0
  const focused = focusedElement()
  const active = focused?.matches(FIELDS) ? focused : (lastEdited?.deref() ?? null)
  const relations = [...document.querySelectorAll<HTMLLinkElement>('link[rel~=next],link[rel~=prev]')]
  const [clues, pageNumberAt] = [remembering(cluesOf), remembering(pageNumberIn)]
  const fieldsIn = remembering((block) =>
    [...block.querySelectorAll(FIELDS)].filter((field) => (standInFor(field) ?? field).checkVisibility()),
  )

  const formAt = remembering((block): Omit<FormSetting, 'followsFields' | 'distance'> => {
    const fields = fieldsIn(block)
    return {
      number: nextNumber++,
      fields: fields.length,
      passwords: fields.filter((field) => field.matches('[type=password]')).length,
      isElement: block instanceof HTMLFormElement,
      isActive: contains(block, active),
      clues: clues(block),
    }
  })

  function formOf(element: Element): FormSetting | undefined {
    const holdsForm = (each: Element): boolean =>
      fieldsIn(each).some((field) => field !== element) || (element.matches(FIELDS) && !!each.querySelector('button'))
    const near = ancestry(parentOf(element)).slice(0, 5)
    const block =
      (element as HTMLInputElement).form ??
      closest(element, ({ localName }) => localName === 'form') ??
      (element.matches('nav *') ? undefined : near.find(holdsForm))
    if (!block) return undefined
    const first = fieldsIn(block)[0]
    const followsFields = Boolean(first && first.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING)
    return { ...formAt(block), followsFields, distance: block.matches('form') ? 0 : near.indexOf(block) }
  }

  const noticeAt = remembering((block): NoticeSetting | undefined => {
    const parent = parentOf(block)
    if (!parent || block === document.body) return undefined
    const outer = noticeAt(parent)
    const attributes = `${block.id} ${block.getAttribute('class')} ${block.role}`
    const isDialog = modal.includes(block) || block.matches(DIALOGS) || DIALOG_CLASS.test(attributes)
    if (outer && (outer.isDialog || !isDialog) && !block.matches(DIALOGS)) return outer
    const floats = (): boolean =>
      getComputedStyle(block).position === 'fixed' && !block.matches('nav,header,aside,:has(nav,main)')
    const isNotice = (NOTICE_CLASS.test(attributes) && !block.matches('main,header,[role=banner]')) || floats()
    if (!isDialog && !(isNotice && textOf(block, known).length < LONGEST_NOTICE)) return outer
    const shown = squash((block as HTMLElement).innerText) || textOf(block, known)
    const buttons = [...block.querySelectorAll(PRESSABLE)].filter((each) => each.checkVisibility()).length
    return { number: nextNumber++, isDialog, clues: `${clues(block)} ${clip(shown, LONGEST_PROSE)}`, buttons }
  })

  const proseAt = remembering((block): string => {
    const [text, parent] = [textOf(block, known), parentOf(block)]
    if (text.length > LONGEST_NOTICE || block === document.body || !parent) return ''
    const labels = [...block.querySelectorAll(PRESSABLE)].map((each) => textOf(each, known))
    const rest = labels.reduce((left, label) => left.replace(label, ''), text)
    return squash(rest).length >= SHORTEST_PROSE ? clip(rest, LONGEST_PROSE) : proseAt(parent)
  })

  return (element) => {
    const { top, width, height } = (standInFor(element) ?? element).getBoundingClientRect()
    const parent = parentOf(element) ?? element
    const inner = [...element.querySelectorAll('i,span,svg,img,use')].slice(0, 4)
    const link = element as HTMLAnchorElement
    const relation = link.matches('a[rel~=next],a[rel~=prev]') ? link : relations.find(({ href }) => href === link.href)
    return {
      clues: [element, ...inner].map(cluesOf).join(' '),
      outerClues: ancestry(parent).slice(0, 4).map(clues).join(' | '),
      prose: proseAt(parent),
      form: formOf(element),
      notice: noticeAt(parent),
      pageNumber: ancestry(parent)
        .slice(0, 3)
        .map(pageNumberAt)
        .find((number) => number !== undefined),
      relation: relation && (relation.relList.contains('next') ? 'next' : 'prev'),
      contrast: contrastOf(element),
      top: top + scrollY,
      width,
      height,
    }
  }
}
