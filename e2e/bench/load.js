import path from 'node:path'
import { runnerImport } from 'vite'
import { root } from '../../scripts/setup/files.js'

/**
 * Imports one of the project's TypeScript files, which Node 20 cannot do by itself.
 * @param {string} file From the project's root.
 */
export async function load(file) {
  return (await runnerImport(path.join(root, file), { configFile: false, logLevel: 'warn' })).module
}
