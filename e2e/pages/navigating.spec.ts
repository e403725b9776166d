import { expect, test } from '../support/pages.ts'
import { startSite } from '../support/site.ts'

test('back, forward and reload each give the new snapshot', async ({ space, site }) => {
  const page = (name: string, host?: string) =>
    site.page(`<h1>${name}</h1><script>record('${name}')</script>`, { host })
  await space.ok('navigate', { url: page('One') })
  expect(await space.fails('navigate', { url: 'back' })).toContain('no page to go back')
  await space.ok('navigate', { url: page('Two', 'one.localhost') })
  expect(await space.ok('navigate', { url: 'back' })).toContain('# One')
  expect(await space.ok('navigate', { url: 'forward' })).toContain('# Two')
  expect(await space.ok('navigate', { url: 'reload' })).toContain('# Two')
  await expect.poll(site.records).toEqual(['One', 'Two', 'One', 'Two', 'Two'])
})

test('fragments and pushed addresses are followed within one document', async ({ space, site }) => {
  const url =
    site.page(`<a href=#b>To b</a><button onclick="history.pushState(0, '', '/pushed')">Push</button><p id=out></p>
    <script>record('load'); onhashchange = () => out.textContent = 'At ' + location.hash</script>`)
  await space.ok('navigate', { url })
  expect(await space.ok('navigate', { url: `${url}#a` })).toContain('At #a')
  expect(await space.ok('navigate', { url: `${url}#a` })).toContain('At #a')
  expect(await space.ok('click', { target: 'a' })).toContain(`url: ${url}#b\nAt #b`)
  expect(await space.ok('navigate', { url: 'back' })).toContain('At #a')
  expect(await space.ok('click', { target: 'button' })).toContain('/pushed')
  expect(site.records()).toEqual(['load'])
})

const LEAVING = {
  'a link': '<a id=go href=/next>Go</a>',
  'a form': '<form method=post action=/redirect><button id=go>Go</button></form>',
  'a timer': `<button id=go onclick="textContent = 'Thanks'; setTimeout(() => location = '/next', 300)">Go</button>`,
  'a request': `<button id=go onclick="fetch('/redirect').then(() => location = '/next')">Go</button>`,
  'a page that redirects by script': '<a id=go href=/bounce>Go</a>',
  'a link in a frame': `<iframe srcdoc="<a id=go href=/next target=_top>Go</a>"></iframe>`,
  'a link that loads in its frame': `<iframe srcdoc="<a id=go href=/redirect>Go</a>"></iframe>`,
}
for (const [way, body] of Object.entries(LEAVING)) {
  test(`a click that navigates through ${way} gives the new page`, async ({ space, site }) => {
    site.page('<h1>Arrived</h1>', { path: '/next' })
    site.page(`<script>location.replace('/next')</script>`, { path: '/bounce' })
    site.route('/redirect', (_, response) =>
      setTimeout(() => response.writeHead(303, { location: '/next' }).end(), 300),
    )
    await space.open(body)
    expect(await space.ok('click', { target: '#go' })).toContain('# Arrived')
  })
}

test('a page that draws itself from a request is waited for', async ({ space, site }) => {
  site.route('/data', (_, response) => setTimeout(() => response.end('Seven orders'), 300))
  expect(
    await space.open(
      `<h1>Orders</h1><script>fetch('/data').then((r) => r.text()).then((text) => document.body.append(text))</script>`,
    ),
  ).toContain('Seven orders')
})

test('failed loads and HTTP errors are told, and the tab goes on working', async ({ space, site }) => {
  const closed = await startSite()
  closed.close()
  expect(await space.fails('navigate', { url: closed.url('/') })).toContain('nothing answers at that address')
  expect(await space.ok('navigate', { url: site.url('/missing') })).toMatch(/Not found\nnote: .*HTTP 404/)
  expect(
    await space.fails('navigate', { url: site.route('/empty', (_, response) => response.writeHead(204).end()) }),
  ).toContain('sent no page')
  expect(
    (await space.act('navigate', { url: site.route('/broken', (_, response) => response.writeHead(500).end()) })).text,
  ).toContain('HTTP 500')
  await space.open(`<a href="${closed.url('/')}">Dead</a>`)
  expect(await space.fails('click', { target: 'a' })).toContain('Could not load')
  expect(await space.open('<h1>Fine</h1>')).toMatch(/# Fine$/)
})

test('HTTP authentication is explained, and works with the name and password in the address @electron', async ({
  space,
  site,
}) => {
  const url = site.route('/private', ({ headers }, response) =>
    headers.authorization === `Basic ${btoa('ada:pw123')}`
      ? response.end('Welcome')
      : response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end(),
  )
  expect((await space.act('navigate', { url })).text).toContain('HTTP authentication')
  const result = await space.ok('navigate', { url: url.replace('//', '//ada:pw123@') })
  expect(result).toContain('Welcome')
  expect(result).not.toContain('pw123')
})

test('a nearly empty page is read after the short timer that fills it, and a ticking one is read too', async ({
  space,
}) => {
  const late = `<h1>Shop</h1><script>onload = () => setTimeout(() => document.body.append('Socks'), 280)</script>`
  expect(await space.open(late)).toContain('Socks')
  expect(await space.open('<h1>Clock</h1><script>(function tick() { setTimeout(tick, 100) })()</script>')).toContain(
    'Clock',
  )
})

test('a page that starts a shared worker has settled', async ({ space, site }) => {
  site.route('/shared.js', (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(''))
  expect(await space.open(`<p>Ready</p><script>new SharedWorker('/shared.js')</script>`)).not.toContain('still waiting')
})
