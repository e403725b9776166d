import { existsSync, mkdtempSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, refOf, test } from '../support/pages.ts'

test('console gives what the page and its frames logged and threw, without secrets', async ({ space, site }) => {
  const frame = site.page(`<script>console.warn('From the frame')</script>`, { host: 'two.localhost' })
  const snapshot = await space.open(`<iframe src="${frame}"></iframe><button onclick="null.open()">Open</button>
    <script>
      console.log('%cLoaded %d rows', 'color: red', 3, { user: 'ada', password: 'tulip-42', get trap() { record('read') } }, [1, 2])
      console.info('{"access_token":"9f8e7d6c5b4a"} Authorization: Bearer abcdef123456 card 4242 4242 4242 4242')
    </script>`)
  await space.ok('click', { target: refOf(snapshot, 'Open') })

  const text = await space.ok('console')
  expect(text).toContain('log: "Loaded 3 rows {user: ada, password: ••••} [1, 2]"')
  expect(text).toContain('warning: "From the frame"')
  expect(text).not.toMatch(/tulip|9f8e7d6c|abcdef|4242 4242/)
  const { data } = await space.act('console', { errors: true })
  expect(JSON.stringify(data)).toContain('Uncaught TypeError: Cannot read')
  expect(JSON.stringify(data)).not.toContain('Loaded')
  expect(await space.ok('snapshot')).toContain('"Open"')
  expect(site.records()).toEqual([])

  await space.open('<p>Quiet</p>')
  expect(await space.ok('console')).toBe('No messages.')
})

test('network lists redirects, failures and what still waits, without secrets', async ({ space, site }) => {
  site.route('/moved', (_, response) => response.writeHead(302, { location: '/list' }).end())
  site.route('/list', (_, response) => response.end('[]'))
  site.route('/broken', (request) => request.socket.destroy())
  site.route('/style.css', (_, response) => response.writeHead(200, { 'content-type': 'text/css' }).end())
  await space.open(`<link rel=stylesheet href=/style.css><img src=/gone.png alt=Logo><script>
    fetch('/moved?api_key=9f8e7d6c5b4a').then(() => fetch('/broken')).catch(() => document.body.append('Ended'))</script>`)
  await space.ok('wait', { text: 'Ended' })

  const text = await space.ok('network')
  expect(text).toMatch(/\/moved\?api_key=•••• \(fetch\): 302, \d+ ms\nGET \S+\/list \(fetch\): 200/)
  expect(text).toMatch(/\/broken \(fetch\): failed: net::ERR_/)
  expect(text).toContain('/gone.png (image): 404')
  expect(text).not.toContain('style.css')
  expect((await space.act('network', { text: '.css' })).data).toMatchObject([{ type: 'stylesheet', status: 200 }])
  expect(await space.ok('network', { text: 'key=9' })).toContain('No requests')
})

test('get-ref gives attributes, but no value that the page hides', async ({ space }) => {
  await space.open(`<button id=go data-row="7" aria-pressed=false data-api-key=9f8e7d6c5b4a>Go</button>
    <input type=password aria-label=Password value=tulip-42><input type=hidden name=n value=kept-back>`)
  const { data, text } = await space.act('get-ref', { target: '#go' })
  expect(data).toMatchObject({ attributes: { id: 'go', 'data-row': '7', 'data-api-key': '••••' } })
  expect(text).toContain('aria-pressed="false"')
  for (const target of ['[type=password]', '[type=hidden]'])
    expect(JSON.stringify(await space.act('get-ref', { target }))).not.toMatch(/tulip|kept-back/)
})

test('viewport sets the size that the page, clicks and pictures use', async ({ space, site }) => {
  await space.open(`<style>@media (min-width: 500px) { button { display: none } }</style><p>Shop</p>
    <button onclick="record(innerWidth)" style="position:fixed;right:0;bottom:0">Menu</button>`)
  expect((await space.act('viewport')).data).toEqual({ width: 1280, height: 800 })
  const narrow = await space.ok('viewport', { width: 390, height: 1200 })
  await space.ok('click', { target: refOf(narrow, 'Menu') })
  await expect.poll(site.records).toEqual([390])
  const png = Buffer.from((await space.act('screenshot')).image!.base64, 'base64')
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([390, 1200])
  expect((await space.act('viewport', { width: 5 })).status).toBe('usage')
})

test('pdf saves the page, and neither replaces a file nor prints a secret @electron', async ({ space, site }) => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-pdf-'))
  const file = join(folder, 'invoice.pdf')
  await space.open('<h1>Invoice 1036</h1>')
  expect((await space.act('pdf', { file })).files).toMatchObject([{ path: file }])
  await space.open('<h1>Another</h1>')
  expect(await space.fails('pdf', { file })).toContain('already a file')
  const url = site.route('/saved.pdf', (_, response) =>
    response.writeHead(200, { 'content-type': 'application/pdf' }).end(readFileSync(file)),
  )
  await space.ok('navigate', { url })
  expect(await space.ok('read')).toContain('Invoice 1036')
  expect((await space.act('pdf', { file: join(folder, '.profile') })).status).toBe('usage')

  await space.open('<input aria-label="Card number" value="4242 4242 4242 4242">')
  expect(await space.fails('pdf', { file: join(folder, 'card.pdf') })).toContain('a card number')
  expect(existsSync(join(folder, 'card.pdf'))).toBe(false)
})
