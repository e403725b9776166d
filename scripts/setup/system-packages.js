import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { readText } from './files.js'
import { say, SetupError } from './output.js'
import { findOnPath, run, tryRun } from './run.js'

/** @typedef {{ name: string, debianPackage: string }} Missing */

/** Electron's other libraries come with GTK. */
const LIBRARY_PACKAGES = {
  'libgtk-3.so.0': 'libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libnssutil3.so': 'libnss3',
  'libsmime3.so': 'libnss3',
  'libnspr4.so': 'libnss3',
  'libasound.so.2': 'libasound2',
  'libgbm.so.1': 'libgbm1',
  'libdrm.so.2': 'libgbm1',
}
const RENAMED_FOR_64_BIT_TIME = new Set(['libgtk-3-0', 'libasound2'])
/** Any other program is in the package of its own name. */
const PROGRAM_PACKAGES = {
  'xvfb-run': 'xvfb',
  'gnome-keyring-daemon': 'gnome-keyring',
  'secret-tool': 'libsecret-tools',
  'dbus-daemon': 'dbus',
  'dbus-send': 'dbus',
}

/** @param {string} binary */
async function findMissingLibraries(binary) {
  if (fs.existsSync(binary)) {
    // Through a symbolic link, ldd would miss the libraries that lie next to the binary.
    const { output } = await tryRun(['ldd', fs.realpathSync(binary)], { env: { LC_ALL: 'C' } })
    return [...new Set(output.match(/\S+(?= => not found)/g))]
  }
  // Before the binary is unpacked, look for the known ones, so that the user gets one command and not two.
  const { ok, output } = await tryRun(['/sbin/ldconfig', '-p'])
  return ok ? Object.keys(LIBRARY_PACKAGES).filter((library) => !output.includes(library)) : []
}

async function hasFont() {
  const folders = ['/usr/share/fonts', '/usr/local/share/fonts', path.join(os.homedir(), '.local/share/fonts')]
  const holdsFont = (/** @type {string} */ folder) =>
    fs.existsSync(folder) && fs.readdirSync(folder, { recursive: true }).some((name) => /\.(ttf|ttc|otf)$/i.test(name))
  if (folders.some(holdsFont)) return true
  // Slower, but it knows every other place.
  const { ok, output } = await tryRun(['fc-list'])
  return ok && output !== ''
}

/**
 * @param {string} binary
 * @param {string[]} programs
 * @returns {Promise<Missing[]>}
 */
async function findMissing(binary, programs) {
  const [libraries, foundFont] = await Promise.all([findMissingLibraries(binary), hasFont()])
  return [
    ...libraries.map((name) => ({ name, debianPackage: LIBRARY_PACKAGES[name] ?? 'libgtk-3-0' })),
    ...programs
      .filter((name) => !findOnPath(name))
      .map((name) => ({ name, debianPackage: PROGRAM_PACKAGES[name] ?? name })),
    ...(foundFont ? [] : [{ name: 'a font', debianPackage: 'fonts-liberation' }]),
  ]
}

/** @param {Missing[]} missing */
function packagesFor(missing) {
  // Debian 13 and Ubuntu 24.04 renamed many libraries. What is installed tells, even before `apt-get update`.
  const usesNewNames = /^Package: \S+t64$/m.test(readText('/var/lib/dpkg/status') ?? '')
  const packages = new Set(missing.map(({ debianPackage }) => debianPackage))
  return [...packages].map((name) => (usesNewNames && RENAMED_FOR_64_BIT_TIME.has(name) ? `${name}t64` : name))
}

/** @param {Missing[]} missing */
const describe = (missing) => `This system lacks ${missing.map(({ name }) => name).join(', ')}.`

/** @param {string[]} packages */
async function install(packages) {
  say(`Installing ${packages.join(', ')}…`)
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, quiet: true }
  const apt = ['apt-get', '-o', 'DPkg::Lock::Timeout=300']
  // Neither has to succeed: the first finishes an interrupted install, and the second fails over any one dead source.
  await tryRun(['dpkg', '--configure', '-a'], options)
  await tryRun([...apt, 'update'], options)
  await run('Installing system packages', [...apt, 'install', '-y', '--no-install-recommends', ...packages], options)
}

/**
 * On Linux, sees to the binary's libraries, a font and the given programs.
 * @param {string} binary
 * @param {string[]} programs
 */
export async function ensureSystemPackages(binary, programs) {
  if (process.platform !== 'linux') return
  const missing = await findMissing(binary, programs)
  if (missing.length === 0) return

  const packages = packagesFor(missing)
  if (!findOnPath('apt-get')) {
    throw new SetupError(
      `${describe(missing)}\nInstall your distribution's packages for these (Debian's are ${packages.join(' ')}) and run this again.`,
    )
  }
  if (process.getuid?.() !== 0) {
    const command = `sudo apt-get update && sudo apt-get install -y ${packages.join(' ')}`
    throw new SetupError(`${describe(missing)}\nRun this, then try again:\n\n  ${command}\n`)
  }
  await install(packages)
  const stillMissing = await findMissing(binary, programs)
  if (stillMissing.length > 0) throw new SetupError(`${describe(stillMissing)} Install that and run this again.`)
}
