import { clip } from '../../shared/text.ts'
import { ActionError } from './errors.ts'

export interface Keystroke {
  key: string
  code: string
  keyCode: number
  /** What it types, if anything. */
  text?: string
  /** The protocol's bits. */
  modifiers: number
}

export const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 }
const MODIFIER_NAMES: Record<string, keyof typeof MODIFIER_BITS> = {
  alt: 'Alt',
  option: 'Alt',
  control: 'Control',
  ctrl: 'Control',
  meta: 'Meta',
  cmd: 'Meta',
  command: 'Meta',
  shift: 'Shift',
}
const NAMED_KEYS: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
}
const ALIASES = new Map(
  Object.entries({
    esc: 'escape',
    return: 'enter',
    del: 'delete',
    ' ': 'space',
    up: 'arrowup',
    down: 'arrowdown',
    left: 'arrowleft',
    right: 'arrowright',
  }),
)

export function parseModifiers(text: string): number {
  return text
    .split(/[+,\s]+/)
    .filter(Boolean)
    .reduce((bits, name) => {
      const modifier = Object.hasOwn(MODIFIER_NAMES, name.toLowerCase()) && MODIFIER_NAMES[name.toLowerCase()]
      if (!modifier) throw new ActionError(`"${clip(name, 20)}" is not a modifier. Use Control, Shift, Alt or Meta.`)
      return bits | MODIFIER_BITS[modifier]
    }, 0)
}

export function keystrokeFor(character: string): Keystroke {
  const upper = character.toUpperCase()
  const code = /^[A-Z]$/.test(upper) ? `Key${upper}` : /^\d$/.test(upper) ? `Digit${upper}` : ''
  return { key: character, code, keyCode: code ? upper.charCodeAt(0) : 0, text: character, modifiers: 0 }
}

/** Reads `Enter`, `a` or `Control+Shift+K`. */
export function parseKeystroke(combination: string): Keystroke {
  const [, held = '', name = ''] = /^(?:(.*?)\+)?([^+]+|\+)$/s.exec(combination) ?? []
  const modifiers = parseModifiers(held)
  const wanted = ALIASES.get(name.toLowerCase()) ?? name.toLowerCase()
  const named = Object.keys(NAMED_KEYS).find((each) => each.toLowerCase() === wanted)
  const isShortcut = (modifiers & ~MODIFIER_BITS.Shift) !== 0
  if (named) {
    const text = named === 'Enter' ? '\r' : named === 'Space' ? ' ' : undefined
    return {
      key: named === 'Space' ? ' ' : named,
      code: named,
      keyCode: NAMED_KEYS[named]!,
      text: isShortcut ? undefined : text,
      modifiers,
    }
  }
  if (Array.from(name).length !== 1 || /\p{Cc}/u.test(name)) {
    throw new ActionError(
      `"${clip(name, 20)}" is not a key. Give one key, such as Enter, Tab, ArrowDown or Control+A. To type text, use fill.`,
    )
  }
  const stroke = keystrokeFor(
    modifiers & MODIFIER_BITS.Shift ? name.toUpperCase() : isShortcut ? name.toLowerCase() : name,
  )
  return { ...stroke, text: isShortcut ? undefined : stroke.text, modifiers }
}
