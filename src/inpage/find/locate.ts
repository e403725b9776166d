import { standInFor } from '../dom/controls/stand-ins.ts'
import { isSecretField } from '../../shared/secrets/names.ts'
import { secretKind, withoutSecrets } from '../dom/controls/secrets.ts'
import { clip } from '../../shared/text/strings.ts'
import type { Aim } from '../act/aim.ts'
import { centre, framePlacement, rectOf } from '../dom/layout/geometry.ts'
import { elementOf, identify, Refused, unchangedElement } from '../dom/identity.ts'
import { accessibleName } from '../dom/controls/names.ts'
import { controlRole, listensForClicks } from '../dom/controls/roles.ts'
import { KnownRows } from '../dom/rows.ts'
import { closest, elementAt, focusedElement, roots } from '../dom/tree.ts'
import { hrefOf } from '../read/elements/describe.ts'
import { visibleText } from '../read/reading.ts'
import type { Point } from '../types.ts'

const MOST_MATCHES = 2000
const MOST_ATTRIBUTES = 40
const LONGEST_ATTRIBUTE = 2000

function isShown(element: Element): boolean {
  const drawn = standInFor(element) ?? element
  return drawn.checkVisibility({ visibilityProperty: true }) || getComputedStyle(drawn).display === 'contents'
}

/** The visible matches of a selector, or the hidden ones if there are no others. */
export function query(selector: string): { ids: number[]; count: number } {
  let matches: Element[]
  try {
    matches = [...document.querySelectorAll(selector)]
  } catch {
    throw new Refused('invalid', 'is not a valid CSS selector.', 'Use a ref from a snapshot.')
  }
  if (!matches.some(isShown)) matches = roots().flatMap((root) => [...root.querySelectorAll(selector)])
  const shown = matches.filter(isShown)
  const chosen = shown.length > 0 ? shown : matches
  const known = new KnownRows()
  return { ids: chosen.slice(0, MOST_MATCHES).map((element) => identify(element, known)), count: chosen.length }
}

export function frames(): number[] {
  const all = roots().flatMap((root) => [...root.querySelectorAll('iframe,frame')])
  return all.filter(isShown).map((frame) => identify(frame))
}

export interface Hit {
  id: number
  isFrame: boolean
}

function hitOn(element: Element): Hit {
  return { id: identify(element), isFrame: element.matches('iframe,frame') }
}

/** What a click at a point would act on. For a frame, `inner` is the point in its coordinates. */
export function atPoint(point: Point): Hit & { inner: Point } {
  const hit = elementAt(point)
  if (!hit) throw new Refused('invalid', `is outside the page, which is ${innerWidth}×${innerHeight}.`)
  const receiver = closest(hit, (each) => controlRole(each) !== undefined || each instanceof HTMLLabelElement)
  const listener = closest(hit, listensForClicks)
  const element = receiver ?? (listener && listener.textContent.length < 200 ? listener : hit)
  const { x, y, scale } = framePlacement(hit)
  return {
    ...hitOn(hit.matches('iframe,frame') ? hit : element),
    inner: { x: (point.x - x) / scale, y: (point.y - y) / scale },
  }
}

export function focused(): Hit {
  return hitOn(focusedElement() ?? document.documentElement)
}

export function boxOf(id: number): Aim {
  const element = elementOf(id)
  const box = rectOf(standInFor(element) ?? element)
  return { point: centre(box), box }
}

export function cssPath(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot
  const byId = element.id && `#${CSS.escape(element.id)}`
  if (byId && root.querySelectorAll(byId).length === 1) return byId
  const parent = element.parentElement
  const twins = [...(element.parentNode?.children ?? [])].filter(({ localName }) => localName === element.localName)
  const step = CSS.escape(element.localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : '')
  return parent && element !== document.body ? `${cssPath(parent)} > ${step}` : step
}

/** The element's place in the page's structure, without the classes and ids that a redesign renames. */
function signature(element: Element): string {
  const steps: string[] = []
  closest(element, (each) => {
    const isWrapper = each !== element && !each.role && each.matches('div,span,slot,tbody,body,html')
    const type = each instanceof HTMLInputElement ? `[${each.type}]` : ''
    if (!isWrapper) steps.unshift((each.role ?? each.localName) + type)
    return false
  })
  return steps.join('>')
}

export interface Inspection {
  role: string
  name: string
  tag: string
  signature: string
  selector: string
  href?: string
  attributes: [string, string][]
}

/** A value that the page does not show, such as a hidden field's token, is no more shown here. */
function attributesOf(element: Element): [string, string][] {
  const hidesValue = secretKind(element) !== undefined || element.matches('input[type=hidden]')
  return [...element.attributes].slice(0, MOST_ATTRIBUTES).map(({ name, value }) => {
    const holdsValue = /value|content/.test(name)
    const isSecret = holdsValue
      ? hidesValue || isSecretField(element.getAttribute('name') ?? '', value)
      : isSecretField(name, value)
    return [name, isSecret && value ? '••••' : withoutSecrets(clip(value, LONGEST_ATTRIBUTE), element)]
  })
}

export function inspect(id: number): Inspection {
  const element = unchangedElement(id)
  return {
    role: controlRole(element) ?? element.computedRole ?? 'generic',
    name: clip(accessibleName(element) || visibleText(element), 140),
    tag: element.localName,
    signature: signature(element),
    selector: cssPath(element),
    href: hrefOf(element),
    attributes: attributesOf(element),
  }
}

export function isVisible(id: number): boolean {
  return isShown(elementOf(id))
}
