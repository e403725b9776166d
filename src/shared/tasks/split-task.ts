// Questions about a task that was split into parts.
import type { Part } from './part.ts'
import type { Task } from './task.ts'

/** The parts that were planned since the user last set the task going. */
export function partsOfRun({ parts = [], remarks }: Task): Part[] {
  const start = remarks.findLastIndex(({ follows }) => follows)
  return parts.filter(({ afterRemarks }) => afterRemarks > start)
}

/** The parts whose rows make the answer's table. Go on keeps those that were done, and a second try replaces the first. */
export function partsInTable(task: Task): Part[] {
  const { parts = [], remarks } = task
  const asked = remarks.findLastIndex(({ follows, kind }) => follows && kind !== 'go_on')
  const current = partsOfRun(task)
  const kept = parts.filter((part) => current.includes(part) || (part.afterRemarks > asked && part.state === 'done'))
  const byKey = new Map<string, Part>()
  for (const part of kept) {
    const key = JSON.stringify([part.name, part.columns])
    if (part.state === 'done' || byKey.get(key)?.state !== 'done') byKey.set(key, part)
  }
  return [...byKey.values()]
}

/** The task as one of its parts knows it: with no step, question or receipt of another's. */
export function asSeenBy(part: number, task: Task): Task {
  const own = <Entry extends { part?: number }>(entries: Entry[]): Entry[] =>
    entries.filter((each) => each.part === part)
  const isFree = task.status === 'needs_user' && task.parts![part - 1]!.state !== 'needs_user'
  const history = { steps: own(task.steps), pauses: own(task.pauses), receipts: own(task.receipts) }
  return { ...task, ...history, status: isFree ? 'running' : task.status, parts: undefined }
}
