// Fills a data folder with made-up records.
import path from 'node:path'
import { load } from '../load.js'
import { times } from './inputs.js'

const { openDatabase } = await load('src/main/store/database.ts')
const { MIGRATIONS } = await load('src/main/upgrades/migrations.ts')
const { HistoryStore } = await load('src/main/store/library/history-store.ts')
const { SpaceStore } = await load('src/main/store/space-store.ts')
const { TaskStore } = await load('src/main/store/task-store.ts')
const { TaskLog } = await load('src/main/tasks/task-log.ts')

export const LONG_TASK = 'long'
const PAGE_TEXT = times(25, (row) => `|@${row} "Order ${row}"|Customer ${row}|$${row}.50|`).join('\n')

/** Runs `fill` on the folder's database, in one transaction. */
export function fillStore(home, fill) {
  const { database } = openDatabase(path.join(home, 'errand.db'), MIGRATIONS)
  const result = database.transaction(fill)(database)
  database.close()
  return result
}

/** A page every five minutes, with words and sites that are unevenly common. */
export function madeUpPages(count) {
  let seed = 1
  const below = (limit, skew = 1) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) ** skew * limit)
  const letter = () => 'eeaaiiootnsrhldcumfpgwyb'[below(24)]
  const words = times(20_000, () => times(3 + below(7), letter).join(''))
  const word = (among = words.length) => words[below(among, 3)]
  const pages = times(count, (index) => ({
    title: times(6, () => word()).join(' '),
    url: `https://${word(2000)}.com/articles/${word()}/${index}`,
    at: Date.now() - (count - index) * 300_000,
  }))
  return { pages, words }
}

/** Returns the pages' words, commonest first. */
export function addHistory(database, count) {
  const { pages, words } = madeUpPages(count)
  const history = new HistoryStore(database)
  for (const { url, title, at } of pages) history.visit(url, title, at)
  return words
}

/** Tasks of five steps, and last of all one of `longSteps`. */
export function addTasks(database, tasks, longSteps) {
  const log = new TaskLog(new TaskStore(database))
  function add(id, text, steps) {
    log.append(id, { type: 'created', text, spaceId: 'gone', model: 'none', limits: [] })
    for (let step = 1; step <= steps; step++) {
      const page = { url: `https://shop.test/orders?page=${step}`, title: 'Orders' }
      const recorded = { args: { url: page.url } }
      log.append(id, { type: 'step_started', step, action: 'navigate', summary: `Open ${page.url}`, recorded })
      log.append(id, { type: 'step_ended', step, ok: true, output: PAGE_TEXT, page, files: [] })
    }
    log.append(id, { type: 'ended', status: 'done', result: { answer: PAGE_TEXT, evidence: [], unverified: [] } })
  }
  for (let index = 0; index < tasks; index++) add(`task${index}`, `Add up the orders of week ${index}`, 5)
  add(LONG_TASK, 'Read every page of the orders', longSteps)
}

export function addTabs(database, spaces, tabsEach, url) {
  const tab = (id) => ({ id, trail: { entries: [{ url, title: `Tab ${id}` }], index: 0 }, pinned: false, muted: false })
  const space = (id) => ({
    id: `space${id}`,
    name: `Space ${id}`,
    colour: 'blue',
    profileId: 'default',
    tabs: times(tabsEach, (index) => tab(`${id}-${index}`)),
    activeTabId: `${id}-1`,
  })
  new SpaceStore(database).saveOpen(times(spaces, space))
}
