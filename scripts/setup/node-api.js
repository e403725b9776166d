import path from 'node:path'
import { cache, fingerprint, readJson, writeIfChanged } from './files.js'
import { SetupError } from './output.js'
import { tryRun } from './run.js'

const lastAnswer = path.join(cache, 'node-api.json')

/**
 * The newest Node-API version that an Electron binary supports.
 * @param {string} binary
 * @returns {Promise<number>}
 */
export async function nodeApiVersionOf(binary) {
  const key = fingerprint(binary)
  const known = readJson(lastAnswer)
  if (known?.key === key) return known.version

  const { output } = await tryRun([binary, '-p', '"napi " + process.versions.napi'], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
    signal: AbortSignal.timeout(30_000),
  })
  const version = Number(/^napi (\d+)/m.exec(output)?.[1])
  if (!version) throw new SetupError(`${output}\n${binary} does not run as Electron.`)
  writeIfChanged(lastAnswer, JSON.stringify({ key, version }))
  return version
}
