import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'

export const root = path.resolve(import.meta.dirname, '..', '..')
/** A package that npm installed comes built, with no source and none of the development tools. */
export const isCheckout = fs.existsSync(path.join(root, 'src'))
/** The `errand` command names another for an installed package, whose own folder may be read-only. */
export const cache = process.env.ERRAND_CACHE ?? path.join(root, '.cache')
/** Where Electron's package and the other development tools are. */
export const modules = path.join(isCheckout ? root : path.join(cache, 'tools'), 'node_modules')
export const scratch = path.join(cache, 'tmp')

/** Where the user typed the command. npm moves to the root before it runs a script. */
export const callerFolder = (process.cwd() === root && process.env.INIT_CWD) || process.cwd()

/** @param {string} file */
export function readText(file) {
  try {
    return fs.readFileSync(file, 'utf8')
  } catch {
    return undefined
  }
}

/**
 * Gives undefined for a missing or damaged file, so that whatever made it runs again.
 * @param {string} file
 */
export function readJson(file) {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'))
  } catch {
    return undefined
  }
}

/** @param {string} name */
export function pinnedVersion(name) {
  const { dependencies, devDependencies } = readJson(path.join(root, 'package.json'))
  return String(dependencies[name] ?? devDependencies[name])
}

/**
 * Where a package that the app needs is, which npm may have put beside the app.
 * @param {string} name
 */
export function dependencyFolder(name) {
  return path.dirname(createRequire(import.meta.url).resolve(`${name}/package.json`))
}

/**
 * Replaces the file in one step, so that no reader sees half of it.
 * @param {string} file
 * @param {string | Buffer} content
 */
export function writeIfChanged(file, content) {
  if (fs.existsSync(file) && fs.readFileSync(file).equals(Buffer.from(content))) return
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(`${file}.partial`, content)
  fs.renameSync(`${file}.partial`, file)
}

/** @param {string} target */
export function remove(target) {
  return fs.promises.rm(target, { recursive: true, force: true, maxRetries: 3 })
}

/**
 * @template T
 * @param {(folder: string) => Promise<T>} work
 * @param {string} [parent]
 */
export async function inScratchFolder(work, parent = scratch) {
  fs.mkdirSync(parent, { recursive: true })
  const folder = fs.mkdtempSync(path.join(parent, 'errand-setup-'))
  try {
    return await work(folder)
  } finally {
    await remove(folder)
  }
}

/**
 * Text that changes whenever a file at or under the path is added, removed or written.
 * @param {string} target
 * @returns {string}
 */
export function fingerprint(target) {
  try {
    const stats = fs.statSync(target)
    if (!stats.isDirectory()) return `${target} ${stats.size} ${stats.mtimeMs}\n`
    return fs
      .readdirSync(target)
      .map((name) => fingerprint(path.join(target, name)))
      .join('')
  } catch (error) {
    if (error.code === 'ENOENT') return ''
    throw error
  }
}
