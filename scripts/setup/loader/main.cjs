// Goes in <runtime>/resources/app. Stands in for default_app.asar, so that
// `electron [switches] [-r module] <appdir|file> [args]` behaves as in a stock build.
const { app } = require('electron')
const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')

// Confining it here covers every way of starting it.
require('./confine.cjs')

function fail(error) {
  console.error('App threw an error during load\n', error)
  app.exit(1)
}

function load() {
  const argv = process.argv.slice(1)
  const preloads = []
  let target
  for (let i = 0; i < argv.length && !target; i++) {
    if (argv[i] === '-r' || argv[i] === '--require') preloads.push(argv[++i])
    else if (argv[i] === '-v' || argv[i] === '--version') {
      console.log(`v${process.versions.electron}`)
      return app.exit(0)
    } else if (!argv[i].startsWith('-')) target = path.resolve(argv[i])
  }
  if (!target) throw new Error('usage: electron [-r module] <appdir|file>')
  for (const preload of preloads) require(require.resolve(preload, { paths: [process.cwd()] }))

  Object.defineProperty(process, 'defaultApp', { value: true, enumerable: true })
  const manifest = path.join(target, 'package.json')
  const pkg = fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')) : undefined
  const entry = require.resolve(pkg ? path.resolve(target, pkg.main ?? 'index.js') : target)
  if (pkg?.version) app.setVersion(pkg.version)
  if (pkg?.productName ?? pkg?.name) app.name = pkg.productName ?? pkg.name
  app.setAppPath(pkg ? target : path.dirname(entry))
  return import(pathToFileURL(entry).href)
}
module.exports = { load, fail }
