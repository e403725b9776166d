import type { Task } from '../../../shared/tasks/task.ts'
import { givesLogin, limitsIn, NO_LIMITS, withLimit, type Limits } from '../../safety/limits/limits.ts'

export function withSites(limits: Limits, sites: string[]): Limits {
  return { ...limits, sites: [...new Set([...(limits.sites ?? []), ...sites])] }
}

/** Adds what the user says later, with the sites that it names. Only removing a chip lifts a prohibition. */
export function withRemark(limits: Limits, text: string, sites: string[]): Limits {
  const bringsNoLogin = limits.bringsNoLogin && !givesLogin(text)
  return limitsIn(text).reduce(withLimit, withSites({ ...limits, bringsNoLogin }, sites))
}

/** The limits that a logged task has for its follow-ups. */
export function limitsOfTask({ text, rules = text, takesSecret, remarks, limits, attachments = [] }: Task): Limits {
  return limits.reduce(withLimit, {
    ...NO_LIMITS,
    sites: [],
    bringsNoLogin:
      !takesSecret &&
      !givesLogin(rules) &&
      !remarks.some((remark) => remark.kind === 'typed' && givesLogin(remark.text)),
    attached: attachments.map(({ path }) => path),
  })
}
