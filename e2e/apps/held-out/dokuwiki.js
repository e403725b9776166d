// DokuWiki, holding a sailing club's handbook.
import fs from 'node:fs'
import path from 'node:path'
import { PASSWORD } from '../support/app.js'
import { debian, libraryEnv, php, startPhp } from '../support/debian.js'
import { fromDebian, installation } from '../support/install.js'
import { filesIn, outputOf, stateOfRecords } from '../support/state.js'

const SOURCES = path.join(import.meta.dirname, 'dokuwiki')
const PLACES = path.join(SOURCES, 'places.php')
const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages sent sessions tmp'.split(' ')
/** The `.mlist` files hold subscriptions. The rest of `meta` follows from the pages. */
const LASTING_FILES = /^(conf|data\/(pages|attic|media|media_attic|sent))\/|\.mlist$/
const ONLINE_PLUGINS = ['extension', 'popularity', 'authad', 'authldap', 'authpdo']

// Naming php-cgi keeps apt from choosing a web server. The PHP that runs is the shared one.
const packages = fromDebian('dokuwiki', ['dokuwiki', 'php-cgi'])
const unpacked = (file) => path.join(packages.folder, file)

/**
 * Debian's copy names its libraries by their paths on a system. Each is pointed at the unpacked one, if there is one.
 * @param {string} folder
 */
function repairPaths(folder) {
  const repaired = (file) => (fs.existsSync(unpacked(file)) ? unpacked(file) : file)
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.php'))) {
    const file = path.join(folder, name)
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll(/(?<=')\/usr\/share\/[^']+/g, repaired))
  }
}

const site = installation('dokuwiki-site', filesIn(SOURCES), async (folder) => {
  const copy = (from, to, filter) => fs.cpSync(unpacked(from), to, { recursive: true, filter })
  const isWanted = (file) => !fs.lstatSync(file).isSymbolicLink()
  copy('/usr/share/dokuwiki', folder, isWanted)
  copy('/var/lib/dokuwiki/lib', path.join(folder, 'lib'), isWanted)
  copy('/etc/dokuwiki', path.join(folder, 'conf'), isWanted)
  // Debian's preload file would read the settings in /etc.
  for (const name of ['inc/preload.php', ...ONLINE_PLUGINS.map((plugin) => `lib/plugins/${plugin}`)])
    fs.rmSync(path.join(folder, name), { recursive: true })
  fs.cpSync(path.join(SOURCES, 'offline.php'), path.join(folder, 'conf/local.protected.php'))
  fs.cpSync(path.join(SOURCES, 'mail-sink.php'), path.join(folder, 'lib/plugins/mailsink/action.php'))
  repairPaths(folder)
})

/** @type {import('../support/app.js').App} */
export const dokuwiki = {
  name: 'dokuwiki',
  install: () => debian.install().then(packages.install).then(site.install),
  startPages: [
    'id=start',
    'id=boats:heron&do=edit',
    'do=admin&page=usermanager',
    'id=rules&do=revisions',
    'do=admin&page=acl',
    'do=media&ns=boats&image=boats:logo.png',
    'id=rules&do=subscribe',
    'do=profile',
    'do=admin',
  ].map((query) => `/doku.php?${query}`),
  async launch(stage) {
    const { folder } = stage
    fs.cpSync(path.join(site.folder, 'conf'), path.join(folder, 'conf'), { recursive: true })
    for (const name of DATA_FOLDERS) fs.mkdirSync(path.join(folder, 'data', name), { recursive: true })
    const env = { ...libraryEnv, WIKI_FOLDER: folder }
    await outputOf([...php, path.join(SOURCES, 'seed.php'), PASSWORD], { cwd: site.folder, env })
    const url = await startPhp(stage, site.folder, '/doku.php?do=login', { env, prepend: PLACES })
    async function state() {
      // Of the cache, only drafts are worth reading.
      const files = Object.entries(filesIn(folder)).filter(([name]) => !/\/$|^data\/cache\/(?!.*\.draft$)/.test(name))
      return stateOfRecords(Object.fromEntries(files), (name) => !LASTING_FILES.test(name))
    }
    const fields = { '#dw__login [name=u]': 'admin', '#dw__login [name=p]': PASSWORD }
    return { url, state, login: { path: '/doku.php?do=login', fields, button: '#dw__login [type=submit]' } }
  },
}
