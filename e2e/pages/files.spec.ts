import { readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { expect, test } from '../support/pages.ts'
import type { Site } from '../support/site.ts'

function serveFile(site: Site, delayMs = 0) {
  return site.route('/file', (_, response) => {
    response.writeHead(200, { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="orders.csv"' })
    response.write('a,b\n'.repeat(500))
    setTimeout(() => response.end('end'), delayMs)
  })
}
const CONTENT = `${'a,b\n'.repeat(500)}end`

test('a blob that is revoked at once is saved under a safe name, over nothing @electron', async ({ space }) => {
  await space.open(`<button onclick="const href = window.URL.createObjectURL(new Blob(['copy ' + ++copies]))
    Object.assign(document.createElement('a'), { href, download: '../../report.txt' }).click(); window.URL.revokeObjectURL(href)">Export</button><script>copies = 0</script>`)
  const results = [await space.act('click', { target: '@1' }), await space.act('click', { target: '@1' })]
  const paths = results.map(({ files }) => files[0].path)
  expect(results[0].text).toContain(`download: saved ${paths[0]} (6 bytes)`)
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(['copy 1', 'copy 2'])
  expect(paths.map((path) => basename(dirname(path)))).toEqual(['downloads', 'downloads'])
})

for (const [way, body] of Object.entries({
  'a link': '<a href=/file>Get</a>',
  'a link with download': '<a href=/file download>Get</a>',
  'a new tab': '<a href=/file target=_blank>Get</a>',
  'a form': '<form method=post action=/file><button>Get</button></form>',
  'a timer': `<button onclick="this.append('!'); setTimeout(() => location = '/file', 300)">Get</button>`,
})) {
  test(`a download through ${way} is in the result, and the page stays @electron`, async ({ space, site }) => {
    serveFile(site, 300)
    await space.open(`<title>Start</title>${body}`)
    const { files, text } = await space.act('click', { target: '@1' })
    expect(files, text).toHaveLength(1)
    expect(readFileSync(files[0].path, 'utf8')).toBe(CONTENT)
    expect(await space.ok('tabs')).toMatch(/^1 "Start" \S+ \(current\)$/)
  })
}

test('navigate saves a file, or a page when asked to @electron', async ({ space, site }) => {
  const file = await space.act('navigate', { url: serveFile(site) })
  expect(readFileSync(file.files[0].path, 'utf8')).toBe(CONTENT)
  const page = await space.act('navigate', { url: site.page('<h1>Keep</h1>'), download: true })
  expect(readFileSync(page.files[0].path, 'utf8')).toContain('<h1>Keep</h1>')
})

test('a slow download is waited for, and a broken one is a failure @electron', async ({ space, site }) => {
  expect(await space.ok('navigate', { url: serveFile(site, 3600) })).toContain('still saving')
  expect(await space.ok('wait', { download: true })).toContain('download: saved')
  const url = site.route('/broken', (_, response) => {
    response.writeHead(200, { 'content-disposition': 'attachment', 'content-length': 90_000 })
    response.write('x'.repeat(3000), () => setTimeout(() => response.destroy(), 50))
  })
  expect(await space.fails('navigate', { url })).toContain('broke off')
})

const TAKE = `const take = async ([file]) => { record([file.name, (await file.text()).length]); document.body.append('Got it') }`
for (const [way, body] of Object.entries({
  'a hidden input': '<input id=to type=file hidden onchange="take(files)">',
  'a label': '<label id=to>Attach<input type=file hidden onchange="take(files)"></label>',
  'a button':
    '<button id=to onclick="pick.click()">Attach</button><input id=pick type=file hidden onchange="take(files)">',
  'a button with a detached input': `<button id=to onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: ({ target }) => take(target.files) }).click()">Attach</button>`,
  'a drop zone':
    '<div id=to style="height:99px" ondragover="return false" ondrop="take(event.dataTransfer.files); return false">Drop here</div>',
})) {
  test(`upload works through ${way}`, async ({ space, site }) => {
    await space.open(`${body}<script>${TAKE}</script>`)
    expect(await space.ok('upload', { target: '#to', files: ['LICENSE'] })).toContain('Got it')
    await expect.poll(site.records).toEqual([['LICENSE', readFileSync('LICENSE', 'utf8').length]])
  })
}

test('a click that opens a file chooser says so, and an upload to plain text fails in place', async ({ space }) => {
  await space.open('<title>Form</title><input type=file aria-label=File><p>Just text</p>')
  expect(await space.ok('click', { target: '@1' })).toContain('Use upload')
  expect(await space.fails('upload', { target: 'p', files: ['LICENSE'] })).toContain('opened no file chooser')
  expect(await space.ok('tabs')).toMatch(/^1 "Form" \S+ \(current\)$/)
})
