// Measures the check of a long answer, and a task of 1,000 steps in the window.
// It needs a build and a display, such as `xvfb-run -a`.
import { fillStore } from './features/stores.js'
import { load } from './load.js'
import { describeMachine } from './machine.js'
import { median } from './samples.js'

const [STEPS, ROWS, ROWS_A_STEP, RUNS] = [1000, 500, 25, 5]
const HEADER = 'Order|Customer|Placed|Qty|Total'
const PAGE = { url: 'https://shop.test/orders', title: 'Orders' }

const { checkAnswer } = await load('src/main/tasks/check/check-answer.ts')
const { rowLine } = await load('src/shared/results/lines.ts')
const { reduceTask } = await load('src/shared/tasks/task.ts')
const { TaskStore } = await load('src/main/store/task-store.ts')
const { TaskLog } = await load('src/main/tasks/task-log.ts')
const { createInstance } = await load('e2e/support/errand.ts')
const { openWindow } = await load('e2e/support/window.ts')

const letters = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
const row = (id) =>
  `${100_000 + id}|Shop ${letters(id % 3001)}|Mar ${1 + (id % 28)}, 2026|${1 + (id % 9)}|$${((id * 7919) % 99_991) / 100}`
const rowsFrom = (first, length) => Array.from({ length }, (_, index) => row(first + index))
const LONG_ANSWER = [HEADER, '-|-|-|-|-', ...rowsFrom(0, ROWS)].map((line) => `|${line}|`).join('\n')

/** The log of a task that looks at one page of the orders in each step. */
function eventsOf(steps) {
  const looks = Array.from({ length: steps }, (_, index) => {
    const step = index + 1
    const rows = [HEADER, ...rowsFrom(index * ROWS_A_STEP, ROWS_A_STEP)].map((line) => rowLine(line.split('|')))
    const items = [
      { kind: 'page', version: step, ...PAGE },
      { kind: 'lines', lines: [{ heading: 1, parts: ['Orders'] }, ...rows] },
    ]
    return [
      { type: 'step_started', step, action: 'snapshot', summary: `Look at page ${step} of the orders` },
      { type: 'step_ended', step, ok: true, items, page: PAGE, files: [] },
    ]
  })
  return [{ type: 'created', text: 'A long task', spaceId: 'gone', model: 'none', limits: [] }, ...looks.flat()]
}

const taskOf = (steps) =>
  eventsOf(steps).reduce((task, event) => reduceTask('a1', task, { ...event, at: Date.now() }), undefined)

function timeCheck(answer, steps) {
  const times = Array.from({ length: RUNS }, () => {
    const task = taskOf(steps)
    return [0, 1].map(() => {
      const start = performance.now()
      if (checkAnswer(answer, task).unverified.length > 0) throw new Error('A true answer was not verified.')
      return performance.now() - start
    })
  })
  const [first, again] = [0, 1].map((round) => median(times.map((each) => each[round])).toFixed(0))
  return `${first} ms, and ${again} ms when checked again`
}

function addLongTask(database) {
  const log = new TaskLog(new TaskStore(database))
  for (const event of eventsOf(STEPS)) log.append('a1', event)
  log.append('a1', { type: 'ended', status: 'done', result: checkAnswer(LONG_ANSWER, log.get('a1')) })
}

/** From a click to the frame after `selector` matches. */
function timeClick(button, selector) {
  return button.evaluate(async (element, wanted) => {
    const start = performance.now()
    element.click()
    while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame)
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    return `${(performance.now() - start).toFixed(0)} ms`
  }, selector)
}

/** The time between frames, moving 100 px in each. */
function timeScrolling(scroller) {
  return scroller.evaluate(async (element) => {
    const times = []
    for (let top = 0; top < element.scrollHeight; top += 100) {
      element.scrollTop = top
      times.push(await new Promise(requestAnimationFrame))
    }
    const gaps = times.slice(1).map((time, index) => time - times[index])
    const at = (share) => gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length * share)].toFixed(1)
    return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, over ${gaps.length} frames`
  })
}

const figures = {
  'Check a sentence against 10 steps': timeCheck('Order 100003 has a quantity of 4.', 10),
  'Check 500 rows against 20 steps': timeCheck(LONG_ANSWER, ROWS / ROWS_A_STEP),
  'Check 500 rows against 1,000 steps': timeCheck(LONG_ANSWER, STEPS),
}
const errand = createInstance()
fillStore(errand.home, addLongTask)
const win = await openWindow(errand)
try {
  await win.button('Skip for now').click()
  const listed = win.ui.getByRole('list', { name: 'Earlier tasks' }).getByRole('button')
  figures['Open that task'] = await timeClick(listed, '.result table')
  figures['Show its 1,000 steps'] = await timeClick(win.ui.locator('.unfold'), '.step')
  figures['Scroll through them'] = await timeScrolling(win.ui.locator('.task-body'))
} finally {
  await win.app.close()
  await errand.dispose()
}
for (const [name, figure] of Object.entries({ ...(await describeMachine()), ...figures }))
  console.log(`${name}: ${figure}`)
