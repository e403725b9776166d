import PQueue from 'p-queue'
import { writeIfChanged } from '../../scripts/setup/files.js'
import { say, SetupError } from '../../scripts/setup/output.js'
import { closeStages } from '../apps/support/stage.js'
import { attempt, attemptNothing } from './attempt.js'
import { openErrand } from './errand.js'
import { startRelay } from './relay/server.js'
import { describeAttempt, summarise, summaryTable } from './report.js'

/** @typedef {import('./options.js').Options & { cases: import('./cases.js').Case[] }} Options */

/**
 * @param {Options} options
 * @param {(task: import('./cases.js').Case, seed: number) => Promise<void>} work
 */
async function forEachAttempt({ cases, seeds, atOnce }, work) {
  const queue = new PQueue({ concurrency: atOnce })
  await queue.addAll(seeds.flatMap((seed) => cases.map((task) => () => work(task, seed)))).finally(() => queue.clear())
}

/**
 * @param {import('./errand.js').Errand} errand
 * @param {Options} options
 */
async function checkJudges(errand, options) {
  const lenient = []
  await forEachAttempt(options, async (task, seed) => {
    const { problem } = await attemptNothing(errand, task, seed)
    console.log(`${task.name}: ${problem ?? 'COUNTS AS DONE'}`)
    if (!problem) lenient.push(task.name)
  })
  if (lenient.length > 0) throw new SetupError(`These count as done when nothing was done: ${lenient.join(', ')}.`)
  console.log('\nEvery judge fails when nothing was done.')
}

/**
 * @param {import('./errand.js').Errand} errand
 * @param {Options} options
 * @param {AbortSignal} interrupted
 * @param {import('./relay/server.js').Relay} [relay]
 */
async function measure(errand, options, interrupted, relay) {
  const { seeds, minutes, atOnce, output } = options
  const header = { startedAt: new Date().toISOString(), seeds, minutes, atOnce }
  const attempts = []
  await forEachAttempt(options, async (task, seed) => {
    const choice = relay && { model: options.model ?? 'relay', modelUrl: await relay.anotherUrl() }
    const result = await attempt(errand, task, seed, { ...options, ...choice })
    // An attempt that Ctrl+C cut short says nothing about the agent.
    interrupted.throwIfAborted()
    attempts.push(result)
    say(describeAttempt(result))
    writeIfChanged(output, JSON.stringify({ ...header, summary: summarise(attempts), attempts }, undefined, 1))
  })
  console.log(`\n${summaryTable(attempts)}\n\nEach task's transcript is in ${output}`)
  if (attempts.some(({ status }) => status === 'broken')) process.exitCode = 1
}

/** @param {Options} options */
export async function evaluate(options) {
  const relay = options.relayPort ? await startRelay(options.relayPort) : undefined
  const errand = await openErrand(options)
  let closing
  const close = () => (closing ??= Promise.allSettled([closeStages(), errand.close()]).then(() => relay?.close()))
  const interruption = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => {
      interruption.abort(new SetupError('The run was interrupted.'))
      void close().then(() => process.exit(1))
    })
  await (options.checksJudges ? checkJudges : measure)(errand, options, interruption.signal, relay).finally(close)
}
