// WordPress with MariaDB, holding a bakery's blog.
import fs from 'node:fs'
import { userInfo } from 'node:os'
import path from 'node:path'
import { PASSWORD } from '../support/app.js'
import { debian, libraryEnv, php, startPhp, unpacked } from '../support/debian.js'
import { installation, runQuietly } from '../support/install.js'
import { startMailSink } from '../support/mail-sink.js'
import { accepts, startServer } from '../support/process.js'
import { openStage } from '../support/stage.js'
import { filesIn, outputOf, stateOfRows } from '../support/state.js'

const SOURCES = path.join(import.meta.dirname, 'wordpress')
const SMALL_DATABASE = ['--innodb-log-file-size=4M', '--innodb-buffer-pool-size=32M', `--user=${userInfo().username}`]
const INCIDENTAL_NAMES = {
  wp_options:
    /^(_(site_)?transient_|cron$|recently_|can_compress|.*_(key|salt)$|.*\.lock$|.*_children$|theme_mods_|rewrite_rules|https_detection_errors)/,
  wp_usermeta:
    /^(session_tokens|wp_user-settings|wp_persisted_preferences|wp_dashboard_|closedpostboxes|meta-?box|manage.*columnshidden|screen_layout|show_welcome|dismissed_|nav_menu_recently|wp_media_library_mode|community-events)|_per_page$/,
  wp_postmeta: /^_edit_(lock|last)$/,
}

/**
 * @param {import('../support/stage.js').Stage} stage
 * @param {string} data
 */
async function startDatabase(stage, data) {
  const socket = path.join(stage.folder, 'mariadb.sock')
  const places = [`--basedir=${unpacked('/usr')}`, `--datadir=${data}`, `--socket=${socket}`]
  const access = ['--skip-networking', '--skip-grant-tables']
  const command = [unpacked('/usr/sbin/mariadbd'), '--no-defaults', ...places, ...access, ...SMALL_DATABASE]
  await startServer(stage, command, () => accepts({ path: socket }), { env: libraryEnv })
  return { ...libraryEnv, DATABASE_SOCKET: socket, UPLOADS: path.join(stage.folder, 'uploads') }
}

const seeded = installation('wordpress', filesIn(SOURCES), async (folder) => {
  const [site, data] = ['site', 'data'].map((name) => path.join(folder, name))
  fs.cpSync(unpacked('/usr/share/wordpress'), site, { recursive: true })
  fs.rmSync(path.join(site, '.htaccess'))
  fs.cpSync(path.join(SOURCES, 'wp-config.php'), path.join(site, 'wp-config.php'))
  fs.cpSync(path.join(SOURCES, 'offline.php'), path.join(site, 'wp-content/mu-plugins/offline.php'))
  const places = [`--basedir=${unpacked('/usr')}`, `--datadir=${data}`]
  const create = [unpacked('/usr/bin/mariadb-install-db'), '--no-defaults', '--skip-name-resolve', ...places]
  await runQuietly([...create, ...SMALL_DATABASE], { env: libraryEnv })
  const stage = openStage(0)
  try {
    const env = await startDatabase(stage, data)
    await runQuietly([...php, path.join(SOURCES, 'seed.php'), PASSWORD], { cwd: site, env })
  } finally {
    await stage.close()
  }
})

/** @param {import('../support/state.js').Row[]} rows */
function stateOf(rows) {
  const isUnsaved = ({ post_status, post_name }) => post_status === 'auto-draft' || /-autosave-/.test(post_name)
  const isDraft = (post) => post.post_status === 'draft' || isUnsaved(post)
  const posts = rows.filter(({ table }) => table === 'wp_posts').map(({ row }) => row)
  const drafts = new Set(posts.filter(isDraft).map(({ ID }) => ID))
  return stateOfRows(rows, (table, _, row) => {
    const post = row.post_type === 'revision' && !isUnsaved(row) ? row.post_parent : row.ID
    if (table === 'wp_posts') return drafts.has(post)
    return drafts.has(row.post_id ?? row.object_id) || INCIDENTAL_NAMES[table]?.test(row.option_name ?? row.meta_key)
  })
}

/** @type {import('../support/app.js').App} */
export const wordpress = {
  name: 'wordpress',
  install: () => debian.install().then(seeded.install),
  startPages: [
    'edit.php',
    'edit-comments.php',
    'users.php',
    'index.php',
    'edit-tags.php?taxonomy=category',
    'edit.php?post_type=page',
    'post.php?post=5&action=edit',
    'user-edit.php?user_id=3',
    'options-reading.php',
  ].map((page) => `/wp-admin/${page}`),
  async launch(stage) {
    const data = path.join(stage.folder, 'data')
    fs.cpSync(path.join(seeded.folder, 'data'), data, { recursive: true })
    const mail = await startMailSink(stage)
    const env = { ...(await startDatabase(stage, data)), SMTP_PORT: `${mail.port}` }
    const url = await startPhp(stage, path.join(seeded.folder, 'site'), '/wp-login.php', { env })
    async function state() {
      const rows = JSON.parse(await outputOf([...php, path.join(SOURCES, 'rows.php')], { env }))
      const { lasting, incidental } = stateOf(rows)
      return { lasting: { ...lasting, ...mail.sent }, incidental }
    }
    const fields = { '#user_login': 'admin', '#user_pass': PASSWORD }
    return { url, state, login: { path: '/wp-login.php', fields, button: '#wp-submit' } }
  },
}
