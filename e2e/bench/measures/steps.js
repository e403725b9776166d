import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../../../scripts/setup/output.js'
import { least, samplesTable, target } from '../report.js'
import { geometricMean, inTurn, Samples, timed } from '../samples.js'
import { leaveFor } from '../site/in-page.js'
import { ERRAND, ERRAND_CLI, startTools } from '../tools/tools.js'
import { LATE_STEPS, STEPS } from './step-list.js'

const ROUNDS = 3
const LATE_ROUNDS = 1
const EFFECT_DEADLINE_MS = 2000
const NOT_SHOWN = 'result not shown'

/**
 * Takes a step from a fresh page, and fails unless the page itself confirms the effect.
 * @param {import('../tools/tools.js').Tool} tool
 * @param {import('./step-list.js').Step} step
 */
async function takeStep(tool, step) {
  const { site } = tool
  if (step.store) await site.evaluate((entries) => void Object.assign(localStorage, entries), step.store)
  await tool.visit(step.page)
  if (step.prepare) await site.evaluate(step.prepare)
  const controls = tool.controlsIn(await (tool.baseline ?? tool.snapshot)())
  const act = step.aim(tool, (role, name = /^/) => {
    const found = controls.filter((control) => control.role === role && name.test(control.name.trim()))
    if (found.length === 0) throw new Error(`Its snapshot has no ${role} named ${name}.`)
    return found
  })

  const hasEffect = async () => (await site.evaluate(step.effect)).includes(step.expected)
  if (await hasEffect()) throw new Error('The page was in its final state before the step.')
  const sample = await timed(act)
  for (const giveUpAt = performance.now() + EFFECT_DEADLINE_MS; !(await hasEffect()); await sleep(50)) {
    if (performance.now() > giveUpAt) throw new Error(`The step had no effect. The reply: ${sample.text}`)
  }
  await site.loading(() => site.evaluate(leaveFor, '/own/empty'))
  return sample
}

/**
 * @param {import('../tools/tools.js').Tool[]} tools
 * @param {Record<string, import('./step-list.js').Step>} list
 * @param {number} rounds
 * @param {Record<string, Record<string, string>>} replies Gains the last reply of each tool to each step.
 */
async function measureSteps(tools, list, rounds, replies) {
  const samples = new Samples()
  for (const [name, step] of Object.entries(list)) {
    say(`  ${name}`)
    replies[name] = {}
    for (let round = 0; round < rounds; round++) {
      for (const tool of inTurn(tools, round)) {
        await samples.attempt(name, tool.label, async () => {
          const sample = await takeStep(tool, step)
          samples.add(name, tool.label, sample)
          replies[name][tool.label] = sample.text
          if (!sample.text.includes(step.news)) samples.addFault(name, tool.label, NOT_SHOWN)
        })
      }
    }
  }
  return samples
}

/** @type {import('../options.js').Measure} */
export async function steps({ forms, repeats }) {
  const tools = await startTools(forms, 'steps')
  const replies = {}
  const prompt = await measureSteps(tools, STEPS, repeats ?? ROUNDS, replies)
  const late = await measureSteps(tools, LATE_STEPS, repeats ?? LATE_ROUNDS, replies)

  const labels = tools.map(({ label }) => label)
  const peers = labels.filter((label) => label !== ERRAND && label !== ERRAND_CLI)
  const againstBest = (key) =>
    geometricMean(
      Object.keys(STEPS).map(
        (name) => prompt.cell(name, ERRAND)[key] / least(peers.map((peer) => prompt.cell(name, peer)[key])),
      ),
    )
  const faultless = (samples) =>
    labels.includes(ERRAND)
      ? Object.keys(samples.rows).filter((name) => samples.cell(name, ERRAND).faults.length === 0).length
      : NaN
  return {
    tables: [
      samplesTable('Steps: the action and the new state (ms / tokens)', prompt, labels),
      samplesTable('Late results (ms / tokens)', late, labels, { hasMean: false }),
    ],
    targets: [
      target('Steps: speed against the fastest peer on each', 1 / againstBest('ms'), { atLeast: 2, unit: '×' }),
      target('Steps: tokens against the fewest on each', againstBest('tokens'), { atMost: 0.5, unit: '×' }),
      target('Steps done and shown', faultless(prompt), { atLeast: Object.keys(STEPS).length }),
      target('Late results shown', faultless(late), { atLeast: Object.keys(LATE_STEPS).length }),
    ],
    data: { prompt, late, replies },
  }
}
