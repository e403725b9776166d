// Measures the window: launch, suggestions and typing. It needs a build and a display, such as `xvfb-run -a`.
import os from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { addHistory, fillStore } from './features/stores.js'
import { epoch, timeLaunch } from './launch.js'
import { load } from './load.js'
import { describeMachine } from './machine.js'
import { number, table, target, targetsTable } from './report.js'
import { median } from './samples.js'

const PAGES = 100_000
const LAUNCHES = 5
const AGENTS = 8
const SENTENCE = 'find the cheapest train to the coast on saturday morning and tell me when it leaves '
const BUSY_PAGE = `<title>Counter</title><button onclick="document.title = total.textContent++">Add</button><p id=total>0</p>`

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]

const { createInstance } = await load('e2e/support/errand.ts')
const { startScriptedModel } = await load('e2e/support/scripted-model.ts')
const { startSite } = await load('e2e/support/site.ts')
const { openWindow } = await load('e2e/support/window.ts')

/** Returns texts to type, from one letter up. */
function fillHistory(home) {
  const words = fillStore(home, (database) => addHistory(database, PAGES))
  const texts = [`${words[0]}.com/articles/${words[1]}`, `${words[2]} ${words[900]}`, 'articles', 'nothing like this']
  return texts.flatMap((text) => Array.from(text, (_, index) => text.slice(0, index + 1)))
}

/** From the window's request to its reply. */
function timeSuggestions({ ui }, texts) {
  return ui.evaluate(async (all) => {
    const times = []
    for (const text of all) {
      const start = performance.now()
      await window.errand.call('suggest', { text, mayComplete: true })
      times.push(performance.now() - start)
    }
    return times
  }, texts)
}

/** From sending each key to the end of the frame that shows it. */
async function timeTyping({ ui }) {
  const field = ui.getByRole('textbox', { name: 'Task', exact: true })
  await field.clear()
  await field.evaluate((element) => {
    const shownAt = (window.shownAt = [])
    const note = () => shownAt.push(performance.timeOrigin + performance.now())
    element.addEventListener('input', () => requestAnimationFrame(() => setTimeout(note)))
  })
  const sentAt = []
  for (const key of SENTENCE.repeat(2)) {
    sentAt.push(epoch())
    await Promise.all([ui.keyboard.press(key), sleep(80)])
  }
  await sleep(1000)
  return (await ui.evaluate(() => window.shownAt)).map((time, index) => time - sentAt[index])
}

/** Each agent's model is a script that has it click every half second. Returns a count of the turns so far. */
async function startAgents({ ui, errand }, url) {
  await ui.evaluate(async (atOnce) => {
    const { taskSettings } = await window.errand.call('getState')
    await window.errand.call('changeTaskSettings', { ...taskSettings, atOnce })
  }, AGENTS)
  const { call } = await errand.connect()
  const models = []
  for (let agent = 0; agent < AGENTS; agent++) {
    const clicks = Array.from({ length: 190 }, () => () => sleep(500, ['click', { target: 'button' }]))
    const model = await startScriptedModel([() => ['navigate', { url }], ...clicks])
    await call({ method: 'startTask', text: `Keep adding at ${url}`, model: 'scripted', modelUrl: model.url })
    models.push(model)
  }
  for (let waited = 0; models.some(({ requests }) => requests.length < 3); waited++) {
    if (waited > 120) throw new Error('Not every agent got to work.')
    await sleep(500)
  }
  return () => models.map(({ requests }) => requests.length)
}

/** The share of a core that each kind of process has used since this was last called. */
async function processorUse({ app, ui }) {
  const window = await app.browserWindow(ui)
  const own = await window.evaluate(({ webContents }) => webContents.getOSProcessId())
  const shares = {}
  for (const { pid, type, cpu } of await app.evaluate((electron) => electron.app.getAppMetrics())) {
    const kind = pid === own ? 'Interface' : type
    shares[kind] = (shares[kind] ?? 0) + cpu.percentCPUUsage * os.availableParallelism()
  }
  return Object.entries(shares).map(([kind, share]) => `${kind} ${number(share, 0)}%`)
}

console.log(`${table('Machine and versions', ['', ''], Object.entries(await describeMachine()))}\n`)
const errand = createInstance()
const site = await startSite()
const times = {}
try {
  const texts = fillHistory(errand.home)
  const first = await openWindow(errand)
  await first.button('Skip for now').click()
  await first.app.close()
  times.launch = []
  for (let round = 0; round < LAUNCHES; round++) times.launch.push(await timeLaunch(errand))

  const win = await openWindow(errand)
  await sleep(1000)
  times.letters = await timeSuggestions(win, 'abcdefghijklmnopqrstuvwxyz'.split(''))
  times.texts = await timeSuggestions(win, texts)
  times.idle = await timeTyping(win)
  const turns = await startAgents(win, site.page(BUSY_PAGE))
  const before = turns()
  await processorUse(win)
  times.busy = await timeTyping(win)
  console.log(`Share of a core during the typing: ${(await processorUse(win)).join(', ')}`)
  console.log(
    `Steps of each agent during the typing: ${turns()
      .map((count, index) => count - before[index])
      .join(', ')}\n`,
  )
  await win.app.close()
} finally {
  site.close()
  await errand.dispose()
}

const rows = Object.entries({
  'Launch to usable': times.launch,
  'Suggestions, one letter': times.letters,
  'Suggestions, longer texts': times.texts,
  'Key to frame, idle': times.idle,
  [`Key to frame, ${AGENTS} agents`]: times.busy,
}).map(([name, values]) => [
  name,
  ...[values.length, median(values), percentile(values, 0.95), Math.max(...values)].map((value) => number(value)),
])
console.log(
  `${table(`The window, with ${number(PAGES)} pages of history (ms)`, ['', 'Samples', 'Median', '95%', 'Slowest'], rows)}\n`,
)
console.log(
  targetsTable([
    target('Launch to usable, median', median(times.launch), { atMost: 1000, unit: ' ms' }),
    target('Suggestions, slowest', Math.max(...times.letters, ...times.texts), { atMost: 30, unit: ' ms' }),
    target(`Key to frame with ${AGENTS} agents, 95%`, percentile(times.busy, 0.95), { atMost: 50, unit: ' ms' }),
  ]),
)
