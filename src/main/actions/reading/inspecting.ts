import { done } from '../../../shared/results/result.ts'
import { spotOf } from '../../page/input/pointer.ts'
import { locatorsFor } from '../../page/locate/describe/locators.ts'
import { findOne } from '../../page/locate/target.ts'
import { screenshot as capture, TALLEST_SCREENSHOT } from '../../page/snapshot/screenshot.ts'
import { defineAction, flag, target as targetArgument, type Output } from '../action.ts'

export const getRef = defineAction({
  name: 'get-ref',
  description: "An element's box, attributes and stable loc=.",
  help: 'Describes one element as it is now: its box, role, name, tag, attributes, structural signature, CSS selector and `loc=` locator.',
  arguments: { target: targetArgument },
  positionals: ['target'],
  examples: ['get-ref @8'],
  readOnly: true,
  offered: { words: /\bget-ref\b/ },
  async plan({ page }, args) {
    const target = await findOne(page, args.target)
    const run = async (): Promise<Output> => {
      const found = await target.call('inspect')
      const { left, top, right, bottom } = (await spotOf(target)).box
      const box = {
        x: Math.round(left),
        y: Math.round(top),
        width: Math.round(right - left),
        height: Math.round(bottom - top),
      }
      const loc = (await locatorsFor(page))(target.world, target.id) ?? `loc=css:${found.selector}`
      const number = page.refs.show(target.world, target.id)
      const ref = `@v${page.refs.version}:e${number}`
      return done({ kind: 'element', element: { ref, ...found, box, loc } })
    }
    return { summary: 'Inspect an element', run }
  },
})

export const screenshot = defineAction({
  name: 'screenshot',
  description: 'Picture of the screen, full page or target.',
  help: 'Takes a PNG of the screen, the whole page or one element. Passwords, card numbers and codes in fields are blacked out.',
  arguments: { target: targetArgument.optional(), full: flag('The whole page'), refs: flag('Draw the refs on it') },
  positionals: ['target'],
  examples: ['screenshot', 'screenshot --refs --output page.png', 'screenshot @8'],
  readOnly: true,
  offered: 'never',
  async plan({ page, space }, { full, refs, ...args }) {
    const target = args.target ? await findOne(page, args.target) : undefined
    const run = async (): Promise<Output> => {
      await target?.call('showWhole')
      const crop = target && (await spotOf(target)).box
      const { cut, ...image } = await capture(page, {
        secrets: space.secrets.knownAt(page.activity.url),
        full: full || (crop && crop.bottom - crop.top > space.viewport.height),
        refs,
        crop,
      })
      const cutAtPixels = cut && !crop ? TALLEST_SCREENSHOT : undefined
      return { ...done({ kind: 'acted', verb: 'took_screenshot', cutAtPixels }), image }
    }
    return { summary: 'Take a screenshot', run }
  },
})
