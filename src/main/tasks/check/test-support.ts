import { reduceTask, type Step, type Task } from '../../../shared/tasks/task.ts'

export const PAGE = { url: 'https://shop.test/orders', title: 'Orders' }
const NOW = new Date(2026, 2, 10, 12).getTime()

/** A task whose steps showed these outputs. A string is a snapshot of the orders page. */
export function taskWith(outputs: (string | Partial<Step>)[], more: Partial<Task> = {}): Task {
  const steps = outputs.map((each, index): Step => ({
    number: index + 1,
    action: 'snapshot',
    summary: 'Look at the page',
    state: 'ok',
    page: PAGE,
    startedAt: NOW,
    items: [],
    output: '',
    ...(typeof each === 'string' ? { output: `v3 "Orders" ${PAGE.url}\n${each}` } : each),
  }))
  const created = reduceTask('a1', undefined, {
    type: 'created',
    at: NOW,
    text: 'Look',
    spaceId: 's',
    model: 'm',
    limits: [],
  })
  return { ...created, steps, ...more }
}

export function table(...rows: string[]): string {
  return [rows[0], rows[0]!.replace(/[^|]+/g, '-'), ...rows.slice(1)].map((row) => `|${row}|`).join('\n')
}
