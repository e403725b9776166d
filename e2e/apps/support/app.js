import { startRecorder } from './recorder.js'
import { openStage } from './stage.js'

/**
 * @typedef {object} Login
 * @property {string} path Of the page with the form.
 * @property {Record<string, string>} fields What to type, by the field's CSS selector.
 * @property {string} button A CSS selector.
 * @property {string} [opener] The CSS selector of a button that shows the form.
 *
 * @typedef {object} Launched
 * @property {string} url
 * @property {() => Promise<import('./state.js').State>} state
 * @property {Login} [login]
 *
 * @typedef {object} App
 * @property {string} name
 * @property {() => Promise<void>} install Fetches and prepares it, the first time.
 * @property {(stage: import('./stage.js').Stage) => Promise<Launched>} launch Runs it on fresh data.
 * @property {string[]} startPages Paths that lead to all of the app. Two that differ only after `#` do not reload it.
 * @property {string} [ready] The CSS selector of what a start page shows once its scripts have drawn it.
 * @property {number} [savesWithinMs] How long after an input its page may wait before it saves.
 */

/** The password of every seeded account. */
export const PASSWORD = 'plum-Kettle-4816'

/**
 * Starts an installed app behind a recorder.
 * @param {App} app
 * @param {number} seed
 */
export async function start(app, seed = 1) {
  let stage, launched
  const recorder = await startRecorder(() => launched.url)
  async function reset() {
    await stage?.close()
    stage = { ...openStage(seed), publicUrl: recorder.url }
    launched = await app.launch(stage)
  }
  async function stop() {
    recorder.close()
    await stage.close()
  }
  await reset().catch(async (error) => {
    await stop()
    throw error
  })
  return {
    url: recorder.url,
    messages: recorder.messages,
    quietFor: recorder.quietFor,
    /** @returns {Login | undefined} */
    get login() {
      return launched.login
    },
    /** @returns {Promise<import('./state.js').State>} */
    state: () => launched.state(),
    /** Goes back to the seeded data at the same address, which signs everyone out. */
    reset,
    stop,
  }
}

/** @typedef {Awaited<ReturnType<typeof start>>} RunningApp */
