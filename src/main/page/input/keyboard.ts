import { quoted } from '../../../shared/results/inert.ts'
import { clip, count } from '../../../shared/text/strings.ts'
import type { Session } from '../../cdp/connection.ts'
import { ActionError, ignoreGone, NEW_SNAPSHOT } from '../errors.ts'
import type { Target } from '../locate/target.ts'
import type { MethodResult } from '../world.ts'
import { editingCommand, keystrokeFor, parseKeystroke, type Keystroke } from './keys.ts'
import { retrying } from './pointer.ts'

type Check = MethodResult<'readBack'> | undefined

const LONGEST_TYPED_BY_KEY = 80
// What an input method sends: pages see that a key was pressed, and no shortcut can mistake it for its own.
const COMPOSING = { key: 'Process', windowsVirtualKeyCode: 229 }

export async function press(session: Session, stroke: Keystroke): Promise<void> {
  const { key, code, keyCode, text, modifiers } = stroke
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers }
  const command = editingCommand(stroke)
  const commands = command ? [command] : undefined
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

/**
 * Types a key for each character. The page may pass the focus on to a field of the same kind, as a grid does to a
 * cell's editor. Anywhere else the keys would do what nobody judged.
 */
export async function typeAtCaret(target: Target, text: string, signal: AbortSignal): Promise<void> {
  const { world } = target
  const start = await world.call('caret')
  for (const [typed, character] of Array.from(text).entries()) {
    signal.throwIfAborted()
    const now = typed === 0 ? start : await world.call('caret').catch(ignoreGone)
    const isInPlace = now?.id === start?.id || (now?.editable && now.secret === start?.secret)
    const wouldPress = character === ' ' && now?.isControl
    if (!isInPlace || wouldPress) {
      const cause = isInPlace ? 'is not a text field, and a space would press it' : 'lost the focus'
      throw target.error('unavailable', `${cause}, after ${count(typed, 'character')} of the text.`, NEW_SNAPSHOT)
    }
    await press(world.session, keystrokeFor(character))
    // A cell's editor may take the focus only with the next frame.
    if (!now?.editable) await world.call('quiet').catch(ignoreGone)
  }
}

/** Gives nothing if the field is gone, or now belongs to another record. */
async function readBack(target: Target, text: string): Promise<Check> {
  try {
    const check = await target.call('readBack', text)
    return check.kept || !(await target.call('isRecycled')) ? check : undefined
  } catch (error) {
    if (error instanceof ActionError) return undefined
    throw error
  }
}

/**
 * Replaces a field's text under the page's guard, which lets it into no other field. If it was typed, says what the
 * field then holds.
 */
function replaceText(target: Target, text: string, signal: AbortSignal, type: () => Promise<void>): Promise<Check> {
  return retrying(signal, async (attempt) => {
    if ((await target.call('beginFill', text, attempt)) === 'done') return undefined
    if (!signal.aborted) await type()
    // Typing may have sent the form, and the guard is then gone with its page.
    const released = target.about(target.world.call('releaseGuard').catch(ignoreGone))
    const [landed, check] = await Promise.all([released, readBack(target, text)])
    signal.throwIfAborted()
    if (landed === false && !(await target.call('hasFocus'))) {
      const error = target.error(
        'unavailable',
        'lost the focus, so nothing was typed.',
        'Click it, and see what opens.',
      )
      throw error.with({ retry: true })
    }
    return check
  })
}

/** Replaces a search field's text a key at a time. An empty field gets no Backspace, which would remove a chip. */
export async function retype(target: Target, text: string, signal: AbortSignal): Promise<void> {
  const { session } = target.world
  const [first, ...rest] = Array.from(text.replace(/\p{Cc}/gu, ' '), keystrokeFor)
  if (!(await target.call('selectTyped')) && !first) return
  for (const stroke of [first ?? parseKeystroke('Backspace'), ...rest]) {
    signal.throwIfAborted()
    if (!(await target.call('hasFocus')))
      throw target.error('unavailable', 'lost the focus while it was typed into.', NEW_SNAPSHOT)
    await press(session, stroke)
  }
}

export async function fill(target: Target, text: string, signal: AbortSignal): Promise<void> {
  const { session } = target.world
  const check = await replaceText(target, text, signal, () => insert(session, text))

  // An editor that makes one line of typed text may still take lines that are pasted.
  if (check?.kept === false && text.includes('\n') && (await target.call('fieldState')).isRich) {
    await target.call('selectTyped')
    await target.world.call('quiet')
    return target.call('pasteCode', text)
  }
  // Some masks take their text only a key at a time. A field that is gone has taken what it wanted.
  if (!check || check.kept || text.length > LONGEST_TYPED_BY_KEY || /\p{Cc}/u.test(text)) return
  if (!(await target.call('hasFocus'))) return
  await replaceText(target, text, signal, () => press(session, parseKeystroke('Backspace')))
  for (const character of text) {
    signal.throwIfAborted()
    if (!(await target.call('hasFocus'))) return
    await press(session, keystrokeFor(character))
  }
}

/** Fails unless the field has kept the text. Returns false if the field is gone, and could not be checked. */
export async function confirmFilled(target: Target, text: string): Promise<boolean> {
  const check = await readBack(target, text)
  if (!check || check.kept) return check !== undefined
  const held = check.value === undefined ? 'something else' : quoted(clip(check.value, 100))
  throw target.error('no_effect', `did not keep the text: it holds ${held}.`, 'Check what the field accepts.')
}
