import { z } from 'zod'
import type { Acted, Direction } from '../../../shared/results/items.ts'
import { spotOf } from '../../page/input/pointer.ts'
import { findOne, type Target } from '../../page/locate/target.ts'
import type { Page } from '../../page/page.ts'
import type { Report } from '../../page/snapshot/report.ts'
import { defineAction, target as targetArgument } from '../action.ts'
import { perform } from '../perform.ts'

const DIRECTIONS = ['down', 'up', 'left', 'right', 'top', 'bottom'] as const

const WHEEL: Record<Direction, [number, number]> = {
  down: [0, 1],
  up: [0, -1],
  left: [-1, 0],
  right: [1, 0],
  top: [0, -50],
  bottom: [0, 50],
}

const WHEEL_PIXELS = 500

/** Some panels draw their own scrolling, and answer only to the wheel. */
async function turnWheel(
  page: Page,
  target: Target | undefined,
  direction: Direction,
  pixels = WHEEL_PIXELS,
): Promise<void> {
  const { width, height } = await (await page.frames.main()).call('screenSize')
  const middle = { x: width / 2, y: height / 2 }
  const { session, point } = target ? await spotOf(target) : { session: page.cdp.root, point: middle }
  const [across, down] = WHEEL[direction]
  await session.send('Input.dispatchMouseEvent', {
    type: 'mouseWheel',
    ...point,
    deltaX: across * pixels,
    deltaY: down * pixels,
  })
}

export const scroll = defineAction({
  name: 'scroll',
  description: 'Scroll the page or a panel, or to target. Returns new content.',
  help: 'Scrolls the page, or the panel at a target, and returns what came into view. With only a target, brings it into view.',
  arguments: {
    target: targetArgument.optional(),
    direction: z.enum(DIRECTIONS).optional().describe('`down` unless given'),
    pixels: z.number().positive().optional().describe('Most of a screen unless given'),
  },
  positionals: ['target', 'direction', 'pixels'],
  examples: ['scroll', 'scroll up', 'scroll down 300', 'scroll @12 bottom'],
  readOnly: true,
  offered: 'always',
  async plan(context, args) {
    const { page } = context
    const named = DIRECTIONS.find((each) => each === args.target)
    const stated = args.direction ?? named
    const direction = stated ?? 'down'
    const target = args.target && !named ? await findOne(page, args.target) : undefined
    let outcome = (_report: Report): Acted => ({ kind: 'acted', verb: 'revealed', target: target!.label })

    const input = async (): Promise<void> => {
      if (target && !stated && !args.pixels && (await target.call('reveal'))) return
      const world = target?.world ?? (await page.frames.main())
      const scrolling = world.call('scroll', target?.id ?? null, direction, args.pixels ?? null)
      const { pixels, atEnd, hasRoom } = await (target?.about(scrolling) ?? scrolling)
      if (!hasRoom) await turnWheel(page, target, direction, args.pixels)
      outcome = ({ items, unseen }) => ({
        kind: 'acted',
        verb: 'scrolled',
        direction,
        pixels,
        atEnd,
        byWheel: !hasRoom && (items.length > 0 || unseen !== undefined),
      })
    }
    return {
      summary: target && !stated ? 'Scroll to an element' : `Scroll ${direction}`,
      run: () =>
        perform(context, {
          target,
          patienceMs: 100,
          scrolls: true,
          input,
          outcome: (report) => outcome(report),
          whenUnchanged: 'silent',
        }),
    }
  },
})
