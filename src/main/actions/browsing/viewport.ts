import { z } from 'zod'
import type { Acted } from '../../../shared/results/items.ts'
import { done } from '../../../shared/results/result.ts'
import { ActionError } from '../../page/errors.ts'
import { defineAction, type Output } from '../action.ts'
import { perform } from '../perform.ts'

const MOST_FRAMES = 60
/** A page often lays itself out again a moment after the resize event. */
const RESIZE_PATIENCE_MS = 300

const pixels = (help: string): z.ZodOptional<z.ZodNumber> =>
  z.number().int().min(200).max(3840).optional().describe(`${help}, from 200 to 3,840 CSS pixels`)

export const viewport = defineAction({
  name: 'viewport',
  description: 'Get or set its size.',
  help: "Gives the size of the Space's tabs, which starts as 1280×800, or sets it and returns what changed.",
  arguments: { width: pixels('The width'), height: pixels('The height') },
  positionals: ['width', 'height'],
  examples: ['viewport', 'viewport 390 844'],
  readOnly: false,
  offered: 'never',
  plan(context, args) {
    const { page, space } = context
    const size = { width: args.width ?? space.viewport.width, height: args.height ?? space.viewport.height }
    const outcome = (): Acted => ({ kind: 'acted', verb: 'sized', ...size })
    if (!args.width && !args.height) return { summary: 'Read the viewport’s size', run: async () => done(outcome()) }
    const input = async (): Promise<void> => {
      await space.resize(size)
      const world = await page.frames.main()
      for (let frame = 0; frame < MOST_FRAMES; frame++) {
        const { width, height } = await world.call('screenSize')
        if (width === size.width && height === size.height) return
        await page.activity.next(16)
      }
      throw new ActionError('unconfirmed', 'The page has not taken the new size yet.', 'Take a snapshot.')
    }
    const run = (): Promise<Output> =>
      perform(context, { input, outcome, patienceMs: RESIZE_PATIENCE_MS, whenUnchanged: 'silent' })
    return { summary: `Set the viewport to ${size.width}×${size.height}`, run }
  },
})
