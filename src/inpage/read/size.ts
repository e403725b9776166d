import { isControl, textIn } from '../../shared/results/lines.ts'
import { isPerceptible, spills } from '../dom/layout/geometry.ts'
import { CONTROL_SELECTOR } from '../dom/controls/roles.ts'
import type { Line } from '../types.ts'

/** `@`, a number and two quotes. */
const TOKENS_OF_A_LINK = 4
/** Two brackets and a word. */
const TOKENS_OF_A_NOTE = 3
/** Past this, a text surely has more tokens than it was allowed. */
export const MOST_CHARACTERS_PER_TOKEN = 5

// No token spans two of these. A mark just before a word may be a part of it.
const PIECES = /\p{L}+|\d{1,3}|[^\s\p{L}\d]+(?!\p{L})/gu
/** Their own text nodes are not drawn, or not always. */
const TEXTLESS_TAGS = new Set(['details', 'select', 'textarea', 'iframe', 'video', 'audio', 'canvas', 'object', 'svg'])

/** A page has no tokenizer, and this errs low. */
function leastTokensIn(text: string): number {
  return text.match(PIECES)?.length ?? 0
}

export function leastTokensOf(lines: Line[]): number {
  let tokens = 0
  let text = ''
  for (const { parts } of lines) {
    for (const part of parts) {
      if (part === null) tokens++
      else if (!isControl(part)) text += ` ${textIn(part)}`
      else {
        const { role, name, hint = '', shows = '', value = '', states, looks } = part
        const notes = [role !== 'link', hint, shows, value, states ?? looks].filter(Boolean).length
        tokens += TOKENS_OF_A_LINK + notes * TOKENS_OF_A_NOTE
        text += ` ${name} ${hint} ${shows} ${value}`
      }
    }
  }
  return tokens + leastTokensIn(text) + lines.length / 2
}

/** Whether an element may be hidden, or hide some of what it holds. */
function mayHide(element: Element, style: CSSStyleDeclaration): boolean {
  // A styled checkbox is often a transparent one, laid over its drawing.
  if (element instanceof HTMLInputElement) return !element.checkVisibility({ visibilityProperty: true })
  if (!isPerceptible(element)) return true
  const { position, overflow } = style
  if (position === 'absolute' || position === 'fixed') return true
  if (!/hidden|clip/.test(overflow)) return false
  return spills(element)
}

/** Counts no further than `enough`. What may be hidden does not count. */
function leastTokensUnder(element: Element, enough: number): number {
  const style = getComputedStyle(element)
  if (mayHide(element, style)) return 0
  const tag = element.localName
  let tokens = element.matches(CONTROL_SELECTOR) ? TOKENS_OF_A_LINK + (tag === 'a' ? 0 : TOKENS_OF_A_NOTE) : 0
  if (element instanceof HTMLInputElement) tokens += leastTokensIn(element.placeholder)
  let words = 0
  for (let node = element.firstChild; node && tokens + words < enough; node = node.nextSibling) {
    if (node instanceof Element) tokens += leastTokensUnder(node, enough - tokens - words)
    else if (node instanceof Text && !TEXTLESS_TAGS.has(tag))
      words += leastTokensIn(node.data.slice(0, enough * MOST_CHARACTERS_PER_TOKEN * 2))
  }
  const endsLineOrCell = words > 0 && style.display !== 'inline'
  return tokens + words + Number(endsLineOrCell)
}

/** Whether subtrees that were not read surely show this many tokens. */
export function showsAtLeast(roots: Element[], tokens: number): boolean {
  let left = tokens
  return left <= 0 || roots.some((root) => (left -= leastTokensUnder(root, left)) <= 0)
}
