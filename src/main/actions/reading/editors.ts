import { codeLines, controlsOf, wordsOf } from '../../../shared/results/lines.ts'
import { note } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import { readCode } from '../../page/input/code-editor.ts'
import { findAll, Target } from '../../page/locate/target.ts'
import { editorDocument } from '../../page/snapshot/editor-document.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import type { PageLine } from '../../page/snapshot/reading.ts'
import { searchText } from '../../page/snapshot/search.ts'
import type { ActionContext } from '../action.ts'

/** An editor draws hints and marks among its text, so a whole copy may be a little shorter than what is drawn. */
const LEAST_SHARE_OF_DRAWN = 0.8

function inkOf(text: string): number {
  return text.replace(/\s/g, '').length
}

/** The editor's text, if the selector names one code editor. */
export async function editorAt({ page, signal }: ActionContext, selector: string): Promise<Listing | undefined> {
  const [first, ...others] = await findAll(page, selector)
  const editorId = others.length === 0 ? await first!.call('editorIn') : undefined
  if (editorId === undefined) return undefined
  const editor = new Target(first!.world, editorId, first!.label)
  const drawn = (await editor.call('fieldState')).value
  if (!drawn) return undefined
  const copied = await readCode(editor, signal).catch((error: unknown) => {
    if (error instanceof ActionError && !signal.aborted) return ''
    throw error
  })
  // An editor with other keys, such as Vim's, selects nothing and copies one line.
  const isWhole = inkOf(copied) >= inkOf(drawn) * LEAST_SHARE_OF_DRAWN
  const header = note(isWhole ? 'editor_text' : 'editor_cut')
  return { header, lines: codeLines(isWhole ? copied : drawn), style: 'markdown' }
}

/** Gives each editor among the lines its whole text. One that cannot be asked for it stays marked as partly shown. */
export async function completeEditors(lines: PageLine[]): Promise<void> {
  for (const line of lines) {
    for (const control of controlsOf(line).filter(({ isValueCut }) => isValueCut)) {
      const value = await editorDocument(new Target(line.world, control.id, 'The editor'))
      if (value !== undefined) Object.assign(control, { value, isValueCut: undefined })
    }
  }
}

/** Searches the part of each editor or long field that a page's lines leave out. A match follows its field. */
export async function searchLongFields(lines: PageLine[], text: string): Promise<Listing & { matches: number }> {
  const found: Listing & { matches: number } = { matches: 0, lines: [] }
  for (const line of lines) {
    for (const control of controlsOf(line).filter(({ isValueCut }) => isValueCut)) {
      if (searchText([{ parts: [wordsOf(line)] }], text).matches > 0) continue
      const field = new Target(line.world, control.id, 'The field')
      const whole = (await editorDocument(field)) ?? (await field.call('fieldState')).value ?? ''
      const { matches, lines: matching } = searchText(codeLines(whole), text)
      if (matches > 0) found.lines.push({ ...line, parts: [{ ...control, value: undefined }] }, ...matching)
      found.matches += matches
    }
  }
  return found
}
