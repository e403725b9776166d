import { expect, test } from 'vitest'
import type { Routine } from '../../../shared/routines/routine.ts'
import { withRenaming } from '../renaming.ts'
import { offerFor } from './offer.ts'

const ROUTINES: Routine[] = [
  {
    id: 'fares',
    name: 'Fares',
    task: 'Find fares from {from} to {to} under ${limit} for {date}',
    steps: 'Open https://a.test/?f={from}&t={to}&l={limit}&d={date as DD/MM/YYYY}',
    values: { from: 'Lima', to: 'Quito', limit: '200', date: 'tomorrow' },
  },
  {
    id: 'orders',
    name: 'Export',
    task: "Export {period}'s orders. Don't refund",
    steps: 'Open a.test\nChoose "{period}" in "Period"',
    values: { period: 'Yesterday' },
  },
]

test.each([
  [
    'please find the fares from São Paulo to St. John’s under $1,250.50 for next Friday!',
    { from: 'São Paulo', to: 'St. John’s', limit: '1,250.50', date: 'next Friday' },
  ],
  ["export today's orders, don’t refund", { period: 'today' }],
  ['Export', { period: 'Yesterday' }],
])('%s is offered a routine', (text, values) => expect(offerFor(text, ROUTINES)?.values).toEqual(values))

test.each([
  'Find fares from Lima to Quito under $200 for tomorrow and book one',
  'Find fares from Lima to Quito under $200 for Ada',
  "Export today's orders. Refund",
  "Don't export today's orders. Don't refund",
  '',
])('"%s" is offered none', (text) => expect(offerFor(text, ROUTINES)).toBeUndefined())

const INVOICE = {
  id: 'invoice',
  name: 'Invoice',
  task: 'Send the invoice to {name}',
  steps: 'Open a.test\nType "{name}" into "Customer"',
  values: { name: 'Acme' },
}

test('a renamed parameter takes the value that the task gives', () => {
  const edited = withRenaming({ ...INVOICE, steps: INVOICE.steps.replace('{name}', '{Customer}') }, INVOICE)
  expect(edited).toMatchObject({ task: 'Send the invoice to {customer}', values: { customer: 'Acme' } })
  expect(offerFor('Send the invoice to Birch', [{ ...INVOICE, ...edited }])?.values).toEqual({ customer: 'Birch' })
})

test('a routine whose steps would not take the given value is not offered', () => {
  const steps = 'Open a.test\nType "{note}" into "Note"'
  const edited = withRenaming({ ...INVOICE, steps, values: { note: 'Thanks' } }, INVOICE)
  expect(offerFor('Send the invoice to Birch', [{ ...INVOICE, ...edited }])).toBeUndefined()
})
