// better-sqlite3 ships binaries for Node-API 10, which crash older runtimes. The same source built
// against the "experimental" version number loads in all of them.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { cache, dependencyFolder, inScratchFolder, pinnedVersion, writeIfChanged } from './files.js'
import { say } from './output.js'
import { npm, run } from './run.js'

export const PREBUILT_NODE_API = 10
const EXPERIMENTAL_NODE_API = 2147483647

/** The package prefers this file to its prebuilt ones. */
const ADDON = path.join('build', 'Release', 'better_sqlite3.node')

const prelude = fs.readFileSync(path.join(import.meta.dirname, 'deferred-finalizers.h'), 'utf8')

const sqlitePackage = () => dependencyFolder('better-sqlite3')

function cachedAddon() {
  const inputs = [pinnedVersion('better-sqlite3'), process.platform, process.arch, prelude].join()
  return path.join(cache, `better-sqlite3-${createHash('sha256').update(inputs).digest('hex').slice(0, 12)}.node`)
}

/** The programs that `ensureSqliteAddon` will need on Linux. */
export function sqliteBuildTools() {
  return fs.existsSync(cachedAddon()) ? [] : ['g++', 'make', 'python3']
}

/** node-gyp downloads headers unless it is given some, and a closed network forbids that. */
function localHeaderArguments() {
  const prefix = path.resolve(process.execPath, '..', '..')
  return fs.existsSync(path.join(prefix, 'include', 'node', 'node_api.h')) ? [`--nodedir=${prefix}`] : []
}

function findAddonHeaders() {
  return path.dirname(createRequire(path.join(sqlitePackage(), 'package.json')).resolve('node-addon-api'))
}

/**
 * @param {string} file
 * @param {(text: string) => string} change
 */
function edit(file, change) {
  fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')))
}

/**
 * Builds a copy, so that an interrupted build leaves nothing in the installed package.
 * @param {string} work
 */
async function compile(work) {
  for (const name of ['package.json', 'binding.gyp', 'deps', 'lib', 'src']) {
    fs.cpSync(path.join(sqlitePackage(), name), path.join(work, name), { recursive: true })
  }
  fs.cpSync(findAddonHeaders(), path.join(work, 'node_modules', 'node-addon-api'), { recursive: true })
  // Set in the file because Microsoft's compiler ignores CXXFLAGS.
  edit(path.join(work, 'binding.gyp'), (text) =>
    text.replace(/NAPI_VERSION=\d+/, `NAPI_VERSION=${EXPERIMENTAL_NODE_API}`),
  )
  edit(path.join(work, 'src', 'better_sqlite3.cpp'), (text) => prelude + text)

  const command = npm(['run', 'build-release', '--', '--jobs=max', ...localHeaderArguments()])
  await run('Compiling better-sqlite3', command, { cwd: work, quiet: true })
  writeIfChanged(cachedAddon(), fs.readFileSync(path.join(work, ADDON)))
}

export async function ensureSqliteAddon() {
  if (!fs.existsSync(cachedAddon())) {
    say('Compiling better-sqlite3 (once, a minute or two)…')
    // Outside the checkout, whose path may hold a space: node-gyp's makefiles break on one.
    await inScratchFolder(compile, os.tmpdir())
  }
  writeIfChanged(path.join(sqlitePackage(), ADDON), fs.readFileSync(cachedAddon()))
}
