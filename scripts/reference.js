// Writes docs/reference.md from the action catalog and the command list. With --print, it goes to standard output.
import fs from 'node:fs'
import path from 'node:path'
import { format, resolveConfig } from 'prettier'
import { runnerImport } from 'vite'
import { root } from './setup/files.js'

/** @param {string} file */
async function load(file) {
  const { module } = await runnerImport(path.join(root, file), { configFile: false, logLevel: 'warn', root })
  return module
}

const { allManifests } = await load('src/main/actions/manifest.ts')
const { referencePage } = await load('src/cli/help/reference.ts')
const filepath = path.join(root, 'docs', 'reference.md')
const page = await format(referencePage(allManifests()), { ...(await resolveConfig(filepath)), filepath })
if (process.argv.includes('--print')) process.stdout.write(page)
else fs.writeFileSync(filepath, page)
