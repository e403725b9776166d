import { isSameLimit, type Limit } from '../../../shared/tasks/limit.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { NO_LIMITS, withLimit, withoutLimit, type Limits } from '../../safety/limits/limits.ts'
import { withModelLimits } from '../limits/question.ts'
import { givesLogin, limitsIn } from '../../safety/limits/reading/rules.ts'
import type { TaskRequest } from './task-context.ts'

export function withSites(limits: Limits, sites: string[]): Limits {
  return { ...limits, sites: [...new Set([...(limits.sites ?? []), ...sites])] }
}

/** The limits as the user left them in the composer. */
export function asEdited(written: Limits, { limitEdits, modelLimits = [] }: TaskRequest): Limits {
  const { added = [], removed = [] } = limitEdits ?? {}
  return added.reduce(withLimit, withModelLimits(removed.reduce(withoutLimit, written), modelLimits, removed))
}

/** Adds what the user says later, with the sites that it names. Only removing a chip lifts a prohibition. */
export function withRemark(limits: Limits, text: string, sites: string[]): Limits {
  const bringsNoLogin = limits.bringsNoLogin && !givesLogin(text)
  return limitsIn(text).reduce(withLimit, withSites({ ...limits, bringsNoLogin }, sites))
}

/** The limits that a task's text sets and that it does not have, because the user removed them. */
export function removedFrom({ text, limits }: Task): Limit[] {
  return limitsIn(text).filter((limit) => !limits.some((other) => isSameLimit(limit, other)))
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
