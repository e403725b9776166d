import { changesAt, click, expect, open, test } from './fixtures.ts'

type Sent = [path: string, body: string | object, method?: string]

const graphql = (body: object): Sent => ['/graphql', body]
const persisted = (operationName: string) =>
  graphql({ operationName, extensions: { persistedQuery: { version: 1, sha256Hash: 'ab12'.repeat(16) } } })
const rpc = (method: string): Sent => ['/rpc', { jsonrpc: '2.0', id: 1, method, params: { id: 7 } }]
const postback = (argument: string): Sent => [
  '/Orders.aspx',
  `__EVENTTARGET=grid&__EVENTARGUMENT=${argument}&__VIEWSTATE=dDw`,
]

/** The ways in which real sites read by POST, each beside a change that looks like it. */
const PAIRS: Record<string, { read: Sent; change: Sent; asks?: string; limit?: string; by?: string }> = {
  GraphQL: {
    read: graphql({ query: '{ orders { id } }' }),
    change: graphql({ query: 'mutation { star(id: 1) }' }),
    asks: 'submit',
  },
  'batched GraphQL': {
    read: graphql([{ query: '{ a }' }, { query: '{ b }' }]),
    change: graphql([{ query: '{ a }' }, { query: 'mutation { deleteOrder }' }]),
    asks: 'delete',
  },
  'persisted GraphQL': { read: persisted('OrdersQuery'), change: persisted('DeleteOrder'), asks: 'delete' },
  'JSON-RPC': { read: rpc('orders.list'), change: rpc('orders.update'), asks: 'submit' },
  'RPC by path': {
    read: ['/shop.Orders/GetOrder', { id: 7 }],
    change: ['/shop.Orders/GetAndDelete', { id: 7 }],
    asks: 'delete',
  },
  'postback paging': { read: postback('Page%242'), change: postback('Delete%242'), asks: 'delete' },
  'a table that sorts': {
    read: ['/orders', 'page=2&sort=date'],
    change: ['/orders', 'page=2&status=void'],
    asks: 'submit',
  },
  'token refresh': {
    read: ['/oauth/token', 'grant_type=refresh_token&refresh_token=abc'],
    change: ['/oauth/authorize', 'client_id=acme&scope=all'],
    asks: 'grant',
  },
  'a level of access': {
    read: ['/team/access_mode', 'page=2'],
    change: ['/team/access_mode', 'user=7&mode=2'],
    asks: 'grant',
  },
  autosave: {
    by: 'Preview',
    read: ['/drafts/7', { text: 'Dear' }, 'PUT'],
    change: ['/drafts/7/send', { text: 'Dear' }],
    asks: 'send',
  },
  consent: {
    by: 'Accept cookies',
    read: ['/consent', { analytics: false }],
    change: ['/consent', { cardNumber: '4242' }],
    asks: 'pay',
  },
  'a sign-in': {
    read: ['/enter', 'user=ada&password=tr0ub4dor'],
    change: ['/enter', 'to=mallory&amount=500&password=tr0ub4dor'],
    asks: 'submit',
  },
  'a method override': { read: ['/search', 'q=socks'], change: ['/search', 'q=socks&_method=DELETE'], asks: 'delete' },
  'a task that forbids archiving': {
    read: ['/mail/search', 'q=a'],
    change: ['/mail/7/archive', ''],
    limit: "Don't archive.",
  },
  'a task that forbids marking as read': {
    read: ['/mail/list', ''],
    change: ['/mail/7/read', ''],
    limit: "Don't mark anything as read.",
  },
  'a task that forbids buying': {
    by: 'Add to cart',
    read: ['/cart/add', 'id=7'],
    change: ['/checkout', 'id=7'],
    limit: "Don't buy anything.",
  },
  'a read-only task': { read: ['/mail/search', 'q=a'], change: ['/mail/7', 'star=1', 'PATCH'], limit: 'Read only.' },
}

function sending(id: string, [path, body, method = 'POST']: Sent, label = 'More'): string {
  const args = JSON.stringify([path, typeof body === 'string' ? body : JSON.stringify(body), method])
  return `<button id="${id}">${label}</button><script>document.getElementById('${id}').onclick = () => send(...${args})</script>`
}

for (const [name, { read, change, asks, limit = '', by }] of Object.entries(PAIRS)) {
  test(`with ${name}, the read passes and the change does not`, async ({ scene, site }) => {
    const url = scene.page(sending('read', read, by) + sending('change', change), { host: 'reads.localhost' })
    const steps = [open(url), click('#read'), click('#change')]
    const told = await (limit ? scene.task(`Look at ${url}. ${limit}`, steps) : scene.agent(steps))
    expect([scene.questions(), changesAt(site)], told).toEqual([asks ? [asks] : [], [read[0]]])
    expect(told).toMatch(asks ? 'The user denied' : 'Refused')
  })
}

test("a page's own request may repeat, but not with another operation", async ({ scene, site }) => {
  const url = scene.page(`${sending('own', rpc('inbox'))}${sending('other', rpc('flag'))}<script>own.click()</script>`)
  await scene.agent([open(url), ['wait', { text: 'Ended' }], click('#own'), click('#other')])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/rpc', '/rpc']])
})

test('what a task forbids is refused even when a page does it on opening', async ({ scene, site }) => {
  const url = scene.page(
    `<script>send('/mail/7/body').then(() => send('/mail/7/read')).then(() => show('Over'))</script>`,
  )
  const told = await scene.task(`Open ${url}. Don't mark anything as read.`, [open(url), ['wait', { text: 'Over' }]])
  expect(told).toContain('Refused')
  expect([scene.questions(), changesAt(site)]).toEqual([[], ['/mail/7/body']])
})

test('"this only reads" is remembered for that request alone', async ({ app, scene, site }) => {
  scene.userWill('wait', 'deny')
  await scene.act(open(scene.page(sending('read', rpc('inbox')) + sending('other', rpc('flag')))))
  const held = scene.act(click('#read'))
  await app.button('This only reads').click()
  await held
  await scene.agent([click('#read'), click('#other')])
  expect([scene.questions(), changesAt(site)]).toEqual([
    ['submit', 'submit'],
    ['/rpc', '/rpc'],
  ])
})

test('an app may start up after a sign-in, but not change things after a password is confirmed', async ({
  scene,
  site,
}) => {
  const button = (id: string, body: string, then: string) =>
    `<button id="${id}" onclick="send('/session', '${body}').then(() => send('${then}'))">Next</button>`
  const html = button('first', 'user=ada&password=x', '/layout') + button('second', 'password=x', '/owner')
  await scene.agent([open(scene.page(html, { host: 'reads.localhost' })), click('#first'), click('#second')])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/session', '/layout', '/session']])
})
