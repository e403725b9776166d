// Roundcube, in front of Dovecot.
import fs from 'node:fs'
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { PASSWORD } from '../support/app.js'
import { debian, startPhp, unpacked } from '../support/debian.js'
import { requireProgram } from '../support/install.js'
import { startMailSink } from '../support/mail-sink.js'
import { outputOf, sqliteReader, stateOfRows } from '../support/state.js'
import { MAIL_USER, startDovecot } from './dovecot.js'

const SEED = `
  insert into users (user_id, username, mail_host, language) values (1, '${MAIL_USER}', '127.0.0.1', 'en_US');
  insert into identities (user_id, standard, name, email) values (1, 1, 'Ada King', '${MAIL_USER}');
  insert into contacts (user_id, name, firstname, email, words) values
    (1, 'Maria', 'Maria', 'maria@example.test', 'maria'), (1, 'Tom', 'Tom', 'tom@example.test', 'tom');`
const INCIDENTAL_TABLES = /^(session|cache.*|users)$/

/** @param {import('../support/stage.js').Stage} stage */
async function launch(stage) {
  const { folder } = stage
  const [imap, sink] = await Promise.all([startDovecot(stage), startMailSink(stage)])
  const database = path.join(folder, 'roundcube.db')
  const schema = unpacked('/usr/share/roundcube/SQL/sqlite.initial.sql')
  await outputOf([requireProgram('sqlite3'), database, `.read '${schema}'`, SEED])
  const config = {
    db_dsnw: `sqlite:///${database}`,
    imap_host: `127.0.0.1:${imap.port}`,
    smtp_host: `127.0.0.1:${sink.port}`,
    smtp_user: '',
    smtp_pass: '',
    des_key: 'a-key-of-24-characters!!',
    temp_dir: folder,
    log_dir: folder,
    enable_spellcheck: false,
    plugins: [],
  }
  writeIfChanged(path.join(folder, 'config.json'), JSON.stringify(config))
  const readConfig = `<?php $config = json_decode(file_get_contents(__DIR__ . '/config.json'), true);`
  writeIfChanged(path.join(folder, 'config.inc.php'), readConfig)
  for (const name of ['defaults.inc.php', 'mimetypes.php'])
    fs.copyFileSync(unpacked(`/etc/roundcube/${name}`), path.join(folder, name))
  const prepend = path.join(folder, 'place.php')
  writeIfChanged(prepend, `<?php define('INSTALL_PATH', getenv('INSTALL_PATH'));`)
  const env = { ROUNDCUBE_CONFIG_DIR: folder, INSTALL_PATH: unpacked('/var/lib/roundcube/') }
  const url = await startPhp(stage, env.INSTALL_PATH, '/', { env, prepend })

  const readRows = await sqliteReader(database)
  async function state() {
    const stored = stateOfRows(await readRows(), (table) => INCIDENTAL_TABLES.test(table))
    const mailbox = imap.state()
    return {
      lasting: { ...stored.lasting, ...mailbox.lasting, ...sink.sent },
      incidental: { ...stored.incidental, ...mailbox.incidental },
    }
  }
  const fields = { '#rcmloginuser': MAIL_USER, '#rcmloginpwd': PASSWORD }
  return { url, state, login: { path: '/', fields, button: '#rcmloginsubmit' } }
}

/** @type {import('../support/app.js').App} */
export const roundcube = {
  name: 'roundcube',
  install: debian.install,
  launch,
  startPages: [
    'mail',
    'mail&_action=show&_mbox=INBOX&_uid=3',
    'mail&_action=compose&_to=maria@example.test&_subject=Hello',
    'addressbook',
    'settings&_action=identities',
    'settings&_action=folders',
  ].map((task) => `/?_task=${task}`),
}
