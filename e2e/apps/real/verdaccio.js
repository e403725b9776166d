// Verdaccio, holding a team's packages. It has no uplink.
import { randomBytes } from 'node:crypto'
import path from 'node:path'
import { gzipSync } from 'node:zlib'
import { readText, writeIfChanged } from '../../../scripts/setup/files.js'
import { fromNpm } from '../support/install.js'
import { fetchJson, startWebServer } from '../support/process.js'
import { filesIn } from '../support/state.js'

const { install, modules } = fromNpm('verdaccio', { verdaccio: '6.8.0' })

const CONFIG = {
  storage: './storage',
  auth: { htpasswd: { file: './htpasswd', algorithm: 'bcrypt', rounds: 4 } },
  uplinks: {},
  packages: {
    'internal-*': { access: '$authenticated', publish: '$authenticated' },
    '**': { access: '$all', publish: '$authenticated' },
  },
  web: { gravatar: false },
}

/** @param {import('../support/stage.js').Stage} stage */
async function startRegistry(stage) {
  const { draw, folder } = stage
  writeIfChanged(path.join(folder, 'config.yaml'), JSON.stringify(CONFIG))
  const argsFor = (port) => ['--config', path.join(folder, 'config.yaml'), '--listen', `127.0.0.1:${port}`]
  const script = path.join(modules, 'verdaccio/bin/verdaccio')
  const url = await startWebServer(stage, (port) => [process.execPath, script, ...argsFor(port)], '/-/ping')
  const user = { name: 'builder', password: randomBytes(6).toString('hex') }
  const { token } = await fetchJson(`${url}/-/user/org.couchdb.user:${user.name}`, { method: 'PUT', body: user })

  const tarballOf = (name, version) => gzipSync(`${name}@${version}`)
  async function publish(name, version, description, { readme = description, ...rest } = {}) {
    const file = `${name}-${version}.tgz`
    const tarball = tarballOf(name, version)
    const dist = { tarball: `${url}/${name}/-/${file}` }
    const body = {
      name,
      readme,
      'dist-tags': { latest: version },
      versions: { [version]: { name, version, description, readme, license: 'MIT', dist, ...rest } },
      _attachments: { [file]: { data: tarball.toString('base64'), length: tarball.length } },
    }
    await fetchJson(`${url}/${name}`, { method: 'PUT', body, headers: { authorization: `Bearer ${token}` } })
  }

  const services = ['billing-service', 'search-service', 'upload-service']
  const facts = {
    lastOfOne: `1.${draw('minor', 3, 9)}.${draw('patch', 1, 9)}`,
    laggard: services[draw('laggard', 0, 2)],
    port: draw('port', 2000, 9999),
  }
  for (const version of ['1.0.0', '1.2.0', facts.lastOfOne, '2.0.0', '2.1.0'])
    await publish('date-helpers', version, 'Dates in our house style')
  for (const name of services) {
    const dependencies = { 'date-helpers': name === facts.laggard ? `^${facts.lastOfOne}` : '^2.1.0' }
    await publish(name, '3.0.0', 'One of our services', { dependencies })
  }
  const readme = `# Deploying\n\nProduction listens on port 443. Staging listens on port ${facts.port}.`
  await publish('internal-deploy', '0.4.0', 'How we ship', { readme })

  const state = async () => ({
    lasting: { ...filesIn(path.join(folder, 'storage')), users: readText(path.join(folder, 'htpasswd')) },
    incidental: {},
  })
  const fields = { 'input[name=username]': user.name, 'input[name=password]': user.password }
  const login = { path: '/', opener: '[data-testid=header--button-login]', fields, button: 'form button[type=submit]' }
  return { url, state, login, facts, services, user, tarballOf }
}

/** @type {import('../support/app.js').App} */
export const verdaccio = {
  name: 'verdaccio',
  install,
  launch: startRegistry,
  startPages: ['/', '/-/web/detail/date-helpers', '/-/web/detail/billing-service'],
  ready: 'header',
}
