// Sliders that the page draws itself, which move by keys.
import { press } from '../keyboard.ts'
import { parseKeystroke } from '../keys.ts'
import type { Filler, Filling } from './filler.ts'

const MOST_PRESSES = 1000

export function sliderFiller({ target, state, text, signal }: Filling): Filler {
  const { now: start, least, most } = state.range!
  const wanted = text.trim() ? Number(text) : NaN
  if (!(wanted >= least && wanted <= most))
    throw target.error(
      'unsuitable',
      `is a slider, and takes a number between ${least} and ${most}.`,
      'Give one in that range.',
    )

  const position = async (): Promise<number | undefined> => (await target.call('fieldState')).range?.now
  const moveTo = async (goal: number): Promise<void> => {
    await target.call('focus')
    let now = (await position()) ?? goal
    const way = Math.sign(goal - now)
    // Unlike left and right, up and down do not depend on the direction of writing.
    const stroke = parseKeystroke(way > 0 ? 'ArrowUp' : 'ArrowDown')
    for (let presses = 0; (goal - now) * way > 0 && presses < MOST_PRESSES; presses++) {
      signal.throwIfAborted()
      await press(target.world.session, stroke)
      if ((await position()) === now) await target.world.call('quiet')
      const next = await position()
      if (next === undefined || next === now) return
      now = next
    }
  }
  return {
    input: () => moveTo(wanted),
    async confirm() {
      const now = await position().catch(() => undefined)
      if (now === undefined || now === wanted) return now !== undefined
      throw target.error(
        'no_effect',
        `did not take ${wanted}: its keys brought it to ${now}.`,
        'Give one of its steps, or drag it.',
      )
    },
    restore: () => moveTo(start),
  }
}
