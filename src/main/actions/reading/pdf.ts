import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { z } from 'zod'
import { done } from '../../../shared/results/result.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { secretBoxes } from '../../page/snapshot/secret-boxes.ts'
import { defineAction, type Output } from '../action.ts'

async function saveAt(path: string, content: Uint8Array): Promise<SavedFile> {
  try {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, content, { flag: 'wx' })
    return { path, bytes: content.length }
  } catch (error) {
    throw new ActionError('invalid', `The PDF could not be saved: ${messageOf(error)}.`, 'Give another file.')
  }
}

export const pdf = defineAction({
  name: 'pdf',
  description: 'Save the page as a PDF.',
  help: 'Saves the page as a PDF, as it would be printed. It never replaces a file.',
  arguments: {
    file: z
      .string()
      .regex(/\.pdf$/i, 'must end in .pdf')
      .optional()
      .describe('Where to save it; the downloads folder unless given'),
  },
  positionals: ['file'],
  examples: ['pdf invoice.pdf'],
  readOnly: true,
  offered: 'never',
  plan({ page, space, cwd }, { file }) {
    const path = file && resolve(cwd, file)
    if (path && existsSync(path))
      throw new ActionError('invalid', `There is already a file at ${path}.`, 'Give another name, or delete it first.')
    const run = async (): Promise<Output> => {
      // A screenshot blacks secrets out, and a PDF would hold them as text.
      if ((await secretBoxes(page, space.secrets.knownAt(page.activity.url), false)).length > 0)
        throw new ActionError('refused', 'The page shows a password, a card number or a code.', 'Use screenshot.')
      const content = await space.printToPdf()
      const saved = path ? saveAt(path, content) : space.saveFile(`${space.activeTab?.title || 'page'}.pdf`, content)
      return done({ kind: 'download', file: await saved })
    }
    return { summary: 'Save the page as a PDF', run }
  },
})
