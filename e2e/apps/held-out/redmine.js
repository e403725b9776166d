// Redmine, holding the issues of a library's renovation.
import fs from 'node:fs'
import { machine } from 'node:os'
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { PASSWORD } from '../support/app.js'
import { fromDebian, installation, runQuietly } from '../support/install.js'
import { startMailSink } from '../support/mail-sink.js'
import { startWebServer } from '../support/process.js'
import { filesIn, sqliteReader, stateOfRows } from '../support/state.js'

const SOURCES = path.join(import.meta.dirname, 'redmine')
const LIBRARIES = `/usr/lib/${machine()}-linux-gnu`
const RUBY_FOLDERS = ['/usr/lib', LIBRARIES].flatMap((lib) =>
  ['vendor_ruby/3.1.0', 'vendor_ruby', '3.1.0'].map((name) => `${lib}/ruby/${name}`),
)
const GEM_FOLDERS = [
  '/usr/lib/ruby/gems/3.1.0',
  '/usr/share/rubygems-integration/3.1.0',
  '/usr/share/rubygems-integration/all',
  `${LIBRARIES}/rubygems-integration/3.1.0`,
]
const VIEW_PREFERENCE = /^(recently_used_project|my_page_|gantt_|diff_type|activity_scope|comments_sorting)/

const packages = fromDebian('redmine', ['redmine', 'redmine-sqlite', 'ruby'])
const unpacked = (file) => path.join(packages.folder, file)
const ruby = unpacked('/usr/bin/ruby3.1')
/** What the system already had was not unpacked, so both places are searched. */
const searchPath = (folders) => [...folders.map(unpacked), ...folders].join(':')

/**
 * Makes a folder one of Debian's instances of Redmine, and gives the variables that select it.
 * @param {string} folder
 * @param {string[]} delivery The lines of YAML that say how mail is sent.
 */
function instanceIn(folder, delivery) {
  const database = path.join(folder, 'redmine.db')
  const configure = (name, yaml) => writeIfChanged(path.join(folder, 'config', name), `production: ${yaml}\n`)
  configure('database.yml', JSON.stringify({ adapter: 'sqlite3', database, timeout: 9000 }))
  configure('configuration.yml', `\n  avatar_server_url: ''\n  email_delivery:\n    ${delivery.join('\n    ')}`)
  const env = {
    LD_LIBRARY_PATH: unpacked(LIBRARIES),
    RUBYLIB: searchPath(RUBY_FOLDERS),
    GEM_PATH: searchPath(GEM_FOLDERS),
    RAILS_ENV: 'production',
    SECRET_KEY_BASE: 'not a secret',
    REDMINE_INSTANCE: path.relative(path.join(site, 'instances'), folder),
  }
  return { database, env }
}

const seeded = installation('redmine-data', filesIn(SOURCES), async (folder) => {
  const dangling = ['instances', 'Gemfile.lock', 'config/database.yml'].map((name) => `/usr/share/redmine/${name}`)
  const filter = (file) => !dangling.map(unpacked).includes(file)
  fs.cpSync(unpacked('/usr/share/redmine'), site, { recursive: true, filter })
  fs.mkdirSync(path.join(site, 'instances'))
  writeIfChanged(path.join(site, 'Gemfile.local'), `gem 'sqlite3', '~> 1.4.0'\ngem 'webrick'\n`)
  // Mail is then sent before the request that caused it is answered.
  writeIfChanged(path.join(site, 'config/additional_environment.rb'), 'config.active_job.queue_adapter = :inline\n')
  const { env } = instanceIn(folder, ['delivery_method: :test'])
  await runQuietly([ruby, path.join(SOURCES, 'seed.rb'), PASSWORD], { cwd: site, env })
})
const site = path.join(seeded.folder, 'site')

/**
 * Redmine keeps most of a user's preferences as YAML in one column. Each gets a column of its own.
 * @param {import('../support/state.js').Row} stored
 */
function withPreferences({ table, row }) {
  if (table !== 'user_preferences') return { table, row }
  const { others, ...columns } = row
  const entries = String(others).split(/^:/m).slice(1)
  return { table, row: { ...columns, ...Object.fromEntries(entries.map((entry) => [entry.split(':')[0], entry])) } }
}

/** @type {Parameters<typeof stateOfRows>[1]} */
function isIncidental(table, column, row) {
  if (table === 'user_preferences') return VIEW_PREFERENCE.test(column)
  // A key for feeds is made by the first page that links to one.
  if (table === 'tokens') return ['session', 'autologin', 'feeds'].includes(row.action)
  // A file is uploaded before the form that it belongs to is sent.
  if (table === 'attachments') return row.container_id === null || column === 'downloads'
  return column === 'last_login_on'
}

/** @type {import('../support/app.js').App} */
export const redmine = {
  name: 'redmine',
  install: () => packages.install().then(seeded.install),
  startPages: [
    '/issues/2',
    '/projects/library/issues',
    '/users',
    '/projects/library/settings/members',
    '/projects/library/wiki',
    '/issues/3/edit',
    '/projects/library/time_entries',
    '/news/1',
    '/projects/library/settings/versions',
    '/my/page',
  ],
  async launch(stage) {
    const mail = await startMailSink(stage)
    // Rails ignores the settings unless the method is a symbol.
    const delivery = ['delivery_method: :smtp', `smtp_settings: { address: 127.0.0.1, port: ${mail.port} }`]
    const { database, env } = instanceIn(stage.folder, delivery)
    fs.copyFileSync(path.join(seeded.folder, 'redmine.db'), database)
    const commandFor = (port) => [ruby, path.join(SOURCES, 'serve.rb'), `${port}`]
    const url = await startWebServer(stage, commandFor, '/login', { cwd: site, env })
    const readRows = await sqliteReader(database)
    async function state() {
      const { lasting, incidental } = stateOfRows((await readRows()).map(withPreferences), isIncidental)
      return { lasting: { ...lasting, ...mail.sent }, incidental }
    }
    const fields = { '#login-form #username': 'admin', '#login-form #password': PASSWORD }
    return { url, state, login: { path: '/login', fields, button: '#login-submit' } }
  },
}
