// The commands on tasks and routines, and scripts, with a nearly empty store and a big one.
import fs from 'node:fs'
import path from 'node:path'
import { load } from '../load.js'
import { outputOf } from './actions.js'
import { routinesFile, times, workbench } from './inputs.js'
import { addTasks, fillStore, LONG_TASK } from './stores.js'
import { requireMatch, SIZES } from './timings.js'

const { createInstance } = await load('e2e/support/errand.ts')
const { startSite } = await load('e2e/support/site.ts')

const AMOUNTS = {
  small: { tasks: 0, longSteps: 5, routines: 1, steps: 2 },
  large: { tasks: 3000, longSteps: 1000, routines: 500, steps: 50 },
}

/** Each case is its row's name, the command, what it must print, and its standard input. */
function casesFor({ routines, steps }, url, folder, round) {
  function saved(name, text) {
    fs.writeFileSync(path.join(folder, name), text)
    return name
  }
  const written = [`Open ${url}`, ...times(steps - 1, (index) => `Type "${index}" into "Notes"`)].join('\n')
  const script = `await navigate('${url}'); for (let n = 1; n < ${steps}; n++) await fill('#notes', 'v' + n); return 'ok'`
  const name = `Notes ${round}`
  return [
    ['tasks', ['tasks'], /Read every page/],
    ['export as JSON', ['export', LONG_TASK], /"steps"/],
    ['export as HTML', ['export', LONG_TASK, '--format', 'html'], /<html/],
    [
      'routine import',
      ['routine', 'import', saved('in.json', routinesFile(routines, `Set ${round}`))],
      /Imported [1-9]/,
    ],
    ['routine list', ['routine', 'list'], /Set 0/],
    ['routine export', ['routine', 'export'], /Set 0/],
    ['routine save --task', ['routine', 'save', `Long ${round}`, '--task', LONG_TASK], /Open/],
    ['routine save --steps', ['routine', 'save', name, '--steps', saved('steps.txt', written)], /Open/],
    ['routine run', ['routine', 'run', name], /./],
    ['run, written as steps', ['run', '-'], /./, written],
    ['script', ['script'], /ok/, script],
    ['routine delete', ['routine', 'delete', name], /Deleted/],
    ['cache stats', ['cache', 'stats'], /./],
  ]
}

export async function commands(timings) {
  const site = await startSite()
  const url = site.page(workbench(20))
  for (const size of SIZES) {
    const [errand, amounts] = [createInstance(), AMOUNTS[size]]
    try {
      fillStore(errand.home, (database) => addTasks(database, amounts.tasks, amounts.longSteps))
      await errand.serve()
      for (const round of timings.rounds)
        for (const [row, args, printed, input] of casesFor(amounts, url, errand.folder, round)) {
          const work = async () => requireMatch(await outputOf(errand, args, input), printed)
          await timings.measure(errand, row, `CLI, ${size}`, work)
        }
    } finally {
      await errand.dispose()
    }
  }
  site.close()
}
