import { checkAnswer } from '../../src/main/tasks/check/check-answer.ts'
import type { Task } from '../../src/shared/tasks/task.ts'
import { htmlTable, test as base, type RunningTask } from './tasks.ts'

export const ORDERS = `<h1>Orders</h1>${htmlTable(
  'Order|Customer|Qty|Total|Status',
  '<a href="/a">1042</a>|Pebble Bakery|3|$1,284.00|Paid',
  '<a href="/b">1043</a>|Ada King|5|$84.50|Not paid',
  '<a href="/c">1044</a>|Ada King|2|-$12.00|Refunded',
)}`

export const unverified = (answer: string, task: Task) => checkAnswer(answer, task).unverified

/** Tests of the answer check. `taskOn` gives a task that has opened each of the pages in turn. */
export const test = base.extend<{ running: RunningTask; taskOn: (...pages: string[]) => Promise<Task> }>({
  running: async ({ startTask }, use) => use(await startTask()),
  taskOn: async ({ startTask }, use) =>
    use(async (...pages) => {
      const { open, task } = await startTask()
      for (const page of pages) await open(page)
      return task()
    }),
})
