import type { Space } from '../../src/main/browser/spaces/space.ts'
import { ActionCaches } from '../../src/main/page/locate/cache/caches.ts'
import { NO_LIMITS } from '../../src/main/safety/limits/limits.ts'
import { CacheStore } from '../../src/main/store/cache-store.ts'
import { openDatabase } from '../../src/main/store/database.ts'
import { TaskStore } from '../../src/main/store/task-store.ts'
import { Budget } from '../../src/main/tasks/runner/budget.ts'
import { LoggedContext, type ContextDependencies } from '../../src/main/tasks/runner/logged-context.ts'
import { TaskLog } from '../../src/main/tasks/task-log.ts'
import { MIGRATIONS } from '../../src/main/upgrades/migrations.ts'
import { render } from '../../src/shared/results/render.ts'
import type { SavedFile } from '../../src/shared/results/sources.ts'
import { reduceTask, type Task } from '../../src/shared/tasks/task.ts'
import { startChromium } from './chromium.ts'
import { plainGate } from './gate.ts'
import { expect, test as base } from './pages.ts'
import type { Site } from './site.ts'

type Chromium = ReturnType<typeof startChromium>

/** Every task happens on 10 March 2026, so that tests can name "yesterday". */
const TASK_TIME = new Date(2026, 2, 10, 12).getTime()
const NO_BUDGET = { steps: Infinity, minutes: Infinity, dollars: Infinity, atOnce: 1 }

/** An HTML table from rows such as `Tea|$4.50`. The first is its header, and a cell may hold HTML. */
export function htmlTable(...rows: string[]) {
  const cells = (row: string, tag: string) => row.split('|').map((cell) => `<${tag}>${cell}</${tag}>`)
  return `<table>${rows.map((row, index) => `<tr>${cells(row, index === 0 ? 'th' : 'td').join('')}</tr>`).join('')}</table>`
}

/** A Markdown table for an answer, from rows such as `Tea|$4.50`. The first is its header. */
export function answerTable(...rows: string[]) {
  return [rows[0], rows[0]!.replace(/[^|]+/g, '-'), ...rows.slice(1)].map((row) => `|${row}|`).join('\n')
}

export async function startTask(chromium: Chromium, site: Site, text: string, attachments?: SavedFile[]) {
  const { space, close } = await chromium.openSpace()
  const { database } = openDatabase(':memory:', MIGRATIONS)
  const store = new TaskStore(database)
  const run = {
    id: 'a1',
    said: text,
    space: Object.assign(space, { name: 'Task', pictureToKeep: async () => {} }) as unknown as Space,
    limits: { ...NO_LIMITS, attached: attachments?.map(({ path }) => path) },
    places: [],
    webSearch: site.url('/search?q=WORDS'),
    cache: new ActionCaches(new CacheStore(database)).ofProfile('test'),
    budget: new Budget(() => NO_BUDGET),
    details: () => [],
    signal: new AbortController().signal,
  }
  const parts = { gate: plainGate(site.origins), log: new TaskLog(store) }
  const context = new LoggedContext(run, parts as ContextDependencies)
  context.record({ type: 'created', text, attachments, spaceId: space.id, model: 'test', limits: [] })

  const attempt = (action: string, args: object = {}) => context.act({ action, args })
  const act = async (action: string, args?: object) => {
    const result = await attempt(action, args)
    expect(result.status, render(result.items)).toBe('done')
    return result
  }
  const task = () =>
    store
      .events(run.id)
      .reduce<Task | undefined>((sum, event) => reduceTask(run.id, sum, { ...event, at: TASK_TIME }), undefined)!
  return {
    /** For what is no step, such as a correction or a saved file. */
    context,
    /** Runs a step that must succeed. */
    act,
    /** Runs a step that may fail. */
    attempt,
    /** Serves a page and opens it, as one step. */
    open: (body: string, { title = 'Orders', path = '/orders' } = {}) =>
      act('navigate', { url: site.page(`<title>${title}</title>${body}`, { path }) }),
    /** The task so far, as it is read back from the database. */
    task,
    /** Checks the answer, and ends the task with it. */
    end: (answer = 'Done.') => {
      context.record({ type: 'ended', status: 'done', result: context.check(answer) })
      return task()
    },
    close: () => close().finally(() => database.close()),
  }
}

export type RunningTask = Awaited<ReturnType<typeof startTask>>
type StartTask = (text?: string, attachments?: SavedFile[]) => Promise<RunningTask>

/** Tests of what reads a task. Its steps run on real pages in Chromium, through the gate and into the log. */
export const test = base.extend<{ startTask: StartTask }, { chromium: Chromium }>({
  chromium: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const chromium = startChromium()
      await use(chromium)
      await chromium.quit()
    },
    { scope: 'worker' },
  ],
  startTask: async ({ chromium, site }, use) => {
    const started: RunningTask[] = []
    await use(async (text = 'Look', attachments) => {
      const running = await startTask(chromium, site, text, attachments)
      started.push(running)
      return running
    })
    for (const { close } of started) await close()
  },
})

export { expect }
