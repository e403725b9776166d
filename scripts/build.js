// Builds the app, the script that runs inside pages, the CLI and the block lists into out/.
import path from 'node:path'
import { build as buildApp } from 'electron-vite'
import { build, runnerImport } from 'vite'
import { buildBlockLists } from './block-lists.js'
import { guardForms } from './guard-forms.js'
import { readJson, root } from './setup/files.js'

process.chdir(root)
const common = { configFile: /** @type {const} */ (false), logLevel: /** @type {const} */ ('warn'), root }

function buildInPage() {
  const lib = { entry: 'src/inpage/index.ts', name: 'errand', formats: ['iife'], fileName: () => 'index.js' }
  return build({ ...common, plugins: [guardForms], build: { lib, outDir: 'out/inpage', target: 'chrome130' } })
}

async function buildCli() {
  const { module } = await runnerImport(path.join(root, 'src/main/actions/manifest.ts'), common)
  const define = {
    ERRAND_ACTIONS: JSON.stringify(JSON.stringify(module.allManifests())),
    ERRAND_VERSION: JSON.stringify(readJson('package.json').version),
  }
  // CommonJS, because Node starts it sooner than a module.
  const output = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name].cjs' }
  const options = { ssr: 'src/cli/main.ts', outDir: 'out/cli', target: 'node20', rolldownOptions: { output } }
  await build({ ...common, define, ssr: { noExternal: true }, build: options })
}

await Promise.all([buildApp({ root, logLevel: 'warn' }), buildInPage(), buildCli(), buildBlockLists()])
