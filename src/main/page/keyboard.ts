import { clip, essence } from '../../shared/text.ts'
import type { Session } from '../cdp/connection.ts'
import { ActionError } from './errors.ts'
import { quoted } from './format.ts'
import { keystrokeFor, MODIFIER_BITS, parseKeystroke, type Keystroke } from './keys.ts'
import { retrying } from './pointer.ts'
import type { Target } from './target.ts'

const LONGEST_TYPED_BY_KEY = 80
// What an input method sends: pages see that a key was pressed, and no shortcut can mistake it for its own.
const COMPOSING = { key: 'Process', windowsVirtualKeyCode: 229 }

export async function press(session: Session, { key, code, keyCode, text, modifiers }: Keystroke): Promise<void> {
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers }
  // On macOS the menu, not the page, handles editing shortcuts.
  const isSelectAll = key === 'a' && (modifiers === MODIFIER_BITS.Meta || modifiers === MODIFIER_BITS.Control)
  const commands = isSelectAll ? ['selectAll'] : undefined
  await session.send('Input.dispatchKeyEvent', { ...event, type: text ? 'keyDown' : 'rawKeyDown', text, commands })
  await session.send('Input.dispatchKeyEvent', { ...event, type: 'keyUp' })
}

/** Inserts all of the text at once, so that a line break in it cannot send a message. */
async function insert(session: Session, text: string): Promise<void> {
  if (text === '') return press(session, parseKeystroke('Delete'))
  const last = keystrokeFor(/[a-z\d]$/i.exec(text)?.[0] ?? 'a')
  await Promise.all([
    session.send('Input.dispatchKeyEvent', { ...COMPOSING, type: 'rawKeyDown' }),
    session.send('Input.insertText', { text }),
    session.send('Input.dispatchKeyEvent', {
      type: 'keyUp',
      key: last.key,
      code: last.code,
      windowsVirtualKeyCode: last.keyCode,
    }),
  ])
}

/** Whether a field's own formatting explains the difference, as a phone mask's does. */
function isFormatted(value: string, text: string): boolean {
  // In a number, a lost point or sign is a different number.
  const isNumber = /^-?\d+(\.\d+)?$/.test(text) && /[.-]/.test(text)
  if (isNumber) return Number(value.replace(/[^\d.-]/g, '')) === Number(text)
  const [held, typed] = [essence(value), essence(text)]
  const addsCountryCode = value.startsWith('+') && held.endsWith(typed) && held.length - typed.length <= 3
  return (
    typed !== '' &&
    (held === typed || addsCountryCode || (/^\d+$/.test(text) && Number(value.replace(/[^\d.]/g, '')) === Number(text)))
  )
}

async function holds(target: Target, text: string): Promise<{ ok: boolean; value?: string }> {
  const { same, value } = await target.call('readBack', text)
  return { ok: same || (value !== undefined && isFormatted(value, text)), value }
}

export async function fill(target: Target, text: string, signal: AbortSignal): Promise<void> {
  const { session } = target.world
  const begin = (): Promise<string> => retrying(signal, (attempt) => target.call('beginFill', text, attempt))
  if ((await begin()) === 'done') return
  signal.throwIfAborted()
  await insert(session, text)

  // Some masks take their text only a key at a time. A field that is gone has taken what it wanted.
  const check = await holds(target, text).catch(() => undefined)
  if (!check || check.ok || text.length > LONGEST_TYPED_BY_KEY || /\p{Cc}/u.test(text)) return
  await begin()
  await press(session, parseKeystroke('Backspace'))
  for (const character of text) {
    signal.throwIfAborted()
    if (!(await target.call('hasFocus'))) return
    await press(session, keystrokeFor(character))
  }
}

/** Fails unless the field has kept the text. Returns false if the field is gone, and could not be checked. */
export async function confirmFilled(target: Target, text: string): Promise<boolean> {
  const check = await holds(target, text).catch(() => undefined)
  if (!check || check.ok) return check !== undefined
  const held = check.value === undefined ? 'something else' : quoted(clip(check.value, 100))
  throw new ActionError(`${target.label} did not keep the text: it holds ${held}. Check what the field accepts.`)
}
