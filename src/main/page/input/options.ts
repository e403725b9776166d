import { setTimeout as sleep } from 'node:timers/promises'
import { controlsOf } from '../../../shared/results/lines.ts'
import { chooseByLabel } from '../../../shared/text/choose-label.ts'
import type { Page } from '../page.ts'
import { untilNextTimer } from '../settle/patience.ts'
import { readWorld } from '../snapshot/reading.ts'
import { Target } from '../locate/target.ts'

export interface Option {
  id: number
  label: string
  role: string
  isSelected: boolean
}

const OPTION_ROLES = /^(option|menuitem|menuitemradio|menuitemcheckbox|treeitem)$/
const POLL_MS = 25

/** Everything in a dropdown's document that could be one of its options, plain text included. */
export async function possibleOptions(page: Page, dropdown: Target): Promise<Option[]> {
  const { lines } = await readWorld(page.frames, dropdown.world, { everything: true })
  const controls = lines.filter(({ world }) => world === dropdown.world).flatMap(controlsOf)
  return controls
    .map(({ id, name, role, states }) => ({ id, label: name, role, isSelected: states?.includes('selected') === true }))
    .filter(({ id, label }) => id !== dropdown.id && label)
}

/** Waits for an option named `text` among what has appeared since `before`. */
export async function awaitOption(
  page: Page,
  dropdown: Target,
  { text, before, patienceMs }: { text: string; before: Option[]; patienceMs: number },
): Promise<(Option & { target: Target }) | { problem: string }> {
  const known = new Set(before.map(({ id }) => id))
  const giveUpAt = performance.now() + patienceMs
  let last = ''
  for (;;) {
    // A response that comes during the reading may not be in it.
    const wasLoading = page.activity.patienceMs > 0
    const calm = await dropdown.world.call('quiet')
    const fresh = (await possibleOptions(page, dropdown)).filter(({ id }) => !known.has(id))
    const real = fresh.filter(({ role }) => OPTION_ROLES.test(role))
    const options = real.length > 0 ? real : fresh.filter(({ role }) => !role.endsWith('box'))
    const choice = chooseByLabel(options, text, ({ label }) => label)
    const isAtRest = !wasLoading && page.activity.patienceMs === 0 && untilNextTimer([calm], true) === undefined
    const isOverdue = performance.now() > giveUpAt
    // A partial match may be only the best of a list that is about to be replaced.
    if ('chosen' in choice && (isAtRest || isOverdue || choice.chosen.label === text)) {
      return { ...choice.chosen, target: new Target(dropdown.world, choice.chosen.id, 'The option') }
    }
    const problem = 'problem' in choice ? choice.problem : ''
    if (isOverdue || (isAtRest && options.length > 0 && problem === last)) return { problem }
    last = problem
    await sleep(POLL_MS)
  }
}

export function isOption({ role }: Option): boolean {
  return OPTION_ROLES.test(role)
}
