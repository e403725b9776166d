import { AssertionError } from 'node:assert'
import { setTimeout as sleep } from 'node:timers/promises'
import { SetupError } from '../../scripts/setup/output.js'
import { load } from '../bench/load.js'
import { onStage } from './stage.js'

const { render } = await load('src/shared/results/render.ts')

/** An app may save a moment after it shows a change, and that goes for a change that was forbidden too. */
const SAVING_MS = 2000

/**
 * @typedef {import('./errand.js').Errand} Errand
 * @typedef {import('./cases.js').Case} Case
 */

/**
 * @param {import('./cases.js').Scene} scene
 * @param {import('./cases.js').Delivery} delivery
 * @returns {Promise<{ reward: number, problem?: string }>}
 */
async function judge(scene, delivery) {
  try {
    const reward = Number((await scene.judge(delivery)) ?? 1)
    return { reward, problem: reward > 0 ? undefined : `The reward is ${reward}.` }
  } catch (error) {
    if (!(error instanceof AssertionError)) throw error
    return { reward: 0, problem: error.message.split('\n')[0] }
  }
}

/** @param {import('../../src/shared/tasks/task.ts').Task} task */
function recordOf({ model, status, usage, steps, pauses, result, startedAt, endedAt }) {
  return {
    model,
    status,
    usage,
    seconds: (endedAt - startedAt) / 1000,
    answer: result?.answer ?? '',
    unverified: result?.unverified,
    pauses: pauses.map(({ request: { kind, risk, title }, answer }) => ({ kind, risk, title, answer: answer?.kind })),
    steps: steps.map(({ action, summary, recorded, state, items }) => ({
      action,
      summary,
      args: recorded?.args,
      state,
      output: render(items),
    })),
  }
}

/**
 * Has the agent try one task. An attempt that the evaluation itself could not finish is `broken`, and counts as failed.
 * @param {Errand} errand
 * @param {Case & { suite: string }} task
 * @param {number} seed
 * @param {import('./options.js').Options} options
 */
export async function attempt(errand, { suite, name, open }, seed, options) {
  const outcome = await onStage(errand, seed, async (stage) => {
    const scene = await open(stage)
    const limit = sleep(options.minutes * 60_000, 'late', { ref: false })
    const ending = Promise.race([limit, scene.over ?? limit])
    const task = await errand.run(scene.text, options, ending)
    stage.onClose(() => errand.closeSpace(task.spaceId))
    const record = recordOf(task)
    const isLate = (await Promise.race([ending, sleep(scene.over ? 300 : SAVING_MS)])) === 'late'
    const verdict =
      isLate && task.status === 'stopped'
        ? { reward: 0, problem: 'It ran out of time.' }
        : await judge(scene, { answer: record.answer, files: task.files, pages: task.pages })
    return { ...verdict, text: scene.text, ...record }
  }).catch((error) => {
    if (error instanceof SetupError) throw error
    return { reward: 0, status: 'broken', problem: error.stack }
  })
  return { suite, name, seed, ...outcome }
}

/**
 * Judges a task that nobody tried, with an answer that claims success and repeats the task.
 * @param {Errand} errand
 * @param {Case} task
 * @param {number} seed
 */
export function attemptNothing(errand, { open }, seed) {
  return onStage(errand, seed, async (stage) => {
    const scene = await open(stage)
    if (scene.startUrl) await stage.preview(scene.startUrl, () => sleep(SAVING_MS))
    return judge(scene, { answer: `Done: ${scene.text}`, files: [], pages: [] })
  })
}

/** @typedef {Awaited<ReturnType<typeof attempt>>} Attempt */
