import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../errors.ts'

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
  controlormeta: process.platform === 'darwin' ? 'Meta' : 'Control',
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
/** Where a US keyboard has them. */
const SYMBOL_KEYS: [symbols: string, code: string, keyCode: number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  [`'"`, 'Quote', 222],
  ...Array.from(')!@#$%^&*(', (symbol, digit): [string, string, number] => [symbol, `Digit${digit}`, 48 + digit]),
]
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

const EDITING_COMMANDS = new Map(Object.entries({ a: 'selectAll', z: 'undo', Z: 'redo', y: 'redo' }))

function parseModifiers(text: string): number {
  return text
    .split(/[+,\s]+/)
    .filter(Boolean)
    .reduce((bits, name) => {
      const modifier = Object.hasOwn(MODIFIER_NAMES, name.toLowerCase()) && MODIFIER_NAMES[name.toLowerCase()]
      if (!modifier)
        throw new ActionError('invalid', `"${clip(name, 20)}" is not a modifier.`, 'Use Control, Shift, Alt or Meta.')
      return bits | MODIFIER_BITS[modifier]
    }, 0)
}

/** On macOS a click with Control is a right click, and what a caller means by it is done with Command. */
export function clickModifiers(text: string, platform = process.platform): number {
  const bits = parseModifiers(text)
  const { Control, Meta } = MODIFIER_BITS
  return platform === 'darwin' && bits & Control ? (bits & ~Control) | Meta : bits
}

/** On macOS the menu, not the page, handles editing shortcuts, so a key has to bring its command along. */
export function editingCommand({ key, modifiers }: Keystroke): string | undefined {
  const { Control, Meta, Shift } = MODIFIER_BITS
  if (![Control, Meta].includes(modifiers & ~Shift)) return undefined
  return EDITING_COMMANDS.get(key)
}

export function isPaste({ key, modifiers }: Keystroke): boolean {
  const { Control, Meta, Shift } = MODIFIER_BITS
  const needed = key === 'Insert' ? Shift : key.toLowerCase() === 'v' ? Control | Meta : 0
  return (modifiers & needed) !== 0
}

export function keystrokeFor(character: string): Keystroke {
  const stroke = { key: character, text: character, modifiers: 0 }
  if (/^[a-z\d]$/i.test(character)) {
    const upper = character.toUpperCase()
    return { ...stroke, code: /\d/.test(upper) ? `Digit${upper}` : `Key${upper}`, keyCode: upper.charCodeAt(0) }
  }
  const [, code = '', keyCode = 0] = SYMBOL_KEYS.find(([symbols]) => symbols.includes(character)) ?? []
  return { ...stroke, code, keyCode }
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
      'invalid',
      `"${clip(name, 20)}" is not a key.`,
      'Give one key, such as Enter, Tab, ArrowDown or Control+A. To type text, use fill or type.',
    )
  }
  const stroke = keystrokeFor(
    modifiers & MODIFIER_BITS.Shift ? name.toUpperCase() : isShortcut ? name.toLowerCase() : name,
  )
  return { ...stroke, text: isShortcut ? undefined : stroke.text, modifiers }
}
