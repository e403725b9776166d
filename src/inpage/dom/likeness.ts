// What a new element must share with one that has gone, besides its role, name and row, to be the same control.
import { squash } from '../../shared/text/strings.ts'
import { isTextField } from './controls/roles.ts'
import { textOf, type KnownRows } from './rows.ts'
import { parentOf } from './tree.ts'

const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],legend'
const PASSED_OVER = `${HEADINGS},a,button,input,select,textarea,ul,ol,table,nav,svg,script,style,[role=alert],[role=status]`
const KEYS = /^(href|name|type|onclick|formaction|data-(.+-)?(id|key))$/
const MOST_STEPS_BACK = 300
const LONGEST_LEAD = 200
// Counts and prices change while the subject stays. A longer number may well be the subject's.
const AMOUNTS = /[\d,]+[.,]\d\d\b|(?<![#\d])\d\d?(?!\d)|s\b/g

/** What comes before a control: the nearest heading, and the nearest words after that. */
interface Lead {
  heading?: string
  words?: string
}

const knownLeads = new WeakMap<KnownRows, Map<Node, Lead>>()

/** The tag, and the attributes by which a page says what an element is for. */
export function keysOf(element: Element): string {
  let keys = element.localName
  for (const name of element.getAttributeNames()) {
    if (KEYS.test(name) || (name === 'value' && !isTextField(element))) keys += ` ${name}=${element.getAttribute(name)}`
  }
  return keys
}

function lastInside(start: Node): Node {
  let node = start
  while (node.lastChild && !(node as Element).matches(PASSED_OVER)) node = node.lastChild
  return node
}

function leadOf(control: Element, leads?: Map<Node, Lead>): Lead {
  let words: string | undefined
  let node: Node | null = control
  for (let steps = 0; node && steps < MOST_STEPS_BACK; steps++) {
    if (!node.previousSibling) {
      node = parentOf(node)
      continue
    }
    node = lastInside(node.previousSibling)
    if (node instanceof Text) words ||= node.data.trim().slice(0, LONGEST_LEAD)
    if (!(node instanceof Element)) continue
    if (node.matches(HEADINGS)) return { heading: squash(node.textContent.replace(/\(\d+\)/g, '')), words }
    const earlier = leads?.get(node)
    if (earlier) return { heading: earlier.heading, words: words || earlier.words }
  }
  return { words }
}

/** For a control in no row, what tells one record's "Delete" from the next's: the view, its heading and the words before. */
export function settingOf(control: Element, known?: KnownRows): string {
  // A link's address says where it leads, in any view.
  if (/^(?!#?$|javascript:)/.test(control.getAttribute('href') ?? '')) return ''
  if (known && !knownLeads.has(known)) knownLeads.set(known, new Map())
  const leads = known && knownLeads.get(known)
  const lead = leadOf(control, leads)
  leads?.set(control, lead)
  const view = [location.pathname, location.hash.split('?')[0], lead.heading]
  if (isTextField(control)) return view.join('|')
  const dialog = control.closest('dialog,[role=dialog],[role=alertdialog]')
  return [...view, dialog ? textOf(dialog, known) : lead.words?.replace(AMOUNTS, '')].join('|')
}
