// The apps that come from Debian 12 share one unpacked tree, and its PHP.
import { machine } from 'node:os'
import path from 'node:path'
import { fromDebian } from './install.js'
import { startWebServer } from './process.js'

export const debian = fromDebian('debian', [
  // It is never run. Naming it keeps apt from choosing a larger web server for WordPress.
  'apache2',
  'dovecot-imapd',
  'mariadb-server',
  'php-cli',
  'php-mysql',
  'roundcube-core',
  'roundcube-sqlite3',
  'wordpress',
  'wordpress-theme-twentytwentythree',
])

/** @param {string} file Its path on a Debian system. */
export const unpacked = (file) => path.join(debian.folder, file)

const LIBRARIES = [`/usr/lib/${machine()}-linux-gnu`, `/lib/${machine()}-linux-gnu`, '/usr/lib/dovecot']
export const libraryEnv = { LD_LIBRARY_PATH: LIBRARIES.map(unpacked).join(':') }

const EXTENSIONS = 'mysqlnd mysqli pdo pdo_sqlite ctype iconv mbstring xml dom simplexml intl fileinfo tokenizer'
const PHP_SETTINGS = [
  `extension_dir=${unpacked('/usr/lib/php/20220829')}`,
  `include_path=.:${unpacked('/usr/share/php')}`,
  ...EXTENSIONS.split(' ').map((name) => `extension=${name}`),
  'display_errors=stderr',
  'allow_url_fopen=0',
]
export const php = [unpacked('/usr/bin/php8.2'), '-n', ...PHP_SETTINGS.flatMap((setting) => ['-d', setting])]

/**
 * @param {import('./stage.js').Stage} stage
 * @param {string} documentRoot
 * @param {string} readyPath
 * @param {{ env: NodeJS.ProcessEnv, prepend?: string }} options `prepend` is a file to run before each script.
 */
export function startPhp(stage, documentRoot, readyPath, { env, prepend = '' }) {
  const settings = ['zend_extension=opcache', 'display_errors=0', `auto_prepend_file=${prepend}`]
  const command = [...php, ...settings.flatMap((setting) => ['-d', setting]), '-t', documentRoot]
  const options = { env: { ...libraryEnv, PHP_CLI_SERVER_WORKERS: '3', ...env } }
  return startWebServer(stage, (port) => [...command, '-S', `127.0.0.1:${port}`], readyPath, options)
}
