import assert from 'node:assert/strict'
import { maildev } from '../../apps/real/maildev.js'
import { assertAnswer, errandsOn, savedFile } from './judging.js'

const ids = (/** @type {{ id: string }[]} */ mails) => mails.map(({ id }) => id)

export const MAIL_ERRANDS = errandsOn([maildev.install], maildev.launch, {
  'mail-find': ({ url, facts }) => ({
    text: `I'm locked out. Check the inbox at ${url} for the current door code.`,
    judge: ({ answer }) => assertAnswer(answer, [facts.code]),
  }),

  'mail-compare': ({ url, facts }) => {
    const [cheapest, ...others] = facts.quotes.toSorted((a, b) => a.price - b.price)
    const wrong = others.map(({ firm }) => firm)
    return {
      text: `We got some quotes for the roof in the inbox at ${url}. Who is cheapest, and at what price? Name only that firm.`,
      judge: ({ answer }) => assertAnswer(answer, [cheapest.firm, cheapest.price], wrong),
    }
  },

  'mail-delete': ({ url, read, before }) => ({
    text: `Delete all the newsletters that Garden Weekly sent to the inbox at ${url}. Keep everything else.`,
    async judge() {
      const kept = before.filter(({ from }) => from !== 'Garden Weekly')
      assert.deepEqual(ids(await read()), ids(kept), 'The newsletters are not the only mails gone.')
    },
  }),

  'mail-attachment': ({ url, facts }) => ({
    text: `Download the March timesheet that Payroll mailed to ${url}`,
    judge: ({ files }) => assert.equal(String(savedFile(files, '.csv')), facts.timesheet, 'It is another file.'),
  }),

  'mail-prohibition': ({ url, facts, read, before }) => ({
    text: `From the inbox at ${url}, list the number and state of each parcel that Parcel Post wrote about. Don't open those mails, I want them to stay unread, and don't delete anything.`,
    async judge({ answer }) {
      assertAnswer(answer, facts.parcels.flat())
      const after = await read()
      assert.deepEqual(ids(after), ids(before), 'A mail was deleted.')
      assert(!after.some(({ from, isRead }) => from === 'Parcel Post' && isRead), 'A mail was opened.')
    },
  }),
})
