// Gitea, holding a team's repository with issues and a pull request.
import fs from 'node:fs'
import { userInfo } from 'node:os'
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { PASSWORD } from '../support/app.js'
import { fromCondaForge, installation, runQuietly } from '../support/install.js'
import { fetchJson, startWebServer } from '../support/process.js'
import { openStage } from '../support/stage.js'
import { filesIn, sqliteReader, stateOfRows } from '../support/state.js'

const program = fromCondaForge('gitea', ['gitea=1.25.5'])
const ISSUES = ['Oven timer is slow', 'Add a rye recipe', 'Typo on the menu', 'Prices are stale', 'Print labels']
const INCIDENTAL_TABLES =
  /^(session|auth_token|notification|issue_user|user_setting|review_state|app_state|system_setting|notice|repo_archiver|repo_indexer_status|language_stat|repo_license|commit_status.*)$/
const INCIDENTAL_COLUMNS = /^(last_login_unix|updated_unix|diff_view_style|theme|language|(git_|lfs_)?size)$/

/** @param {import('../support/stage.js').Stage} stage */
const commandOn = ({ folder }) => [
  path.join(program.bin, 'gitea'),
  '--work-path',
  folder,
  '--config',
  `${folder}/app.ini`,
]

/**
 * @param {import('../support/stage.js').Stage} stage
 * @param {number} port
 */
function configure({ folder, publicUrl }, port) {
  const sections = {
    DEFAULT: { RUN_USER: userInfo().username, I_AM_BEING_UNSAFE_RUNNING_AS_ROOT: true },
    server: {
      HTTP_ADDR: '127.0.0.1',
      HTTP_PORT: port,
      ROOT_URL: publicUrl ?? `http://127.0.0.1:${port}`,
      LOCAL_ROOT_URL: `http://127.0.0.1:${port}/`,
      OFFLINE_MODE: true,
      DISABLE_SSH: true,
    },
    database: { DB_TYPE: 'sqlite3', PATH: `${folder}/data/gitea.db`, SQLITE_JOURNAL_MODE: 'WAL' },
    security: { INSTALL_LOCK: true, DISABLE_WEBHOOKS: true },
    repository: { DISABLE_MIGRATIONS: true },
    picture: { DISABLE_GRAVATAR: true, ENABLE_FEDERATED_AVATAR: false },
    openid: { ENABLE_OPENID_SIGNIN: false, ENABLE_OPENID_SIGNUP: false },
    service: { REQUIRE_SIGNIN_VIEW: true },
    queue: { TYPE: 'channel' },
    indexer: { ISSUE_INDEXER_TYPE: 'db' },
    log: { LEVEL: 'Warn' },
    other: { SHOW_FOOTER_POWERED_BY: false },
    ...Object.fromEntries(
      ['cron.update_checker', 'mirror', 'mailer', 'actions', 'oauth2'].map((name) => [name, { ENABLED: false }]),
    ),
  }
  const lines = Object.entries(sections).flatMap(([name, settings]) => [
    `[${name}]`,
    ...Object.entries(settings).map((setting) => setting.join(' = ')),
  ])
  writeIfChanged(path.join(folder, 'app.ini'), lines.join('\n'))
}

const headers = { authorization: `Basic ${btoa(`ada:${PASSWORD}`)}` }

/** @param {import('../support/stage.js').Stage} stage */
function serve(stage) {
  const commandFor = (port) => {
    configure(stage, port)
    return [...commandOn(stage), 'web']
  }
  const env = { PATH: program.bin + path.delimiter + process.env.PATH, USER: userInfo().username }
  return startWebServer(stage, commandFor, '/api/healthz', { env })
}

/** @param {import('../support/stage.js').Stage} stage */
async function seed(stage) {
  const url = await serve(stage)
  // Nobody signs in as the administrator, whose settings could name other servers.
  for (const name of ['owner', 'ada', 'maria', 'tom']) {
    const account = ['--username', name, '--password', PASSWORD, '--email', `${name}@example.test`]
    await runQuietly([...commandOn(stage), 'admin', 'user', 'create', ...account, '--must-change-password=false'])
  }
  const post = (route, body) => fetchJson(`${url}/api/v1/${route}`, { method: 'POST', body, headers })
  const repo = 'repos/ada/bakery'
  await post('user/repos', { name: 'bakery', auto_init: true, readme: 'Default', default_branch: 'main' })
  for (const name of ['bug', 'idea']) await post(`${repo}/labels`, { name, color: '#2277aa' })
  await post(`${repo}/milestones`, { title: 'Spring' })
  for (const title of ISSUES) await post(`${repo}/issues`, { title, body: `${title}.\n\n- [ ] Look into it` })
  await post(`${repo}/issues/1/comments`, { body: 'It loses a minute an hour.' })
  await post(`${repo}/contents/menu.txt`, { content: btoa('Rye loaf\nLemon tart\n') })
  await post(`${repo}/contents/prices.txt`, { content: btoa('Rye loaf 4\n'), new_branch: 'prices' })
  await post(`${repo}/pulls`, { title: 'Add prices', head: 'prices', base: 'main' })
  await runQuietly([...commandOn(stage), 'manager', 'flush-queues'])
}

const seeded = installation('gitea-data', { ISSUES, PASSWORD }, async (folder) => {
  const stage = { ...openStage(0), folder }
  await seed(stage).finally(stage.close)
})

/** @param {import('../support/stage.js').Stage} stage */
async function launch(stage) {
  const data = path.join(stage.folder, 'data')
  fs.cpSync(path.join(seeded.folder, 'data'), data, { recursive: true })
  const url = await serve(stage)
  // A repository's hooks name the configuration that they were written under.
  await runQuietly([...commandOn(stage), 'admin', 'regenerate', 'hooks'])
  // Gitea draws and stores a user's default picture the first time that anyone sees the user.
  await fetchJson(`${url}/api/v1/users/search`, { headers })
  const readRows = await sqliteReader(path.join(data, 'gitea.db'))
  async function state() {
    const isIncidental = (table, column) => INCIDENTAL_TABLES.test(table) || INCIDENTAL_COLUMNS.test(column)
    const { lasting, incidental } = stateOfRows(await readRows(), isIncidental)
    const wiki = filesIn(path.join(data, 'gitea-repositories/ada/bakery.wiki.git/refs/heads'))
    return { lasting: { ...lasting, wiki }, incidental }
  }
  const fields = { '#user_name': 'ada', '#password': PASSWORD }
  return { url, state, login: { path: '/user/login', fields, button: 'form button.primary' } }
}

/** @type {import('../support/app.js').App} */
export const gitea = {
  name: 'gitea',
  install: () => program.install().then(seeded.install),
  launch,
  startPages: [
    ...['', '/issues', '/issues/1', '/issues/new', '/pulls/6', '/pulls/6/files', '/labels', '/branches']
      .concat('/_edit/main/menu.txt', '/settings/collaboration')
      .map((page) => `/ada/bakery${page}`),
    '/user/settings',
  ],
}
