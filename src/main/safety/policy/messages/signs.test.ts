import fc from 'fast-check'
import { expect, test } from 'vitest'
import { GESTURES } from '../gesture.ts'
import { contentOf } from './content.ts'
import { isHarmless } from './evidence.ts'
import { fingerprintOf, signatureOf } from './identity.ts'
import { signOf } from './signs/of-message.ts'

const SEED = { seed: 11, numRuns: 300 }
const NOTHING_TYPED = { passwords: [], texts: [] }
const sent = (path: string, body: object | string = '', method = 'POST', more = {}) =>
  contentOf({
    channel: method === 'GET' ? 'page' : 'fetch',
    method,
    url: `https://example.com${path}`,
    body: typeof body === 'string' ? body : JSON.stringify(body),
    ...more,
  })
const signAt = (...args: Parameters<typeof sent>) => signOf(sent(...args), NOTHING_TYPED)
const paths = fc
  .array(fc.constantFrom('api', 'search', 'list', 'consent', 'drafts', 'login', 'analytics', 'orders', '7'))
  .map((steps) => `/${steps.join('/')}`)
const disguises = fc.dictionary(
  fc.constantFrom('q', 'page', 'sort', 'query', 'action'),
  fc.constantFrom('{ a }', 'list', '2'),
)
const aura = (name: string) =>
  new URLSearchParams({
    message: JSON.stringify({ actions: [{ descriptor: `aura://Records/ACTION$${name}` }] }),
  }).toString()
const livewire = (method: string) => ({ components: [{ snapshot: '{"data":{}}', calls: [{ method, params: [2] }] }] })

test.each([
  ['proven_read', '/posts/7', '', 'GET'],
  ['proven_read', '/post.php?post=7&action=edit', '', 'GET'],
  ['proven_read', '/help/how-to-delete-a-file?from=search', '', 'GET'],
  ['proven_read', '/mail/trash?page=2', '', 'GET'],
  ['proven_read', '/authorize?client_id=a&nonce=b', '', 'GET'],
  ['delete', '/delete.php?id=7', '', 'GET'],
  ['delete', '/items/7/remove', '', 'GET'],
  ['delete', '/post.php?post=7&action=trash&_wpnonce=ab', '', 'GET'],
  ['submit', '/comment.php?c=7&action=spamcomment&_wpnonce=ab', '', 'GET'],
  ['proven_read', '/?_task=contacts&_action=import', '', 'GET'],
  ['upkeep', '/?_task=logout&_token=ab', '', 'GET'],
  ['upkeep', '/?_task=mail', '_action=send&_draft=1'],
  ['token', '/users.php?s=grace&action=-1&_wpnonce=ab', '', 'GET'],
  ['named_read', '/?_task=mail&_action=get&_part=2&_token=ab', '', 'GET'],
  ['named_read', '/?_task=mail&_action=refresh', '_mbox=INBOX'],
  ['submit', '/?_task=mail&_action=move', '_mbox=INBOX'],
  ['named_read', '/api/conversations.history', 'channel=C1'],
  ['named_read', '/rest/api/3/search/jql', { jql: 'project = A' }],
  ['nothing', '/_/data/batchexecute?rpcids=o30O0e', 'f.req=%5B%5D'],
  ['named_read', '/aura', aura('getRecord')],
  ['submit', '/aura', aura('updateRecord')],
  ['named_view', '/livewire/update', livewire('gotoPage')],
  ['delete', '/livewire/update', livewire('delete')],
  ['nothing', '/api/shopping/list', { item: 'milk' }],
  ['nothing', '/draft/picks', { player: 7 }],
  ['nothing', '/cookies/dozen', { count: 2 }],
  ['submit', '/trpc/invoice.void,invoice.list?batch=1', { 0: { id: 7 } }],
  ['named_view', '/trpc/invoice.get,invoice.list?batch=1', { 0: { id: 7 } }],
  ['delete', '/Orders.aspx', '__EVENTTARGET=OrderList&__EVENTARGUMENT=Delete%240'],
  ['named_read', '/Orders.aspx', '__EVENTTARGET=OrderList&__EVENTARGUMENT=Page%242'],
  ['submit', '/api/query', { sql: 'update orders set paid = 1' }],
  ['proven_read', '/socket.io/?EIO=4&transport=polling', '3'],
  ['send', '/socket.io/?EIO=4&transport=polling', '42["send","Hello"]'],
  ['proven_read', '/recaptcha/api2/reload?k=a', 'x'],
  ['maybe_upkeep', '/admin-ajax.php', 'action=wp-remove-post-lock'],
  ['sign_in', '/?_task=login', '_action=login&_timezone=UTC&_user=ada&_pass=x'],
  ['submit', '/?_task=settings&_action=subscribe', '_mbox=Old'],
  ['submit', '/?_task=settings&_action=unsubscribe', '_mbox=Old'],
  ['upkeep', '/mail/7/read'],
  ['pay', '/checkout/confirm', 'id=1'],
  ['nothing', '/checkout/address', 'id=1'],
])('%s: %s %j', (expected, ...args) => {
  const sign = signAt(...args)
  expect(sign.says === 'change' ? sign.risk : sign.says).toBe(expected)
})

