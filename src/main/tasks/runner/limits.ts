import { CHECK_AGAIN, GO_ON, type Task } from '../../../shared/tasks/task.ts'
import { describeLimits, readLimits, withLimit, withoutLimit, type Limits } from '../../safety/limits/limits.ts'

/** Adds what the user says later, with the sites that it names. Only removing a chip lifts a prohibition. */
export function withRemark(limits: Limits, text: string, sites: string[]): Limits {
  if (text === GO_ON || text === CHECK_AGAIN) return limits
  const said = readLimits(text)
  return {
    ...limits,
    forbidden: [...limits.forbidden, ...said.forbidden],
    pauseAt: [...limits.pauseAt, ...said.pauseAt],
    readOnly: limits.readOnly || said.readOnly,
    bringsNoLogin: limits.bringsNoLogin && said.bringsNoLogin,
    shape: said.shape ?? limits.shape,
    sites: [...new Set([...(limits.sites ?? []), ...sites])],
  }
}

/** The limits of a task as it ended: those of its words, with the chips that were since added or removed. */
export function limitsOfTask({ text, rules = text, remarks, limits, attachments = [] }: Task): Limits {
  const first: Limits = { ...readLimits(rules), sites: [] }
  const written = remarks.reduce((sum, remark) => withRemark(sum, remark.text, []), first)
  const chips = describeLimits(written)
  const kept = chips.filter((chip) => !limits.includes(chip)).reduce(withoutLimit, written)
  const whole = limits.filter((chip) => !chips.includes(chip)).reduce(withLimit, kept)
  return { ...whole, attached: attachments.map(({ path }) => path) }
}
