import { z } from 'zod'
import { done, hasNote } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { CLICK_PATIENCE_MS } from '../../page/settle/settle.ts'
import type { Effect } from '../../safety/policy/effect.ts'
import { defineAction, type Output } from '../action.ts'
import { perform } from '../perform.ts'

export const dialog = defineAction({
  name: 'dialog',
  description: 'Answer an alert, confirm or prompt.',
  help: "Answers the page's alert, confirm or prompt box, or its warning about unsaved changes.",
  arguments: {
    answer: z.enum(['accept', 'dismiss']).optional().describe('OK or Cancel; `accept` unless given'),
    text: z.string().max(10_000).optional().describe('What to type into a prompt'),
  },
  positionals: ['answer', 'text'],
  examples: ['dialog accept', 'dialog accept "New name"', 'dialog dismiss'],
  readOnly: false,
  offered: { item: (item) => item.kind === 'dialog' || hasNote([item], 'kept_from_leaving') },
  worksInDialog: true,
  plan(context, { answer = 'accept', text }) {
    const { page, space } = context
    const { dialog: open, keptFromLeaving } = page.activity
    const accept = answer === 'accept'
    if (!open && keptFromLeaving) {
      const run = async (): Promise<Output> => {
        if (accept) space.allowLeaving()
        return done({ kind: 'acted', verb: 'answered_leaving', accepted: accept })
      }
      return { summary: accept ? 'Leave the page without saving' : 'Stay on the page', run }
    }
    if (!open)
      throw new ActionError(
        'invalid',
        'No alert, confirm or prompt is open.',
        'A dialog in the page has buttons: click one.',
      )

    const { type, message, url, defaultPrompt } = open
    const run = (): Promise<Output> =>
      perform(context, {
        patienceMs: accept ? CLICK_PATIENCE_MS : 0,
        input() {
          page.activity.dialog = undefined
          return page.cdp.root.send('Page.handleJavaScriptDialog', { accept, promptText: text ?? defaultPrompt })
        },
        outcome: () => ({ kind: 'acted', verb: 'answered_dialog', accepted: accept }),
      })
    const effect: Effect | undefined =
      accept && type !== 'alert' ? { gesture: 'accept', url, labels: [], role: type, dialog: message } : undefined
    return { summary: `${accept ? 'Accept' : 'Dismiss'} "${clip(message, 80)}"`, effect, run }
  },
})
