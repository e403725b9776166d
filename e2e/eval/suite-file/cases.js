import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { z } from 'zod'
import { freePort, startServer } from '../../apps/support/process.js'
import { PORT, readSuiteFile } from './read.js'

const COMMAND_MS = 120_000
const VERDICT = z.object({ reward: z.number().min(0).max(1), problem: z.string().nullish() })

/**
 * Runs a command that must succeed, with JSON on its standard input, and gives what it printed.
 * @param {import('../cases.js').Stage} stage
 * @param {string[]} command
 * @param {string} cwd
 * @param {object} input
 */
async function runCommand(stage, [program, ...args], cwd, input) {
  const running = promisify(execFile)(program, args, { cwd, timeout: COMMAND_MS, killSignal: 'SIGKILL' })
  stage.onClose(() => running.child.kill('SIGKILL'))
  // A command may end without reading its input.
  running.child.stdin?.on('error', () => {}).end(JSON.stringify(input))
  const { stdout } = await running.catch((error) => {
    throw error.killed ? new Error(`This did not end within ${COMMAND_MS / 1000} s: ${error.cmd}`) : error
  })
  return stdout
}

/** A judge that gives no verdict has broken, which is not the agent's failure. */
function verdictIn(/** @type {string} */ output) {
  const line = output.trim().split('\n').at(-1) ?? ''
  try {
    return VERDICT.parse(JSON.parse(line))
  } catch {
    throw new Error(`The judge's last line must be JSON with a "reward" from 0 to 1. It was: ${line.slice(0, 200)}`)
  }
}

/**
 * @param {import('./read.js').FileTask} task
 * @param {string} cwd
 * @param {import('../cases.js').Stage} stage
 * @returns {Promise<import('../cases.js').Scene>}
 */
async function open({ id, text, url: address, data, start, reset, judge }, cwd, stage) {
  const port = start && (await freePort())
  const withPort = (/** @type {string} */ part) => part.replaceAll(PORT, String(port))
  const url = withPort(address)
  const run = (command, delivery) =>
    runCommand(stage, command.map(withPort), cwd, { task: { id, text, url, data }, seed: stage.seed, ...delivery })
  const isUp = async () => (await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(10_000) })).status < 500

  if (start) await startServer(stage, start.map(withPort), isUp, { cwd })
  if (reset) await run(reset)
  return {
    text: `At ${url} do this: ${text}`,
    startUrl: url,
    async judge({ answer, files, pages }) {
      const delivery = { answer, files: files.map((file) => file.path), pages: pages.map((page) => page.url) }
      const { reward, problem } = verdictIn(await run(judge, delivery))
      return reward === 0 && problem ? assert.fail(problem) : reward
    },
  }
}

/**
 * @param {string} file
 * @returns {import('../cases.js').Case[]}
 */
export function casesInFile(file) {
  return readSuiteFile(file).map((task) => ({
    name: task.id,
    needs: [],
    sharesServer: !task.start,
    open: (stage) => open(task, path.dirname(file), stage),
  }))
}
