// The window's lists, imports, clearing and start, with a nearly empty store and a big one.
import fs from 'node:fs'
import path from 'node:path'
import { timeLaunch } from '../launch.js'
import { load } from '../load.js'
import { bookmarkFile, routinesFile } from './inputs.js'
import { addHistory, addTabs, addTasks, fillStore, LONG_TASK } from './stores.js'
import { SIZES } from './timings.js'

const { commands } = await load('e2e/support/commands.ts')
const { createInstance } = await load('e2e/support/errand.ts')
const { startSite } = await load('e2e/support/site.ts')
const { openWindow } = await load('e2e/support/window.ts')

const AMOUNTS = {
  small: { pages: 100, bookmarks: 20, tasks: 1, longSteps: 5, routines: 1, spaces: 1, tabsEach: 1 },
  large: { pages: 100_000, bookmarks: 20_000, tasks: 3000, longSteps: 1000, routines: 500, spaces: 20, tabsEach: 25 },
}
const DAY_MS = 24 * 3600_000

/** Runs `use` with an instance of each size, whose first-run screen has been seen. */
async function withStores(use) {
  const site = await startSite()
  for (const size of SIZES) {
    const [errand, amounts] = [createInstance(), AMOUNTS[size]]
    try {
      const words = fillStore(errand.home, (database) => {
        database.exec("INSERT INTO settings VALUES ('welcomed', 'true')")
        addTasks(database, amounts.tasks, amounts.longSteps)
        addTabs(database, amounts.spaces, amounts.tabsEach, site.page('<title>A page</title>'))
        return addHistory(database, amounts.pages)
      })
      await use(errand, `Window, ${size}`, { ...amounts, words })
    } finally {
      await errand.dispose()
    }
  }
  site.close()
}

/** Each case is its row's name, the work, and what leads up to it. */
function casesFor(win, { bookmarks, routines, words }, round) {
  const { ui, errand } = win
  const { call } = commands(win)
  const drawn = (selector) =>
    ui.evaluate(async (wanted) => {
      while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame)
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    }, selector)
  const screen = (label, row) => () => win.menu(label).then(() => drawn(`[aria-label="${label}"] ${row}`))
  const file =
    (name, text = '') =>
    () => {
      fs.writeFileSync(path.join(errand.folder, name), text)
      return win.chooseFile(path.join(errand.folder, name))
    }
  const newest = async () => (await call('listHistory', { query: '', limit: 1 }))[0].id
  return [
    ['Open History', screen('History', 'li')],
    ['Search history, a common word', () => call('listHistory', { query: 'articles', limit: 100 })],
    ['Search history, no match', () => call('listHistory', { query: 'qqqq', limit: 100 })],
    ['Remove a history entry', async () => call('removeHistoryEntry', { id: await newest() })],
    ['Import bookmarks', () => call('importBookmarks'), file('in.html', bookmarkFile(bookmarks, `set${round}x`))],
    ['Open Bookmarks', screen('Bookmarks', 'li')],
    ['Search bookmarks, no match', () => call('listBookmarks', { query: 'qqqq', limit: 100, folderId: null })],
    ['Export bookmarks', () => call('exportBookmarks'), file('out.html')],
    ['Open Overview', screen('Overview', 'li')],
    ['Import routines', () => call('importRoutines'), file('in.json', routinesFile(routines, `Set ${round}`))],
    ['Open Routines', screen('Routines', 'li')],
    ['Open a tab', () => call('newTab', {}).then(() => drawn('.new-tab'))],
    ['Update the window', () => call('chooseSearchEngine', { engine: 'duckduckgo' }).then(() => drawn('body'))],
    ['Search tasks, no match', () => call('searchTasks', { query: 'qqqq' })],
    ['Export a task as HTML', () => call('exportTask', { taskId: LONG_TASK, format: 'html' }), file('task.html')],
    ['Clear the history of one site', () => call('clearData', { what: ['history'], site: `${words[round]}.com` })],
  ]
}

export function library(timings) {
  return withStores(async (errand, column, amounts) => {
    const win = await openWindow(errand)
    await win.button('Overview').waitFor()
    for (const round of timings.rounds)
      for (const [row, ...steps] of casesFor(win, amounts, round)) await timings.measure(errand, row, column, ...steps)
    // These leave nothing for another round.
    for (const [span, days] of Object.entries({ 'a day': 1, 'four weeks': 28, 'all time': undefined })) {
      const since = days && Date.now() - days * DAY_MS
      const clear = () => commands(win).call('clearData', { what: ['history'], since })
      await timings.measure(errand, `Clear the history of ${span}`, column, clear)
    }
    await win.app.close()
  })
}

export function start(timings) {
  return withStores(async (errand, column) => {
    for (const _ of timings.rounds) timings.samples.add('Launch to usable', column, { ms: await timeLaunch(errand) })
  })
}
