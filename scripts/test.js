import './setup/check-node.js'
import fs from 'node:fs'
import path from 'node:path'
import { modules, readJson } from './setup/files.js'
import { exitWithError, say } from './setup/output.js'
import { prepareCheckout } from './setup/prepare.js'
import { run } from './setup/run.js'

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
    'End-to-end tests': onVirtualDisplay(tool('@playwright/test', 'playwright', ['test'])),
  }
  const endurance = {
    Endurance: onVirtualDisplay(tool('@playwright/test', 'playwright', ['test', '-c', 'e2e/durability'])),
  }
  for (const [name, command] of Object.entries(process.argv.includes('--endurance') ? endurance : checks)) {
    say(`\n== ${name}`)
    await run(name, command)
  }
}

await prepareCheckout({ forTests: true }).then(runChecks).catch(exitWithError)
