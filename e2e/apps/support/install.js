// Fetches programs into the cache, outside Errand's own dependencies. Nothing is installed on the system.
import fs from 'node:fs'
import path from 'node:path'
import { cache, readText, remove, writeIfChanged } from '../../../scripts/setup/files.js'
import { say, SetupError } from '../../../scripts/setup/output.js'
import { findOnPath, npm, run, tryRun } from '../../../scripts/setup/run.js'

/**
 * @typedef {object} Installation
 * @property {string} folder
 * @property {() => Promise<void>} install Does nothing if the folder already holds what was asked for.
 */

// Installers write their folder's path into what they install, so it must not go through a link.
const resolved = (folder) => (fs.existsSync(folder) ? fs.realpathSync(folder) : folder)
export const appsCache = resolved(path.join(resolved(cache), 'apps'))

/**
 * @param {string} name
 * @param {unknown} recipe The folder is made again when this changes.
 * @param {(folder: string) => Promise<unknown>} fill
 * @returns {Installation}
 */
export function installation(name, recipe, fill) {
  const folder = path.join(appsCache, name)
  const record = path.join(folder, 'installed.json')
  async function install() {
    if (readText(record) === JSON.stringify(recipe)) return
    say(`Preparing ${name}, once.`)
    await remove(folder)
    fs.mkdirSync(folder, { recursive: true })
    await fill(folder)
    writeIfChanged(record, JSON.stringify(recipe))
  }
  return { folder, install }
}

/**
 * Runs a command that must succeed, and shows its output only if it fails.
 * @param {string[]} command
 * @param {import('../../../scripts/setup/run.js').RunOptions} [options]
 */
export function runQuietly(command, options) {
  return run(command.slice(0, 3).join(' '), command, { ...options, quiet: true })
}

/** @param {string[]} names Any one of them will do. */
export function requireProgram(...names) {
  const found = names.map(findOnPath).find(Boolean)
  if (!found) throw new SetupError(`This app needs ${names.join(' or ')} on the PATH.`)
  return found
}

/**
 * @param {string} name
 * @param {Record<string, string>} dependencies
 */
export function fromNpm(name, dependencies) {
  const { folder, install } = installation(name, dependencies, (prefix) => {
    writeIfChanged(path.join(prefix, 'package.json'), JSON.stringify({ private: true, dependencies }))
    const command = npm(['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund'])
    return runQuietly(command, { cwd: prefix })
  })
  return { folder, install, modules: path.join(folder, 'node_modules') }
}

/**
 * @param {string} name
 * @param {string[]} requirements
 */
export function fromPyPI(name, requirements) {
  const python = path.join(appsCache, name, 'bin', 'python')
  const environment = installation(name, requirements, async (folder) => {
    await runQuietly([requireProgram('python3'), '-m', 'venv', folder])
    await runQuietly([python, '-m', 'pip', 'install', '--disable-pip-version-check', '--no-compile', ...requirements])
  })
  return { ...environment, python }
}

/**
 * @param {string} name
 * @param {string[]} packages
 */
export function fromCondaForge(name, packages) {
  const prefix = path.join(appsCache, name, 'env')
  const options = ['--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge']
  const create = () => runQuietly([requireProgram('micromamba', 'mamba', 'conda'), 'create', ...options, ...packages])
  return { ...installation(name, packages, create), bin: path.join(prefix, 'bin') }
}

/**
 * Debian's links assume that it is unpacked at `/`. Each is pointed at the unpacked file, or else at the system's.
 * @param {string} root
 */
function repairLinks(root) {
  for (const entry of fs.readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (!entry.isSymbolicLink()) continue
    const link = path.join(entry.parentPath, entry.name)
    const meant = path.resolve('/', path.relative(root, entry.parentPath), fs.readlinkSync(link))
    const isUnpacked = fs.lstatSync(path.join(root, meant), { throwIfNoEntry: false })
    fs.unlinkSync(link)
    fs.symlinkSync(isUnpacked ? path.join(root, meant) : meant, link)
  }
}

/**
 * Unpacks the packages, and whatever they need that the system lacks.
 * @param {string} name
 * @param {string[]} packages
 */
export function fromDebian(name, packages) {
  return installation(name, packages, async (folder) => {
    const apt = requireProgram('apt-get')
    const plan = await tryRun([apt, 'install', '--simulate', '--no-install-recommends', ...packages])
    if (!plan.ok) throw new SetupError(`${plan.output}\nThe packages were not found. Run apt-get update.`)
    const missing = [...plan.output.matchAll(/^Inst (\S+)/gm)].map((match) => match[1])
    await runQuietly([apt, 'download', ...new Set([...packages, ...missing])], { cwd: folder })
    for (const file of fs.readdirSync(folder)) {
      await runQuietly(['dpkg', '-x', file, '.'], { cwd: folder })
      await remove(path.join(folder, file))
    }
    repairLinks(folder)
  })
}
