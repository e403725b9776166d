import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { root } from './files.js'
import { shareLockWith } from './lock.js'
import { SetupError } from './output.js'

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env] Added to this process's environment.
 * @property {AbortSignal} [signal]
 * @property {boolean} [quiet] Collect the output instead of showing it.
 */

/**
 * Runs a command that may fail. It never gets our stdin or stdout, which belong to the CLI.
 * @param {string[]} command
 * @param {RunOptions} [options]
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export function tryRun([program, ...args], { cwd = root, env, signal, quiet = true } = {}) {
  const target = quiet ? 'pipe' : process.stderr.fd
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    signal,
    stdio: ['ignore', target, target],
  })
  shareLockWith(child)
  return new Promise((resolve) => {
    let output = ''
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (text) => (output += text))
    child.on('error', (error) => (output += error.message))
    child.on('close', (code) => resolve({ ok: code === 0, output: output.trim() }))
  })
}

/**
 * Runs a command that must succeed, with its output on stderr.
 * @param {string} purpose Completes "… failed."
 * @param {string[]} command
 * @param {RunOptions} [options]
 */
export async function run(purpose, command, options) {
  const { ok, output } = await tryRun(command, { quiet: false, ...options })
  if (!ok) throw new SetupError(`${output}\n${purpose} failed.`)
}

/** @param {string} name */
export function findOnPath(name) {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file))
}

/**
 * The command line for npm. Prefers its script, because npm.cmd on Windows runs only through a shell.
 * @param {string[]} args
 */
export function npm(args) {
  const bundledWith = (/** @type {string} */ file) => path.join(path.dirname(file), 'node_modules/npm/bin/npm-cli.js')
  const script = [process.env.npm_execpath, bundledWith(findOnPath('npm.cmd') ?? process.execPath)].find(
    (file) => file?.endsWith('npm-cli.js') && fs.existsSync(file),
  )
  const launcher = process.platform === 'win32' ? ['cmd.exe', '/d', '/c', 'npm'] : ['npm']
  // The log level hides engine warnings: the packages that ask for a newer Node run inside Electron.
  return [...(script ? [process.execPath, script] : launcher), '--loglevel=error', '--no-update-notifier', ...args]
}
