import './setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { modules, readJson } from './setup/files.js'
import { exitWithError, say, SetupError } from './setup/output.js'
import { prepareCheckout } from './setup/prepare.js'
import { run, tryRun } from './setup/run.js'

const LANES = [['window', 'durability', 'outside'], ['safety'], ['pages', 'pages-chromium', 'tasks']]

/**
 * The command line of an installed tool. Skips node_modules/.bin, whose shims need a shell on Windows.
 * @param {string} packageName
 * @param {string} name
 * @param {string[]} args
 */
function tool(packageName, name, args) {
  const folder = path.join(modules, packageName)
  const { bin } = readJson(path.join(folder, 'package.json'))
  return [process.execPath, path.join(folder, typeof bin === 'string' ? bin : bin[name]), ...args]
}

/** @param {string[]} command */
function onVirtualDisplay(command) {
  if (process.platform !== 'linux') return command
  // In a Wayland session Electron would ignore Xvfb and open its windows on the desktop.
  const forceX11 = ['env', '-u', 'WAYLAND_DISPLAY', 'XDG_SESSION_TYPE=x11']
  return [...forceX11, 'xvfb-run', '-a', '-s', '-screen 0 1920x1080x24', ...command]
}

async function runChecks() {
  const canLintTypes = fs.existsSync(path.join(modules, '@oxlint-tsgolint', `${process.platform}-${process.arch}`))
  if (!canLintTypes) say('oxlint-tsgolint has no build for this platform: lint rules that need types are skipped.')

  const checks = {
    Lint: tool('oxlint', 'oxlint', canLintTypes ? ['--type-aware'] : []),
    Formatting: tool('prettier', 'prettier', ['--check', '.']),
    Types: tool('typescript', 'tsc', ['-p', '.']),
    'Unit tests': tool('vitest', 'vitest', ['run']),
  }
  for (const [name, command] of Object.entries(checks)) {
    say(`\n== ${name}`)
    await run(name, command)
  }
  await runEndToEnd()
}

/** @param {string[]} args */
function playwright(args) {
  return onVirtualDisplay(tool('@playwright/test', 'playwright', ['test', ...args]))
}

/** These tests mostly wait. Each lane has a display of its own, so that none takes another's focus. */
async function runEndToEnd() {
  say('\n== End-to-end tests, which report as each lane ends')
  const lanes = process.platform === 'linux' ? LANES : [LANES.flat()]
  const outcomes = await Promise.all(
    lanes.map(async (projects, lane) => {
      // Two xvfb-runs that start together would pick the same display.
      await sleep(lane * 2000)
      const args = [`--output=test-results/${lane}`, ...projects.map((project) => `--project=${project}`)]
      const { ok, output } = await tryRun(playwright(args))
      say(`\n-- ${projects.join(', ')}\n${output}`)
      return ok
    }),
  )
  if (outcomes.includes(false)) throw new SetupError('End-to-end tests failed.')
}

const runEndurance = () => run('Endurance', playwright(['-c', 'e2e/durability']))

await prepareCheckout({ forTests: true })
  .then(process.argv.includes('--endurance') ? runEndurance : runChecks)
  .catch(exitWithError)
