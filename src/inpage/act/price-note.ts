import { clip, squash } from '../../shared/text/strings.ts'

const MOST_TEXTS = { before: 40, after: 8 }
const MOST_CHARACTERS = { before: 400, after: 120 }
const LONGEST_LINE = 300
const SECTIONS = 'dialog,[role=dialog],form,tr,li,article,section,aside,nav,header,footer,main,body'
const LINES = 'p,div,li,tr,dl,label,h1,h2,h3,h4,section,form,dialog,main,body'
const CONTROLS = 'button,a,select,textarea,script,style,[contenteditable]'
const MONEY_OR_CARD =
  /\p{Sc}|\b(?:USD|EUR|GBP|CHF|SEK|PLN|kr)\b|zł|руб|\d ?[円元원]|(?:[•*·x]{2} ?|ending (?:in )?)\d{4}\b/u

/** The texts on one side of the control, nearest first. Styles are not read here, since most pages have no price. */
function textsBeside(control: Element, section: Element, side: 'before' | 'after'): Text[] {
  const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT)
  walker.currentNode = control
  const texts: Text[] = []
  for (let seen = 0, length = 0; seen < MOST_TEXTS[side] && length < MOST_CHARACTERS[side]; seen++) {
    const text = (side === 'before' ? walker.previousNode() : walker.nextNode()) as Text | null
    if (!text) break
    if (!text.data.trim() || text.parentElement?.closest(CONTROLS) !== null) continue
    texts.push(text)
    length += text.data.trim().length
  }
  return texts
}

/**
 * The lines near a control that show an amount or a stored card. Other lines are left out, because an approval lapses
 * when the facts change, and a clock or a chat nearby changes all the time.
 */
export function priceNoteOf(control: Element): string | undefined {
  const section = control.parentElement?.closest(SECTIONS) ?? control.parentElement
  if (!section) return undefined
  const texts = [...textsBeside(control, section, 'before').toReversed(), ...textsBeside(control, section, 'after')]
  if (!texts.some(({ data }) => MONEY_OR_CARD.test(data))) return undefined
  const shown = texts.filter(({ parentElement }) => parentElement!.checkVisibility())
  const lines = [...Map.groupBy(shown, ({ parentElement }) => parentElement!.closest(LINES)).values()]
  const said = lines.map((line) => clip(squash(line.map(({ data }) => data).join(' ')), LONGEST_LINE))
  return said.filter((line) => MONEY_OR_CARD.test(line)).join('\n') || undefined
}
