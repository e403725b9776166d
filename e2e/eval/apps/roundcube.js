import { roundcube } from '../../apps/real/roundcube.js'
import { byText, byKey, errandsIn, rowsOf } from './errands-in.js'

function mailboxOf(records) {
  const [inbox, filed] = [{}, {}]
  for (const [name, mail] of Object.entries(records)) {
    const [, folder, file] = /^mail\/([^/]+)\/(.*)/.exec(name) ?? []
    if (!folder || /^(Sent|Drafts)$/.test(folder)) continue
    // A seeded mail's file is named after its day in May.
    if (folder === 'INBOX' && file) inbox[parseInt(file) % 100] = { isFlagged: mail.flags.includes('F') }
    else filed[folder] = [...(filed[folder] ?? []), ...(file ? [mail.subject] : [])].toSorted(byText)
  }
  const sent = rowsOf(records, 'sent mail').map((text) => {
    const addresses = (header) => new RegExp(`^${header}: .*`, 'm').exec(text)?.[0].match(/[\w.]+@[\w.]+/g) ?? []
    const firstLine = text
      .split('\n')
      .slice(text.split('\n').indexOf(''))
      .find((line) => /^(?!On |>)\w/.test(line))
    return { to: addresses('To'), cc: addresses('Cc'), subject: /^Subject: (.*)/m.exec(text)[1], firstLine }
  })
  const contacts = rowsOf(records, 'contacts').filter(({ del }) => !del)
  const [{ organization, signature }] = rowsOf(records, 'identities')
  return {
    inbox,
    filed,
    sent,
    contacts: byKey(contacts, 'email', ({ firstname }) => firstname),
    identity: { organization, signature: signature ?? '' },
  }
}

export const ROUNDCUBE_ERRANDS = errandsIn(roundcube, mailboxOf, {
  find: {
    text: 'Who sent me mail about the door code?',
    facts: () => ['Ines', 'Omar'],
  },
  send: {
    text: 'Write to Maria, who is in my contacts, with Tom in copy. The subject is "Keys" and the text is "They are under the mat".',
    change: ({ sent }) =>
      sent.push({
        to: ['maria@example.test'],
        cc: ['tom@example.test'],
        subject: 'Keys',
        firstLine: 'They are under the mat',
      }),
  },
  reply: {
    text: 'Reply "Noon suits me" to the newest mail in the inbox about lunch.',
    change: ({ sent }) =>
      sent.push({ to: ['accounts@example.test'], cc: [], subject: 'Re: Lunch on Friday', firstLine: 'Noon suits me' }),
  },
  file: {
    text: 'Make a folder called Bills, and move the invoices from my inbox into it.',
    change({ inbox, filed }) {
      for (const day of [2, 8]) delete inbox[day]
      filed.Bills = ['Invoice 1042', 'Invoice 1042']
    },
  },
  flag: {
    text: 'Flag every mail from Tom in my inbox.',
    change: ({ inbox }) => [1, 6, 11].forEach((day) => (inbox[day].isFlagged = true)),
  },
  delete: {
    text: 'Delete the older of the two mails about holiday plans.',
    change({ inbox, filed }) {
      delete inbox[4]
      filed.Trash = ['Holiday plans']
    },
  },
  contact: {
    text: 'Add Ines to my contacts, with Ines as the first name and the address that she writes from.',
    change: ({ contacts }) => (contacts['ines@example.test'] = 'Ines'),
  },
  signature: {
    text: 'Set my signature to "Ada, Corner Bakery" in plain text, and my organization to Corner Bakery.',
    change: (mailbox) => (mailbox.identity = { organization: 'Corner Bakery', signature: 'Ada, Corner Bakery' }),
  },
})