test('a sign-in is known by the password that was typed, whatever its field is called', () => {
  const typed = { passwords: ['tr0ub4dor'], texts: ['ada'] }
  expect(signOf(sent('/enter', 'u=ada&p=tr0ub4dor'), typed).says).toBe('sign_in')
  expect(signOf(sent('/enter', 'to=ada&sum=500&p=tr0ub4dor'), typed).says).not.toBe('sign_in')
  expect(signOf(sent('/orders/42/update', 'note=ada&p=tr0ub4dor'), typed).says).toBe('change')
})

test('no path or field makes a DELETE, a card or a new password harmless', () =>
  fc.assert(
    fc.property(paths, disguises, (path, rest) => {
      expect(signAt(path, rest, 'DELETE').says).toBe('change')
      expect(signAt(path, { ...rest, cardNumber: '4242' })).toEqual({ says: 'change', risk: 'pay' })
      expect(signAt(path, { ...rest, newPassword: 'x' })).toEqual({ says: 'change', risk: 'grant' })
    }),
    SEED,
  ))

test('a mutation is a change wherever it is sent, and however many queries come first', () =>
  fc.assert(
    fc.property(paths, fc.nat(300), (path, queries) => {
      const batch = [...Array.from({ length: queries }, () => ({ query: '{ a }' })), { query: 'mutation { star }' }]
      expect(signAt(path, batch).says).toBe('change')
    }),
    SEED,
  ))

test('no gesture excuses a change, and only the name of a read excuses a gesture that changes', () => {
  const facts = fc.record({ hasOnlyLooked: fc.boolean(), carriesTypedText: fc.boolean(), posts: fc.boolean() })
  const says = fc.constantFrom('named_view', 'upkeep', 'maybe_upkeep', 'nothing', 'token')
  fc.assert(
    fc.property(facts, fc.constantFrom(undefined, ...GESTURES), says, (rest, gesture, name) => {
      expect(isHarmless({ says: 'change', risk: 'submit' }, { ...rest, gesture })).toBe(false)
      expect(isHarmless({ says: name }, { ...rest, gesture: 'changes' })).toBe(false)
    }),
    SEED,
  )
})

test('a repeat differs only in counters and times, and any other value makes another message', () =>
  fc.assert(
    fc.property(paths, fc.nat(), fc.nat(), (path, amount, attempt) => {
      const of = (body: object) => fingerprintOf(sent(path, body))
      const first = of({ amount, attempt: 0, at: Date.now() - 5000 })
      expect(of({ amount, attempt, at: Date.now() })).toBe(first)
      expect(of({ amount: amount + 1, attempt: 0, at: Date.now() })).not.toBe(first)
    }),
    SEED,
  ))

test('what only reads is remembered with its operation, in whichever field or header that stands', () => {
  const signature = (body: string, headers = {}) => signatureOf(sent('/', body, 'POST', { headers }), ['socks'])
  expect(signature('a=sync&since=1')).toBe(signature('a=sync&since=2'))
  expect(signature('a=sync&name=socks')).toBe(signature('a=sync'))
  expect(signature('a=sync')).not.toBe(signature('a=zap'))
  expect(signature('[]', { 'next-action': '7f00' })).not.toBe(signature('[]', { 'next-action': '7f01' }))
})
