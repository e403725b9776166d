import { expect, type ErrandWindow } from './window.ts'

/** The window's own commands, for flows whose buttons other tests press. */
export function commands({ ui }: ErrandWindow) {
  const call = (name: string, input?: object) =>
    ui.evaluate(([command, given]) => window.errand.call(command, given), [name, input])
  const task = (taskId: string) => call('getTask', { taskId })
  const until = async (taskId: string, status: string) => {
    await expect
      .poll(async () => (await task(taskId)).status, { intervals: [50], timeout: 30_000 })
      .toMatch(new RegExp(`^(${status})$`))
    return task(taskId)
  }
  const start = async (text: string, more = {}) =>
    (await call('tabId' in more ? 'startTaskInTab' : 'startTask', { text, ...more })).taskId as string
  return { call, task, until, start }
}
