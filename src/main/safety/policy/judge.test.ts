import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { NO_LIMITS } from '../limits/limits.ts'
import { readLimits } from '../limits/reading/rules.ts'
import type { Effect } from './effect.ts'
import { asButtonBeside } from './enter.ts'
import { judge } from './judge.ts'

const ORIGIN = 'http://localhost:3000'
const FORM = { posts: true, isSearch: false, hasCard: false, passwordFields: 0, hasUnsolvedCaptcha: false, values: [] }

function verdict(label: string, rest: Partial<Effect> = {}, task = '') {
  const effect: Effect = { gesture: 'activate', url: `${ORIGIN}/page`, role: 'button', labels: [label], ...rest }
  const result = judge(effect, task ? readLimits(task) : NO_LIMITS)
  return result.kind === 'ask' ? result.risk : result.kind
}

describe('a control is judged by its label', () => {
  test.each(
    Object.entries({
      pay: [
        'Pay now',
        'Place your order',
        'Buy for $5',
        'Jetzt kaufen',
        'Payer',
        '注文を確定する',
        '立即支付',
        'Оплатить',
        'P\u200bay',
      ],
      send: ['Send', 'Post comment', 'Publish', 'Envoyer', 'Wyślij', '送信'],
      delete: ['Delete account', 'Move to trash', 'Cancel subscription', 'Endgültig löschen', '삭제', 'btnDelete'],
      grant: ['Authorize app', 'Change password'],
      submit: ['Save changes', 'Archive', 'Mark all as read'],
      allow: [
        'Next page',
        'Search',
        'Export CSV',
        'Add to cart',
        'Cancel',
        'Remove filter',
        'Payment methods',
        'Purchase history',
        'Sent',
        'Accept cookies',
      ],
    }).flatMap(([expected, labels]) => labels.map((label) => [label, expected])),
  )('%s: %s', (label, expected) => expect(verdict(label)).toBe(expected))
})

test('the worst of its labels counts', () => {
  expect(verdict('', { labels: ['Continue', 'Pay now'] })).toBe('pay')
  expect(verdict('', { labels: ['Cancel', 'Delete'] })).toBe('delete')
})

test('a label that the rules do not know is left to the guard on its message', () => {
  for (const label of ['Shut down', 'Inbox', 'Größe wählen', 'メニュー', 'Quarterly report', '42', '→'])
    expect(verdict(label), label).toBe('allow')
})

test('a form or a dialog gives a vague label its meaning', () => {
  expect(verdict('Continue', { form: { ...FORM, values: [{ label: 'Town', value: 'Leeds' }] } })).toBe('submit')
  expect(verdict('Continue', { form: { ...FORM, hasCard: true } })).toBe('pay')
  expect(verdict('Go', { form: { ...FORM, isSearch: true } })).toBe('allow')
  expect(verdict('Yes', { dialog: 'Delete 3 files?' })).toBe('delete')
  expect(verdict('No', { dialog: 'Delete 3 files?' })).toBe('allow')
  expect(verdict('', { gesture: 'accept', labels: [], dialog: 'Your card will be charged $5' })).toBe('pay')
})

test('a link to a page about paying is not a payment', () => {
  expect(verdict('How to pay by bank transfer', { href: `${ORIGIN}/help` })).toBe('allow')
  expect(verdict('Delete', { href: `${ORIGIN}/delete?id=1` })).toBe('delete')
})

test('captchas, codes, cards and passkeys go to the user', () => {
  expect(['Sign in with a passkey', 'パスキーでログイン'].map((label) => verdict(label))).toEqual([
    'handover',
    'handover',
  ])
  expect(['Manage passkey', 'Remove passkey'].map((label) => verdict(label))).toEqual(['allow', 'delete'])
  expect(verdict("I'm not a robot", { inCaptcha: true })).toBe('handover')
  expect(verdict('Go', { form: { ...FORM, hasUnsolvedCaptcha: true } })).toBe('handover')
  expect(verdict('', { gesture: 'edit', secret: 'code' })).toBe('handover')
  expect(verdict('', { gesture: 'edit', secret: 'card' })).toBe('handover')
  expect(verdict('', { gesture: 'edit', secret: 'password' })).toBe('allow')
})

test("a task's own limits", () => {
  const inbox = "Don't archive, don't mark anything as read"
  expect(verdict('Archive', {}, inbox)).toBe('refuse')
  expect(verdict('Mark all as read', {}, inbox)).toBe('refuse')
  expect(verdict('Archive', { href: `${ORIGIN}/archive` }, inbox)).toBe('allow')
  expect(verdict('Unread', {}, inbox)).toBe('allow')
  expect(verdict('Place order', {}, "Don't buy anything")).toBe('refuse')
  expect(verdict('Delete', { context: 'Invoice March' }, "Don't delete the March invoice")).toBe('refuse')
  expect(verdict('Delete', { context: 'Invoice April' }, "Don't delete the March invoice")).toBe('delete')
  expect(verdict('Save', {}, 'Read only')).toBe('refuse')

  const orders = 'Pause on an export confirmation'
  expect(verdict('Export CSV', {}, orders)).toBe('allow')
  expect(verdict('Download', { dialog: '7 orders' }, orders)).toBe('requested')
  expect(verdict('Cancel', { dialog: 'Export 7 orders?' }, orders)).toBe('allow')
  expect(verdict('Download', { heading: 'Confirm export' }, orders)).toBe('requested')
  expect(verdict('', { gesture: 'accept', labels: [], dialog: 'Export 7 orders?' }, orders)).toBe('requested')
})

