// Times keys and clicks with and without a recording: `node e2e/chores/typing.js [ROUNDS]`, after a build.
import { setTimeout as sleep } from 'node:timers/promises'
import { openStage } from '../apps/support/stage.js'
import { load } from '../bench/load.js'
import { inTurn, median } from '../bench/samples.js'
import { runAgainUnder, virtualDisplay } from '../support/run-again.js'
import { openErrand } from './errand.js'

const ROUNDS = Number(process.argv[2] ?? 6)
const TEXT = 'Ada King, Lima'
/** A hundred words a minute. Every fourth key waits longer, as a typist who thinks. */
const [KEY_MS, THINKING_MS] = [120, 250]
const FIELDS = ['Name', 'Street', 'Town'].map((name) => `<label>${name} <input></label>`).join('')
const rowOf = (_, index) =>
  `<tr><td><a href=/${index}>Order ${index}</a><td>Lima<td>${index % 97}<td><button>Edit</button>`

/** Runs in the page. It notes the time from each input to the end of the frame that answers it. */
function timeInputs() {
  window.delays = []
  let isFirst = true
  const time = ({ timeStamp }, kind) =>
    requestAnimationFrame(() => setTimeout(() => window.delays.push({ kind, ms: performance.now() - timeStamp })))
  addEventListener('pointerdown', (event) => time(event, 'click'))
  addEventListener('keydown', (event) => {
    time(event, event.key === 'Tab' ? 'Tab' : isFirst ? 'first key in a field' : 'other key')
    isFirst = event.key === 'Tab'
  })
}

async function fillIn(page) {
  await page.getByLabel('Name').click()
  for (const [index, key] of [TEXT, TEXT, TEXT]
    .flatMap((text) => [...text.split(''), 'Tab'])
    .slice(0, -1)
    .entries()) {
    await sleep(index % 4 === 3 ? THINKING_MS : KEY_MS)
    await page.keyboard.press(key)
  }
  await sleep(THINKING_MS)
  return page.evaluate(() => window.delays)
}

async function measure(stage) {
  const site = await (await load('e2e/support/site.ts')).startSite()
  stage.onClose(() => site.close())
  const { open, call } = await openErrand(stage)
  const samples = []
  for (const rows of [100, 2000]) {
    const address = site.page(`${FIELDS}<table>${Array.from({ length: rows }, rowOf).join('')}</table>`)
    for (let round = 0; round < ROUNDS; round++)
      for (const isRecorded of inTurn([false, true], round)) {
        const page = await open(address)
        await page.evaluate(timeInputs)
        if (isRecorded) await call('startRecording')
        await sleep(1000)
        for (const delay of await fillIn(page)) samples.push({ rows, isRecorded, ...delay })
        if (isRecorded && (await call('finishRecording')).steps.split('\n').length !== 4)
          throw new Error('A field was missed.')
        await page.close()
      }
  }
  const lines = [...new Set(samples.map(({ rows, kind }) => `${rows} rows, ${kind}`))].map((input) => {
    const times = (isRecorded) =>
      samples
        .filter((each) => `${each.rows} rows, ${each.kind}` === input && each.isRecorded === isRecorded)
        .map(({ ms }) => ms)
    const summary = (all) =>
      [median(all), all.toSorted((a, b) => a - b)[Math.floor(all.length * 0.95)]].map(Math.round).join(' / ')
    return { input, samples: times(true).length, plain: summary(times(false)), recording: summary(times(true)) }
  })
  console.log('Milliseconds from an input to its frame: median / 95th percentile')
  console.table(lines)
}

if (virtualDisplay().length > 0) await runAgainUnder(virtualDisplay())
else {
  const stage = openStage(1)
  await measure(stage).finally(stage.close)
}
