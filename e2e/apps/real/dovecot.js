// Dovecot, holding one person's mailbox as files.
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { createServer } from 'node:net'
import path from 'node:path'
import { pipeline } from 'node:stream'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { PASSWORD } from '../support/app.js'
import { libraryEnv, unpacked } from '../support/debian.js'
import { listen } from '../support/process.js'
import { filesIn, outputOf } from '../support/state.js'

export const MAIL_USER = 'ada@example.test'
const NOBODY = 65_534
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

/**
 * Dovecot's own login process loads a module from a fixed system path. So the password is checked here, and each
 * connection is then handed to Dovecot's `imap`, as inetd would.
 * @param {import('../support/stage.js').Stage} stage
 */
export async function startDovecot({ folder, onClose }) {
  const home = path.join(folder, 'dovecot')
  const maildir = path.join(home, 'mail')
  seedMailbox(maildir)
  const config = path.join(home, 'dovecot.conf')
  // These accounts must exist, though only the processes that are not run would use them.
  const accounts = ['default_login_user = nobody', 'default_internal_user = nobody', 'default_internal_group = nogroup']
  const settings = [
    ...accounts,
    `libexec_dir = ${unpacked('/usr/lib/dovecot')}`,
    'ssl = no',
    `base_dir = ${home}`,
    `mail_location = maildir:${maildir}`,
  ]
  writeIfChanged(config, [...settings, 'mail_fsync = never', 'stats_writer_socket_path =', ''].join('\n'))
  // Dovecot refuses to keep mail as root.
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {}
  if (owner.uid) {
    fs.chmodSync(folder, 0o711)
    await outputOf(['chown', '-R', `${NOBODY}:${NOBODY}`, home])
  }

  const sessions = new Set()
  function serve(socket, tag) {
    const env = { ...libraryEnv, USER: MAIL_USER, HOME: home, IMAPLOGINTAG: tag }
    const args = ['-c', config, '-f', 'service=imap', '-e', unpacked('/usr/lib/dovecot/imap'), '-c', config]
    const imap = spawn(unpacked('/usr/bin/doveconf'), args, {
      ...owner,
      env,
      cwd: home,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    sessions.add(imap.on('exit', () => sessions.delete(imap)))
    pipeline(socket, imap.stdin, () => {})
    pipeline(imap.stdout, socket, () => {})
  }
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {}).write('* OK Ready\r\n')
    socket.on('data', function beforeLogin(line) {
      const [tag, ...words] = line.toString().trim().replaceAll('"', '').split(' ')
      if (words[0] === 'CAPABILITY') return socket.write(`* CAPABILITY IMAP4rev1\r\n${tag} OK Done\r\n`)
      socket.off('data', beforeLogin)
      if (words.join(' ') === `LOGIN ${MAIL_USER} ${PASSWORD}`) serve(socket, tag)
      else socket.end(`${tag} NO Wrong name or password\r\n`)
    })
  })
  onClose(() => {
    server.close()
    for (const imap of sessions) imap.kill('SIGKILL')
  })
  return { port: await listen(server), state: () => stateOfMailbox(maildir) }
}