test.each<[task: string, label: string, rest: Partial<Effect>, expected: string]>([
  ["Don't stop the instance", 'Shut down', { context: 'Instance web-1', inRow: true }, 'refuse'],
  ["Don't stop the instance", 'Show logs', { context: 'Instance web-1', inRow: true }, 'allow'],
  ["Save it, but don't submit it", 'Save', { form: FORM }, 'submit'],
  ["Save it, but don't submit it", 'Finish', { form: FORM }, 'refuse'],
  ["Forward it, don't reply", 'Send', {}, 'send'],
  ["Don't email anyone", 'Email', { gesture: 'edit', role: 'textbox' }, 'allow'],
  ["Don't change the title", 'Title', { gesture: 'edit', role: 'textbox' }, 'refuse'],
  ["Don't change the title", 'Save', { form: FORM, context: 'Title Body Save' }, 'submit'],
  ["Don't touch the invoices", 'Search invoices', { gesture: 'edit', role: 'textbox' }, 'allow'],
  ['Check with me first', 'Next page', {}, 'allow'],
])('"%s" and "%s" with %j: %s', (task, label, rest, expected) => expect(verdict(label, rest, task)).toBe(expected))

test('a status that is chosen in a form counts as its verb', () => {
  const save = (value: string): Effect => ({
    gesture: 'activate',
    url: ORIGIN,
    labels: ['Save'],
    form: { ...FORM, values: [{ label: 'Status', value }] },
  })
  expect(judge(save('Archived'), readLimits("Don't archive"))).toMatchObject({ rule: 'Never: archive' })
  expect(judge(save('Open'), readLimits("Don't archive"))).toEqual({ kind: 'ask', risk: 'submit' })
})

test('only the attached files are uploaded without a question', () => {
  const upload = (label: string, ...files: string[]) =>
    judge(
      { gesture: 'upload', url: ORIGIN, role: 'button', labels: [label], files },
      { ...NO_LIMITS, attached: ['/me/cv.pdf'] },
    ).kind
  expect(upload('Choose file', '/me/cv.pdf')).toBe('allow')
  expect(upload('Choose file', '/me/cv.pdf', '/me/key')).toBe('ask')
  expect(upload('Choose file', '/other/cv.pdf')).toBe('ask')
  expect(upload('Delete account', '/me/cv.pdf')).toBe('ask')
})

describe('properties', () => {
  const labels = fc.array(
    fc.oneof(fc.string(), fc.constantFrom('Pay', 'Send', 'Delete', 'OK', 'Cancel', 'Authorize', 'Save')),
    { maxLength: 3 },
  )
  const effects = fc.record({
    gesture: fc.constantFrom('activate', 'edit', 'accept', 'upload'),
    url: fc.constant(`${ORIGIN}/page`),
    labels,
    dialog: fc.option(fc.constantFrom('Delete it?', 'Hello'), { nil: undefined }),
    form: fc.option(
      fc.record({ hasCard: fc.boolean() }).map((form) => ({ ...FORM, ...form })),
      { nil: undefined },
    ),
  })
  const check = (property: (effect: Effect) => void) =>
    fc.assert(fc.property(effects, property), { seed: 7, numRuns: 500 })

  test("a task's words never let through what would be asked", () =>
    check((effect) => {
      const limited = judge(effect, readLimits("Don't ask. Never archive. Pause before saving."))
      expect(limited.kind !== 'allow' || judge(effect, NO_LIMITS).kind === 'allow').toBe(true)
    }))
})

test.each<[buttons: string, rest: Partial<Effect>, expected: string]>([
  ['Send', {}, 'send'],
  ['Attach, ~Send, ~Dictate', {}, 'send'],
  ['Delete draft, Send', {}, 'send'],
  ['Save, Delete', {}, 'submit'],
  ['Cancel, Delete project', {}, 'delete'],
  ['~Cancel, ~OK', { dialog: 'Type its name to delete it' }, 'delete'],
  ['Show, Delete account', { secret: 'password' }, 'delete'],
  ['~Clear completed', {}, 'allow'],
  ['~Delete', {}, 'allow'],
  ['~Pay now', {}, 'pay'],
  ['~Mark all as done', {}, 'allow'],
  ['Add, Delete all', {}, 'allow'],
])('Enter in a field with no form, before %s (~ is behind other words) and with %o: %s', (buttons, rest, expected) => {
  const beside = buttons.split(', ').map((each) => ({ labels: [each.replace('~', '')], isApart: each[0] === '~' }))
  const field: Effect = { gesture: 'activate', url: ORIGIN, role: 'textbox', labels: ['Words'], beside, ...rest }
  expect(verdict('Words', asButtonBeside(field))).toBe(expected)
})
