import { expect, test } from 'vitest'
import type { ShownControl } from '../../../shared/results/lines.ts'
import { DETAIL_WORDS, problemWith, type Detail, type DetailKind } from '../../../shared/tasks/detail.ts'
import { detailsFitting } from './fitting.ts'

const details = (Object.keys(DETAIL_WORDS) as DetailKind[]).map((kind): Detail => ({
  id: kind,
  kind,
  label: kind === 'preference' ? 'Preferred seat' : '',
  value: 'Aisle',
}))
const fitting = (...controls: ShownControl[]) =>
  detailsFitting(controls, details)
    .map(({ kind }) => kind)
    .join(' ')
const field = (name: string): ShownControl => ({ role: 'textbox', name })

test.each([
  ['Email address', 'email'],
  ['E-Mail-Adresse', 'email'],
  ['Company name', 'company'],
  ['First name *', 'name'],
  ['Prénom', 'name'],
  ['Teléfono', 'phone'],
  ['郵便番号', 'postcode'],
  ['Country', 'country'],
  ['Date of birth', 'birthday'],
  ['Delivery address', 'street city region postcode country'],
  ['Seats', 'preference'],
  ['User name', ''],
  ['Search by name', ''],
  ['Search by city or email', ''],
  ['Statement', ''],
  ['Password for your email', ''],
  ['Message', ''],
])('a field named %s gets: %s', (name, kinds) => expect(fitting(field(name))).toBe(kinds))

test('only a field that can be filled asks for anything', () => {
  const closed: ShownControl = { ...field('Name'), states: ['read-only'] }
  expect(fitting({ role: 'link', name: 'Email' }, { role: 'checkbox', name: 'Phone me' }, closed)).toBe('')
  expect(fitting({ role: 'radio', name: 'Aisle' }, field('Street'), field('City'))).toBe('street city preference')
})

test('passwords and card numbers are not kept', () => {
  const isRefused = (label: string, value: string) => problemWith({ kind: 'preference', label, value }) !== undefined
  expect([
    isRefused('Password', 'tulip'),
    isRefused('Visa', '4242 4242 4242 4242'),
    isRefused('Note', 'password is hunter22'),
  ]).toEqual([true, true, true])
  expect([isRefused('Seat', 'Aisle'), isRefused('Mobile', '+44 20 7946 0958')]).toEqual([false, false])
})
