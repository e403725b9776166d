// The real app with its window, in a data folder of its own.
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { _electron, expect } from '@playwright/test'
import { callerFolder, readJson, root } from '../../scripts/setup/files.js'
import { SetupError } from '../../scripts/setup/output.js'
import { runtimeRecord } from '../bench/machine.js'
import { ownHome } from '../support/own-home.js'
import { modelsFolder } from './paths.js'
import { answerPauses } from './user.js'

const PREVIEW_MS = 60_000
const USAGE_EXIT_CODE = 2

/** @param {import('./options.js').Options} options */
export async function openErrand({ atOnce, minutes }) {
  const home = fs.mkdtempSync(path.join(tmpdir(), 'errand-eval-'))
  // Playwright ends the process itself on Ctrl+C.
  process.once('exit', () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }))
  fs.mkdirSync(modelsFolder, { recursive: true })
  fs.symlinkSync(modelsFolder, path.join(home, 'models'), 'junction')
  const env = { ...process.env, ...ownHome(path.join(home, 'user')), ERRAND_HOME: home }
  const app = await _electron.launch({
    executablePath: process.env.ERRAND_ELECTRON ?? readJson(runtimeRecord).electron,
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), '--ozone-platform=x11', root],
    env,
    timeout: 120_000,
  })
  // Without a listener, Playwright dismisses a page's dialogs before Errand sees them.
  app.context().on('dialog', () => {})
  const ui = await app.firstWindow({ timeout: 120_000 })
  await ui.waitForFunction(() => 'errand' in window)
  const call = (name, input) => ui.evaluate((args) => window.errand.call(...args), [name, input])

  /**
   * @param {string[]} args
   * @param {Promise<unknown>} [ending] Interrupts the command.
   * @returns {Promise<{ code: number, stdout: string, stderr: string }>}
   */
  const cli = (args, ending) =>
    new Promise((resolve) => {
      const place = { env, cwd: callerFolder, maxBuffer: Infinity }
      const child = execFile(
        process.execPath,
        [path.join(root, 'bin', 'errand.cjs'), ...args],
        place,
        (_, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
      )
      void ending?.then(() => child.kill('SIGINT'))
    })

  const isRunning = async () => JSON.parse((await cli(['status', '--json'])).stdout).running
  await expect.poll(isRunning, { timeout: 60_000 }).toBe(true)
  await call('finishWelcome')
  const { taskSettings } = await call('getState')
  await call('changeTaskSettings', { ...taskSettings, atOnce, minutes })
  const leaving = new AbortController()
  const user = answerPauses(ui, call, leaving.signal)

  return {
    /**
     * Runs a task as `errand run` does, until it ends or `ending` comes.
     * @param {string} text
     * @param {{ model?: string, modelUrl?: string }} choice
     * @param {Promise<unknown>} ending
     * @returns {Promise<import('../../src/shared/tasks/task.ts').Task>}
     */
    async run(text, { model, modelUrl }, ending) {
      const flags = [model && ['--model', model], modelUrl && ['--model-url', modelUrl]].filter(Boolean).flat()
      const { code, stdout, stderr } = await cli(['run', text, ...flags, '--json'], ending)
      if (code === USAGE_EXIT_CODE) throw new SetupError(stdout ? JSON.parse(stdout).text : stderr)
      const taskId = stdout && JSON.parse(stdout).id
      if (!taskId) throw new Error(`The task did not start. ${stdout}${stderr}`)
      return call('getTask', { taskId })
    },
    /** @type {import('./cases.js').Stage['preview']} */
    preview: async (url, until) => {
      const space = ['--space', randomUUID()]
      const { stdout, stderr } = await cli(['navigate', url, ...space, '--signed-out'])
      const late = sleep(PREVIEW_MS, undefined, { ref: false }).then(() => {
        throw new Error(`${url} reported nothing. ${stdout}${stderr}`)
      })
      return Promise.race([until(), late]).finally(() => cli(['close', ...space]))
    },
    /** @param {string} spaceId */
    closeSpace: (spaceId) => call('closeSpace', { spaceId }).catch(() => {}),
    async close() {
      leaving.abort()
      await user
      // Playwright would quit as the user does, and wait for an answer about unsaved pages.
      await app.evaluate(() => void process.emit('SIGTERM')).catch(() => {})
      await app.close()
    },
  }
}

/** @typedef {Awaited<ReturnType<typeof openErrand>>} Errand */
