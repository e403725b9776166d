import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fingerprint, readText, remove, root, writeIfChanged } from './files.js'
import { say } from './output.js'
import { run } from './run.js'

const buildScript = path.join('scripts', 'build.js')
/** Kept with the output, so that deleting out/ also forgets the build. */
const builtFrom = path.join(root, 'out', '.built-from')

function hashInputs() {
  const configFiles = fs.readdirSync(root).filter((name) => /^(package|tsconfig).*\.json$|\.config\.\w+$/.test(name))
  const hash = createHash('sha256')
  for (const input of ['src', 'resources', buildScript, path.join('scripts', 'block-lists.js'), ...configFiles])
    hash.update(fingerprint(path.join(root, input)))
  return hash.digest('hex')
}

export async function ensureFreshBuild() {
  // Taken before the build, so that an edit made during it causes another.
  const inputs = hashInputs()
  if (readText(builtFrom) === inputs) return
  say('Building…')
  await remove(builtFrom)
  await run('The build', [process.execPath, buildScript])
  writeIfChanged(builtFrom, inputs)
}
