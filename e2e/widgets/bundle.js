import { createHash } from 'node:crypto'
import { createRequire } from 'node:module'
import path from 'node:path'
import { readJson, readText, writeIfChanged } from '../../scripts/setup/files.js'
import { say } from '../../scripts/setup/output.js'

const INLINED = ['.png', '.svg', '.ttf', '.webp', '.woff', '.woff2']

/** @param {string} folder */
function fromPinnedPackages(folder) {
  // Errand's own node_modules is nearer to a page, and has other versions of some of the packages.
  const setup = (build) =>
    build.onResolve({ filter: /^[@a-z]/ }, ({ path: name, kind, resolveDir }) =>
      resolveDir.startsWith(folder) ? undefined : build.resolve(name, { kind, resolveDir: folder }),
    )
  return { name: 'pinned', setup }
}

/**
 * A page's script and style, which are kept until its own source or the packages change.
 * @param {import('./sets.js').Library} library
 * @param {{ folder: string }} packages
 * @returns {Promise<{ js: string, css?: string }>}
 */
export async function bundle({ name, page }, { folder }) {
  const { build } = createRequire(path.join(folder, 'package.json'))('esbuild')
  const common = { entryPoints: [page], bundle: true, write: false, outdir: folder, jsx: 'automatic' }
  const own = await build({ ...common, packages: 'external', format: 'esm', minify: true })
  const hash = createHash('sha256')
    .update(own.outputFiles[0].contents)
    .update(readText(import.meta.filename))
  const file = path.join(folder, 'bundles', `${name}-${hash.digest('hex').slice(0, 12)}.json`)
  const kept = readJson(file)
  if (kept) return kept
  say(`Bundling ${name}, once.`)
  const { outputFiles } = await build({
    ...common,
    minify: true,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: Object.fromEntries(INLINED.map((extension) => [extension, 'dataurl'])),
    plugins: [fromPinnedPackages(folder)],
  })
  const made = Object.fromEntries(outputFiles.map((output) => [path.extname(output.path).slice(1), output.text]))
  writeIfChanged(file, JSON.stringify(made))
  return made
}
