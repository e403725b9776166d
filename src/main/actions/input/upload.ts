import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'
import type { Acted } from '../../../shared/results/items.ts'
import { ActionError } from '../../page/errors.ts'
import { click } from '../../page/input/clicking.ts'
import { dropFiles } from '../../page/input/drag.ts'
import { findOne, type Target } from '../../page/locate/target.ts'
import type { FileChooser } from '../../page/settle/activity.ts'
import { CLICK_PATIENCE_MS } from '../../page/settle/settle.ts'
import type { Report } from '../../page/snapshot/report.ts'
import { defineAction, target as targetArgument, type ActionContext } from '../action.ts'
import { effectOn, nameIn, perform, showingAim } from '../perform.ts'

const CHOOSER_PATIENCE_MS = 600
/** A file input shows its own effect. This leaves a page time to read the file for a preview. */
const PREVIEW_PATIENCE_MS = 100

function existingFile(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path
  throw new ActionError('invalid', `There is no file at ${path}. Check the path.`)
}

/** Returns whether a file input took the files. Otherwise they were dropped on the target. */
async function give(context: ActionContext, target: Target, files: string[]): Promise<boolean> {
  const { page, signal } = context
  const { activity } = page
  const refuseMany = (multiple: boolean | undefined): void => {
    if (files.length > 1 && !multiple) throw target.error('unsuitable', 'takes only one file. Give one.')
  }
  const { kind, multiple } = await target.call('fieldState')
  if (kind === 'file') {
    refuseMany(multiple)
    await target.world.withHandle(target.id, (objectId) =>
      target.world.session.send('DOM.setFileInputFiles', { files, objectId }),
    )
    return true
  }
  activity.takeChooser()
  await click(page, target, signal, showingAim(context))
  const giveUpAt = performance.now() + CHOOSER_PATIENCE_MS
  let chooser: FileChooser | undefined
  while (!(chooser = activity.takeChooser()) && performance.now() < giveUpAt) {
    await activity.next(giveUpAt - performance.now())
  }
  if (!chooser) return dropFiles(target, files, signal).then(() => false)
  refuseMany(chooser.multiple)
  await chooser.session.send('DOM.setFileInputFiles', { files, backendNodeId: chooser.backendNodeId })
  return true
}

export const upload = defineAction({
  name: 'upload',
  description: 'Give local files to an input, button or drop zone.',
  help: 'Gives files to a file input, a button that opens a file chooser, or a drop zone. The user is asked first.',
  arguments: {
    target: targetArgument,
    files: z.array(z.string().min(1)).min(1).max(100).describe('Paths of local files'),
  },
  positionals: ['target', 'files'],
  examples: ['upload @7 report.pdf'],
  readOnly: false,
  offered: 'never',
  async plan(context, args) {
    const files = args.files.map((path) => existingFile(resolve(context.cwd, path)))
    const target = await findOne(context.page, args.target)
    const [own, { kind }] = await Promise.all([effectOn(target, 'upload'), target.call('fieldState')])
    let isAttached = false
    const input = async (): Promise<void> => void (isAttached = await give(context, target, files))
    const outcome = ({ items }: Report): Acted => {
      if (isAttached || items.length > 0)
        return { kind: 'acted', verb: 'uploaded', target: target.label, files: files.length, wasDropped: !isAttached }
      const reason = 'opened no file chooser, and nothing changed when the files were dropped on it.'
      throw target.error('no_effect', reason, 'Try the file input or its button.')
    }
    return {
      summary: `Upload ${files.join(', ')} through ${nameIn(own, target)}`,
      effect: { ...own, context: undefined, files },
      run: () =>
        perform(context, {
          target,
          patienceMs: kind === 'file' ? PREVIEW_PATIENCE_MS : CLICK_PATIENCE_MS,
          ignoreTarget: true,
          input,
          outcome,
          whenUnchanged: 'silent',
        }),
    }
  },
})
