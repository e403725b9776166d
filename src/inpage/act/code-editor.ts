// These editors draw only a part of their text. All but CodeMirror 6 take keys through a hidden field.
const EDITOR_CLASS = /(?:^| )(?:CodeMirror|cm-content|monaco-editor|ace_editor)(?: |$)/
export const CODE_EDITORS = '.CodeMirror,.cm-content,.monaco-editor,.ace_editor'
const LINES = '.CodeMirror-code .CodeMirror-line,.cm-line,.view-line,.ace_line'
const FOLDS = '.CodeMirror-foldmarker,.ace_fold,.inline-folded'
const INPUTS = ['.native-edit-context,[contenteditable=true]', '.inputarea,.ace_text-input', 'textarea']

export function isCodeEditor(element: Element): boolean {
  return element.localName === 'div' && EDITOR_CLASS.test(element.className) && keyboardField(element) !== undefined
}

/** The field through which an editor takes its keys. */
export function keyboardField(editor: Element): HTMLElement | undefined {
  if (editor.classList.contains('cm-content')) return editor as HTMLElement
  return INPUTS.map((selector) => editor.querySelector<HTMLElement>(selector)).find((field) => field !== null)
}

/** From the top down, which need not be their order in the document. */
function drawnLines(editor: Element): HTMLElement[] {
  const lines = [...editor.querySelectorAll<HTMLElement>(LINES)].map((line) => ({
    line,
    top: line.getBoundingClientRect().top,
  }))
  return lines.toSorted((a, b) => a.top - b.top).map(({ line }) => line)
}

export function drawnCode(editor: Element): string {
  const lines = drawnLines(editor).map((line) => (line.querySelector('.cm-placeholder') ? '' : line.textContent))
  return lines.join('\n').replaceAll('\u00a0', ' ').replaceAll('\u200b', '')
}

/** An editor draws only the lines that are in its view, or near it. */
export function mayHoldMore(editor: Element): boolean {
  if (editor.classList.contains('cm-content')) return editor.querySelector('.cm-gap,.cm-foldPlaceholder') !== null
  if (editor.querySelector(FOLDS)) return true
  const lines = drawnLines(editor)
  const [first, last] = [lines[0], lines.at(-1)]
  if (!first || !last) return false
  const placed = first.closest<HTMLElement>('[style*="top:"]')
  const isScrolled = editor.contains(placed) && parseFloat(placed!.style.top) > first.offsetHeight / 2
  return isScrolled || last.getBoundingClientRect().bottom >= editor.getBoundingClientRect().bottom
}

/** The event carries its own data, so the user's clipboard is neither read nor written. */
function sendClipboardEvent(editor: Element, type: 'copy' | 'paste', text?: string): DataTransfer {
  const clipboardData = new DataTransfer()
  if (text) clipboardData.setData('text/plain', text)
  const options = { clipboardData, bubbles: true, cancelable: true, composed: true }
  const field = isCodeEditor(editor) ? keyboardField(editor)! : editor
  field.dispatchEvent(new ClipboardEvent(type, options))
  return clipboardData
}

/** Typed text would be indented, and its brackets closed a second time. */
export function pasteInto(editor: Element, text: string): void {
  sendClipboardEvent(editor, 'paste', text)
}

/** An editor answers a copy with data, or by putting the selection in its field. */
export function selectedCode(editor: Element): string {
  const data = sendClipboardEvent(editor, 'copy')
  const { value = '' } = keyboardField(editor) as Partial<HTMLTextAreaElement>
  return (data.types.length > 0 ? data.getData('text/plain') : value).replaceAll('\r\n', '\n')
}
