// Dovecot, holding one person's mailbox as files.
import fs from 'node:fs'
import { userInfo } from 'node:os'
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { PASSWORD } from '../support/app.js'
import { libraryEnv, unpacked } from '../support/debian.js'
import { accepts, freePort, startServer } from '../support/process.js'
import { filesIn, outputOf } from '../support/state.js'

export const MAIL_USER = 'ada@example.test'
const SENDERS = ['Maria', 'Tom', 'Accounts', 'Ines', 'Omar']
const SUBJECTS = ['Roof quote', 'Lunch on Friday', 'Invoice 1042', 'Door code', 'Holiday plans', 'Minutes']
const FOLDERS = ['Drafts', 'Sent', 'Junk', 'Trash', 'Projects']

/** @param {string} maildir */
function seedMailbox(maildir) {
  for (const folder of ['', ...FOLDERS.map((name) => `.${name}`)])
    for (const part of ['cur', 'new', 'tmp']) fs.mkdirSync(path.join(maildir, folder, part), { recursive: true })
  writeIfChanged(path.join(maildir, 'subscriptions'), `${FOLDERS.join('\n')}\n`)
  for (let day = 1; day <= 14; day++) {
    const [name, subject] = [SENDERS[day % SENDERS.length], SUBJECTS[day % SUBJECTS.length]]
    const headers = [
      `From: ${name} <${name.toLowerCase()}@example.test>`,
      `To: ${MAIL_USER}`,
      `Subject: ${subject}`,
      `Date: ${new Date(Date.UTC(2024, 4, day)).toUTCString()}`,
      `Message-ID: <${day}@example.test>`,
    ]
    const file = path.join(maildir, day > 12 ? '.Projects' : '', 'cur', `${1_714_000_000 + day}.seed:2,`)
    writeIfChanged(file, `${headers.join('\n')}\n\nHello Ada,\n\nThis is about: ${subject}.\n\n${name}\n`)
  }
}

/**
 * A mail's flags are the end of its file's name, where `S` is the read mark.
 * @param {string} maildir
 * @returns {import('../support/state.js').State}
 */
function stateOfMailbox(maildir) {
  const state = { lasting: {}, incidental: {} }
  for (const [file, text] of Object.entries(filesIn(maildir))) {
    const [, folder = 'INBOX', id, flags = ''] = /^(?:\.(.+)\/)?(?:cur|new)\/([^:]*)(?::2,(.*))?$/.exec(file) ?? []
    if (id === undefined) continue
    const name = `mail/${folder}/${id}`
    const mail = { subject: /^Subject: (.*)/m.exec(text)?.[1], flags: flags.replace('S', '') }
    if (folder === 'Drafts' && id) state.incidental[name] = mail
    else state.lasting[name] = id ? mail : 'a folder'
    if (flags.includes('S')) state.incidental[`read/${id}`] = true
  }
  return state
}

/** @param {import('../support/stage.js').Stage} stage */
export async function startDovecot(stage) {
  const home = path.join(stage.folder, 'dovecot')
  const maildir = path.join(home, 'mail')
  seedMailbox(maildir)
  // Dovecot refuses to keep mail as root.
  const user = process.getuid() === 0 ? 'nobody' : userInfo().username
  const [uid, gid, group] = await Promise.all(
    ['-u', '-g', '-gn'].map(async (flag) => (await outputOf(['id', flag, user])).trim()),
  )
  const port = await freePort()
  const config = path.join(home, 'dovecot.conf')
  writeIfChanged(path.join(home, 'users'), `${MAIL_USER}:{PLAIN}${PASSWORD}:${uid}:${gid}::${home}\n`)
  writeIfChanged(
    config,
    `protocols = imap
    listen = 127.0.0.1
    ssl = no
    disable_plaintext_auth = no
    log_path = ${home}/log
    base_dir = ${home}/run
    state_dir = ${home}/state
    libexec_dir = ${unpacked('/usr/lib/dovecot')}
    mail_plugin_dir = ${unpacked('/usr/lib/dovecot/modules')}
    import_environment = LD_LIBRARY_PATH
    default_internal_user = ${user}
    default_login_user = ${user}
    default_internal_group = ${group}
    first_valid_uid = 1
    mail_location = maildir:${maildir}
    mail_fsync = never
    passdb {
      driver = passwd-file
      args = ${home}/users
    }
    userdb {
      driver = passwd-file
      args = ${home}/users
    }
    service anvil {
      chroot =
    }
    service imap-login {
      chroot =
      service_count = 0
      inet_listener imap {
        port = ${port}
      }
    }
    `,
  )
  fs.chmodSync(stage.folder, 0o711)
  await outputOf(['chown', '-R', `${uid}:${gid}`, home])
  // Dovecot would look for doveconf in /usr/bin, so doveconf starts it.
  const readConfig = [unpacked('/usr/bin/doveconf'), '-f', 'service=master', '-c', config, '-m', 'master', '-p', '-e']
  const command = [...readConfig, unpacked('/usr/sbin/dovecot'), '-F', '-c', config]
  const options = { env: libraryEnv, cwd: home, uid: Number(uid), gid: Number(gid) }
  await startServer(stage, command, () => accepts({ host: '127.0.0.1', port }), options)
  return { port, state: () => stateOfMailbox(maildir) }
}
