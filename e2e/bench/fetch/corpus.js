// Builds the real pages from npm and Debian packages.
import fs from 'node:fs'
import path from 'node:path'
import { readText, remove } from '../../../scripts/setup/files.js'
import { say } from '../../../scripts/setup/output.js'
import { npm, run } from '../../../scripts/setup/run.js'
import { benchCache, corpusFolder } from '../paths.js'

const NPM_PACKAGES = {
  'admin-lte': '3.1.0',
  'swagger-ui-dist': '5.36.0',
  tiddlywiki: '5.4.1',
  'ag-grid-community': '36.3.0',
  '@readme/oas-examples': '8.2.2',
  todomvc: '0.1.1',
  'startbootstrap-sb-admin-2': '4.1.4',
}
const DEBIAN_PACKAGES = [
  'python3.11-doc',
  'postgresql-doc-15',
  'sqlite3-doc',
  'libjs-jquery',
  'libjs-underscore',
  'libjs-sphinxdoc',
]

const downloads = path.join(benchCache, 'downloads')
const stamp = path.join(corpusFolder, 'sources.json')

/** @param {string[]} command */
const runIn = (command, folder = '') =>
  run(command.join(' '), command, { cwd: path.join(downloads, folder), quiet: true })

async function download() {
  for (const [name, version] of Object.entries(NPM_PACKAGES)) {
    const archive = `${name.replace('@', '').replace('/', '-')}-${version}.tgz`
    fs.mkdirSync(path.join(downloads, name), { recursive: true })
    await runIn(npm(['pack', '--ignore-scripts', `${name}@${version}`]))
    await runIn(['tar', 'xzf', archive, '-C', name, '--strip-components=1'])
  }
  await run(
    'Downloading the manuals from Debian 12 (run "apt-get update" first)',
    ['apt-get', '-qq', 'download', ...DEBIAN_PACKAGES],
    { cwd: downloads, quiet: true },
  )
  for (const file of fs.readdirSync(downloads).filter((name) => name.endsWith('.deb')))
    await runIn(['dpkg-deb', '-x', file, 'debian'])
}

/** The package leaves out plugins/ (jQuery, DataTables and so on), which its own script builds. */
async function buildAdminLte() {
  await runIn(npm(['pkg', 'delete', 'devDependencies', 'scripts']), 'admin-lte')
  await runIn(npm(['install', '--ignore-scripts', '--legacy-peer-deps', '--no-audit']), 'admin-lte')
  await runIn([process.execPath, 'build/npm/Publish.js'], 'admin-lte')
  await remove(path.join(downloads, 'admin-lte', 'node_modules'))
}

/**
 * Follows links, and skips those that point into packages that are not unpacked.
 * @param {string} source
 * @param {string} target
 */
function copy(source, target) {
  const options = { recursive: true, dereference: true, filter: fs.existsSync }
  fs.cpSync(path.join(downloads, source), path.join(corpusFolder, target), options)
}

async function assemble() {
  copy('admin-lte', 'adminlte')
  copy('startbootstrap-sb-admin-2', 'sbadmin2')
  copy('todomvc/examples/react', 'todomvc')
  copy('debian/usr/share/doc/postgresql-doc-15/html', 'postgresql')
  copy('debian/usr/share/doc/python3.11/html', 'python')
  copy('debian/usr/share/doc/sqlite3', 'sqlite')

  copy('swagger-ui-dist', 'swagger')
  copy('@readme/oas-examples/3.0/json/petstore.json', 'swagger/spec.json')
  const initializer = path.join(corpusFolder, 'swagger', 'swagger-initializer.js')
  const localSpec = 'url: "spec.json", validatorUrl: null'
  fs.writeFileSync(initializer, fs.readFileSync(initializer, 'utf8').replace(/url: "https:[^"]*"/, localSpec))

  const render = ['--output', path.join(corpusFolder, 'tiddlywiki'), '--render', '$:/core/save/all', 'index.html']
  await runIn([process.execPath, 'tiddlywiki.js', 'editions/tw5.com', ...render, 'text/plain'], 'tiddlywiki')

  // AG Grid ships no page: the host page and rows are ours, the DOM is the library's.
  copy('ag-grid-community/dist/ag-grid-community.min.js', 'aggrid/ag-grid-community.min.js')
  fs.copyFileSync(path.join(import.meta.dirname, 'aggrid.html'), path.join(corpusFolder, 'aggrid', 'index.html'))
}

export async function ensureCorpus() {
  const sources = JSON.stringify([NPM_PACKAGES, DEBIAN_PACKAGES])
  if (readText(stamp) === sources) return
  say('Fetching the pages, once.')
  await Promise.all([remove(downloads), remove(corpusFolder)])
  await download()
  await buildAdminLte()
  await assemble()
  await remove(downloads)
  fs.writeFileSync(stamp, sources)
}
