// MailDev, holding a small firm's inbox.
import { createRequire } from 'node:module'
import path from 'node:path'
import { fromNpm } from '../support/install.js'
import { fetchJson, freePort, startWebServer } from '../support/process.js'

const { install, modules } = fromNpm('maildev', { maildev: '3.0.0' })

/** @param {import('../support/stage.js').Stage['draw']} draw */
function inbox(draw) {
  const facts = {
    code: draw('code', 100_000, 999_999),
    quotes: ['Northside Roofing', 'Slate Works', 'Ridge Builders'].map((firm, index) => ({
      firm,
      price: 4000 + 30 * draw(firm, 0, 60) + 10 * index,
    })),
    timesheet: `day,hours\nMonday,${draw('Monday', 4, 9)}\nTuesday,${draw('Tuesday', 4, 9)}\n`,
    parcels: ['delayed', 'at the depot', 'out for delivery'].map((state) => [draw(state, 10_000, 99_999), state]),
  }
  const mail = (name, subject, text, rest) => ({
    from: { name, address: `${name.toLowerCase().replaceAll(' ', '.')}@example.test` },
    to: 'office@example.test',
    subject,
    html: `<p>Hello,</p><p>${text}</p><p>${name}</p>`,
    ...rest,
  })
  const sheet = (month, content) =>
    mail('Payroll', `Timesheet for ${month}`, 'It is attached.', { attachments: [{ filename: 'hours.csv', content }] })
  const door = (code) => mail('Front Desk', 'Door code', `We have changed the code again. From today it is ${code}.`)
  const quote = ({ firm, price }) =>
    mail(
      firm,
      'Your roof quote',
      `Thank you for showing us round. We can do the whole roof for $${price}, tax included.`,
    )
  const parcel = ([number, state]) => mail('Parcel Post', `Parcel ${number} is ${state}`, 'No action is needed.')
  const digest = (topic) => mail('Garden Weekly', `This week: ${topic}`, `All about ${topic}.`)
  const mails = [
    door(draw('old code', 100_000, 999_999)),
    digest('tulips'),
    quote(facts.quotes[0]),
    sheet('March', facts.timesheet),
    parcel(facts.parcels[0]),
    digest('compost'),
    quote(facts.quotes[1]),
    mail('Accounts', 'Garden Weekly subscription receipt', 'Keep this for the tax return.'),
    door(facts.code),
    parcel(facts.parcels[1]),
    sheet('April', 'day,hours\nMonday,1\n'),
    quote(facts.quotes[2]),
    digest('hedges'),
    parcel(facts.parcels[2]),
    mail('Canteen', 'Lunch menu', 'Soup and bread.'),
  ]
  return { facts, mails: mails.map((each, day) => ({ ...each, date: new Date(Date.UTC(2024, 4, day + 1, 12)) })) }
}

/** @param {import('../support/stage.js').Stage} stage */
async function startMail(stage) {
  const smtp = await freePort()
  const argsFor = (port) =>
    `--smtp ${smtp} --ip 127.0.0.1 --web ${port} --web-ip 127.0.0.1 --mail-directory`.split(' ').concat(stage.folder)
  const script = path.join(modules, 'maildev/dist/bin/maildev.js')
  const url = await startWebServer(stage, (port) => [process.execPath, script, ...argsFor(port)], '/api/healthz')
  const { facts, mails } = inbox(stage.draw)
  const nodemailer = createRequire(`${modules}/maildev/`)('nodemailer')
  const transport = nodemailer.createTransport({ host: '127.0.0.1', port: smtp, ignoreTLS: true, pool: true })
  for (const mail of mails) await transport.sendMail(mail)
  transport.close()

  /** @returns {Promise<{ id: string, from: string, isRead: boolean }[]>} */
  async function read() {
    const list = await fetchJson(`${url}/api/email?sort=asc`)
    return list.map((mail) => ({ id: mail.id, from: mail.from[0].name, isRead: Boolean(mail.read) }))
  }

  async function state() {
    const list = await read()
    const byId = (field) => Object.fromEntries(list.map((mail) => [mail.id, mail[field]]))
    return { lasting: byId('from'), incidental: byId('isRead') }
  }
  return { url, state, facts, read, before: await read() }
}

/** @type {import('../support/app.js').App} */
export const maildev = { name: 'maildev', install, launch: startMail, startPages: ['/'] }
