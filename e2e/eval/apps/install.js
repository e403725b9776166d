import path from 'node:path'
import { readJson, writeIfChanged } from '../../../scripts/setup/files.js'
import { say } from '../../../scripts/setup/output.js'
import { npm, run } from '../../../scripts/setup/run.js'
import { appModules, appsFolder } from '../paths.js'

const VERSIONS = { tiddlywiki: '5.4.1', maildev: '3.0.0', 'node-red': '4.1.18', verdaccio: '6.8.0' }

/** Installs the apps outside Errand's own dependencies. */
export async function ensureApps() {
  const isInstalled = ([name, version]) => readJson(path.join(appModules, name, 'package.json'))?.version === version
  if (Object.entries(VERSIONS).every(isInstalled)) return
  say('Fetching the apps, once.')
  writeIfChanged(path.join(appsFolder, 'package.json'), JSON.stringify({ private: true, dependencies: VERSIONS }))
  const install = npm(['install', '--prefix', appsFolder, '--ignore-scripts', '--no-audit', '--no-fund'])
  await run('Installing the apps', install, { cwd: appsFolder, quiet: true })
}
