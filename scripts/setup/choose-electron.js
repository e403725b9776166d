import fs from 'node:fs'
import path from 'node:path'
import { downloadElectron, downloadFailedRecently, findDownloadedElectron, MIRROR_ADVICE } from './download-electron.js'
import { callerFolder } from './files.js'
import { SetupError } from './output.js'
import { testRuntimeBinary, testRuntimeFitsPlatform } from './test-runtime.js'

/**
 * @typedef {object} Electron
 * @property {'override' | 'release' | 'fallback'} source
 * @property {string} binary The fallback's may not have been unpacked yet.
 */

/** @returns {Promise<Electron>} */
export async function chooseElectron() {
  if (process.env.ERRAND_ELECTRON) {
    const binary = path.resolve(callerFolder, process.env.ERRAND_ELECTRON)
    if (!fs.statSync(binary, { throwIfNoEntry: false })?.isFile()) {
      throw new SetupError(`ERRAND_ELECTRON must name an Electron binary, but ${binary} is not a file.`)
    }
    // The CLI and the tests read it later, from other folders.
    process.env.ERRAND_ELECTRON = binary
    return { source: 'override', binary }
  }

  const skipDownload = testRuntimeFitsPlatform && downloadFailedRecently()
  const release = findDownloadedElectron() ?? (skipDownload ? undefined : await downloadElectron())
  if (release) return { source: 'release', binary: release }
  if (testRuntimeFitsPlatform) return { source: 'fallback', binary: testRuntimeBinary }
  throw new SetupError(`Errand cannot run without Electron.\n${MIRROR_ADVICE}`)
}
