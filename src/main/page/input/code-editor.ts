import { quoted } from '../../../shared/results/inert.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Target } from '../locate/target.ts'
import { editorDocument } from '../snapshot/editor-document.ts'
import { press } from './keyboard.ts'
import { parseKeystroke } from './keys.ts'
import { retrying } from './pointer.ts'

const SELECT_ALL = process.platform === 'darwin' ? 'Meta+a' : 'Control+a'

async function selectAll(editor: Target, signal: AbortSignal): Promise<void> {
  await retrying(signal, async (attempt) => {
    await editor.call('approach', attempt)
    await editor.call('focus')
  })
  await press(editor.world.session, parseKeystroke(SELECT_ALL))
  await editor.world.call('quiet')
  signal.throwIfAborted()
}

/** All of an editor's text. One that cannot be asked for it is made to copy it, which leaves the caret at the end. */
export async function readCode(editor: Target, signal: AbortSignal): Promise<string> {
  const whole = await editorDocument(editor)
  if (whole !== undefined) return whole
  await selectAll(editor, signal)
  const text = await editor.call('copyCode')
  await press(editor.world.session, parseKeystroke('ArrowRight'))
  return text
}

export async function fillCode(editor: Target, text: string, signal: AbortSignal): Promise<void> {
  await selectAll(editor, signal)
  await editor.call('pasteCode', text)
  if (text === '') await press(editor.world.session, parseKeystroke('Backspace'))
}

/** In code, white space counts. */
export async function confirmCode(editor: Target, text: string, signal: AbortSignal): Promise<void> {
  // With nothing to select, some editors copy an empty line.
  const held = text === '' ? ((await editor.call('fieldState')).value ?? '') : await readCode(editor, signal)
  if (held === text.replaceAll('\r\n', '\n')) return
  throw editor.error('no_effect', `did not keep the text: it holds ${quoted(clip(held, 100))}. It may be read-only.`)
}
