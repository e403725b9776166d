import { CHECK_AGAIN, GO_ON, type Task } from '../../shared/task.ts'
import { describeBoundaries, readBoundaries, withLimit, withoutLimit, type Boundaries } from '../policy/boundaries.ts'

/** Adds what the user says later, with the sites that it names. Only removing a chip lifts a prohibition. */
export function withRemark(boundaries: Boundaries, text: string, sites: string[]): Boundaries {
  if (text === GO_ON || text === CHECK_AGAIN) return boundaries
  const said = readBoundaries(text)
  return {
    ...boundaries,
    forbidden: [...boundaries.forbidden, ...said.forbidden],
    pauseAt: [...boundaries.pauseAt, ...said.pauseAt],
    readOnly: boundaries.readOnly || said.readOnly,
    bringsNoLogin: boundaries.bringsNoLogin && said.bringsNoLogin,
    shape: said.shape ?? boundaries.shape,
    sites: [...new Set([...(boundaries.sites ?? []), ...sites])],
  }
}

/** The limits of a task as it ended: those of its words, with the chips that were since added or removed. */
export function boundariesOf({ text, rules = text, remarks, limits, attachments = [] }: Task): Boundaries {
  const first: Boundaries = { ...readBoundaries(rules), sites: [] }
  const written = remarks.reduce((sum, remark) => withRemark(sum, remark.text, []), first)
  const chips = describeBoundaries(written)
  const kept = chips.filter((chip) => !limits.includes(chip)).reduce(withoutLimit, written)
  const whole = limits.filter((chip) => !chips.includes(chip)).reduce(withLimit, kept)
  return { ...whole, attached: attachments.map(({ path }) => path) }
}
