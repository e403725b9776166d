// Django's admin, holding a shop's orders.
import fs from 'node:fs'
import path from 'node:path'
import { PASSWORD } from '../support/app.js'
import { fromPyPI, installation, runQuietly } from '../support/install.js'
import { startWebServer } from '../support/process.js'
import { filesIn, sqliteReader, stateOfRows } from '../support/state.js'

const SOURCES = path.join(import.meta.dirname, 'django')
const { install, python } = fromPyPI('django', ['django==5.2.20'])

/** @param {string} folder */
const envFor = (folder) => ({
  DATABASE: path.join(folder, 'shop.db'),
  DJANGO_SETTINGS_MODULE: 'settings',
  PYTHONPATH: path.join(seeded.folder, 'site'),
})

// It runs from a copy, so that Python's compiled files stay out of the source.
const seeded = installation('django-data', filesIn(SOURCES), (folder) => {
  fs.cpSync(SOURCES, path.join(folder, 'site'), { recursive: true })
  return runQuietly([python, path.join(folder, 'site', 'seed.py'), PASSWORD], { env: envFor(folder) })
})

/** @type {import('../support/app.js').App} */
export const django = {
  name: 'django',
  install: () => install().then(seeded.install),
  startPages: ['shop/order/', 'shop/product/', 'shop/order/2/change/', 'auth/user/', 'auth/user/2/change/', ''].map(
    (page) => `/admin/${page}`,
  ),
  async launch(stage) {
    const env = envFor(stage.folder)
    fs.copyFileSync(envFor(seeded.folder).DATABASE, env.DATABASE)
    const commandFor = (port) => [python, '-m', 'django', 'runserver', '--noreload', `127.0.0.1:${port}`]
    const url = await startWebServer(stage, commandFor, '/admin/login/', { env })
    const readRows = await sqliteReader(env.DATABASE)
    const isIncidental = (table, column) => table === 'django_session' || column === 'last_login'
    const fields = { '#id_username': 'admin', '#id_password': PASSWORD }
    return {
      url,
      state: async () => stateOfRows(await readRows(), isIncidental),
      login: { path: '/admin/login/?next=/admin/', fields, button: '#login-form [type=submit]' },
    }
  },
}
