import { expect, test } from '../support/pages.ts'

const OPENERS: Record<string, [body: string, args?: object]> = {
  'target=_blank': ['<a href=/new target=_blank>Open</a>'],
  'a delayed window.open': [
    `<button onclick="this.append('!'); setTimeout(() => window.open('/new'), 300)">Open</button>`,
  ],
  'a blank window that is sent on': [
    `<button onclick="const tab = window.open(); setTimeout(() => tab.location = '/new', 200)">Open</button>`,
  ],
  'a form': ['<form action=/new method=post target=_blank><button>Open</button></form>'],
  'a middle click': ['<a href=/new>Open</a>', { button: 'middle' }],
  'a click with Control': ['<a href=/new>Open</a>', { modifiers: 'ControlOrMeta' }],
}
for (const [way, [body, args]] of Object.entries(OPENERS)) {
  test(`a tab opened by ${way} joins the Space and becomes current @electron`, async ({ space, site }) => {
    site.page(`<title>New</title><button onclick="record('new'); this.remove()">Inside</button>`, { path: '/new' })
    await space.open(body)
    expect(await space.ok('click', { target: '@1', ...args })).toMatch(/tab: 2 opened[^]*"Inside"/)
    await space.ok('click', { target: 'button' })
    expect(await space.ok('tabs')).toMatch(/^1 .*\n2 "New" .*\(current\)$/)
    await expect.poll(site.records).toEqual(['new'])
  })
}

for (const [when, wrap] of Object.entries({ 'at once': 'finish()', 'after a timer': 'setTimeout(finish, 300)' })) {
  test(`a sign-in popup messages its opener and closes ${when} @electron`, async ({ space, site }) => {
    const popup = site.page(
      `<button onclick="${wrap}">Continue</button><script>function finish() { opener.postMessage('Ada', '*'); window.close() }</script>`,
      { host: 'one.localhost' },
    )
    await space.open(`<button onclick="window.open('${popup}', 'auth', 'width=400,height=400')">Sign in</button>
      <script>onmessage = ({ data }) => { record(data); document.body.append('Hello ' + data) }</script>`)
    await space.ok('click', { target: 'button' })
    expect(await space.ok('click', { target: 'button' })).toMatch(
      /tab: it closed, and this one is current again[^]*Hello Ada/,
    )
    await expect.poll(site.records).toEqual(['Ada'])
  })
}

test('tabs opens, switches and closes, and a ref names nothing in another tab @electron', async ({ space, site }) => {
  const page = (name: string) =>
    site.page(`<title>${name}</title><button onclick="record('${name}'); this.remove()">Go</button>`)
  await space.ok('navigate', { url: page('One') })
  expect(await space.ok('tabs', { url: page('Two') })).toContain('"Two"')
  expect(await space.fails('click', { target: '@1' })).toContain('stale')
  expect(await space.ok('tabs', { index: 1 })).toContain('@1 [button]')
  await space.ok('click', { target: '@1' })
  expect(await space.ok('tabs', { close: true })).toMatch(/^1 "Two" \S+ \(current\)$/)
  await space.ok('click', { target: 'button' })
  await expect.poll(site.records).toEqual(['One', 'Two'])
})

test('permission requests are refused and told @electron', async ({ space, site }) => {
  await space.open(`<button onclick="navigator.geolocation.getCurrentPosition(() => record('found'), ({ code }) => record(code))">Locate</button>
    <button onclick="Notification.requestPermission().then(record)">Notify</button>`)
  expect(await space.ok('click', { target: '@1' })).toContain('geolocation permission, which was refused')
  expect(await space.ok('click', { target: '@2' })).toContain('notifications permission, which was refused')
  await expect.poll(site.records).toEqual([1, 'denied'])
})
