import fs from 'node:fs'
import path from 'node:path'
import { modules, pinnedVersion, readJson, remove, root } from './files.js'
import { say, SetupError } from './output.js'
import { npm, run } from './run.js'

/** npm writes this last, after any kind of install. */
const installRecord = path.join(modules, '.package-lock.json')

function dependenciesMatchLockFile() {
  const wanted = readJson(path.join(root, 'package-lock.json'))?.packages
  if (!wanted) throw new SetupError('package-lock.json is missing or damaged. Restore it from git.')
  const installed = readJson(installRecord)?.packages
  if (!installed) return false

  return Object.entries(wanted).every(([folder, { version, integrity, optional }]) => {
    if (folder === '') return true
    const actual = installed[folder]
    // Builds for other platforms are locked but never installed.
    if (!actual) return optional === true
    return actual.version === version && actual.integrity === integrity && fs.existsSync(path.join(root, folder))
  })
}

export async function ensureDependencies() {
  if (dependenciesMatchLockFile()) return
  say('Installing dependencies…')
  // An interrupted install must not leave the old record vouching for it.
  await remove(installRecord)
  await run('Installing dependencies', npm(['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund']))
}

/** The part of the development tools that an installed package needs, to get an Electron. */
export async function ensureElectronInstaller() {
  const names = ['electron', '@electron/fuses']
  const isThere = (name) => readJson(path.join(modules, name, 'package.json'))?.version === pinnedVersion(name)
  if (fs.existsSync(installRecord) && names.every(isThere)) return
  const wanted = names.map((name) => `${name}@${pinnedVersion(name)}`)
  const options = ['--prefix', path.dirname(modules), '--global=false', '--ignore-scripts', '--no-audit', '--no-fund']
  await run("Getting Electron's installer", npm(['install', ...options, ...wanted]), { quiet: true })
}
