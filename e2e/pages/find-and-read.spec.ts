import { readFileSync } from 'node:fs'
import { expect, refOf, test } from '../support/pages.ts'
import { pdfOf } from '../support/pdf.ts'
import { allPages, times } from '../support/paging.ts'

test('find searches the whole page, and gives working refs with their context', async ({ space, site }) => {
  const rows = times(
    400,
    (number) =>
      `<tr><td>${number}<td>${number === 377 ? 'Zoë Café' : 'Someone'}<td><button onclick="record(${number})">Open</button>`,
  )
  const snapshot =
    await space.open(`<button onclick="record('top')">Top</button><h2>Orders</h2><table><tr><th>Id<th>Name<th></tr>${rows}</table>
    <dl><dt>Total<dd>$84</dl><iframe src="${site.page('<p>Framed words</p>', { host: 'one.localhost' })}"></iframe>`)
  const found = await space.ok('find', { text: 'zoe cafe' })
  expect(found).toMatch(/^1 match:\n## Orders\n\|Id\|Name\|\|\n\|377\|Zoë Café\|@\d+ \[button\] "Open"\|$/)
  expect(await space.ok('find', { text: 'total' })).toContain('Total\n$84')
  expect(await space.ok('find', { text: 'words framed' })).toContain('Framed words')
  expect(await space.ok('find', { text: '.*' })).toBe('No match on this page.')
  const many = await allPages(space, await space.ok('find', { text: 'someone' }), 1000)
  expect(many.join('').match(/Someone/g)).toHaveLength(399)
  for (const target of [refOf(found, 'Open'), refOf(snapshot, 'Top')]) await space.ok('click', { target })
  await expect.poll(site.records).toEqual([377, 'top'])
})

for (const tag of ['main', 'article']) {
  test(`read gives the ${tag} as Markdown, without what surrounds it`, async ({ space, site }) => {
    await space.open(`<nav><a href=/>Home</a></nav><div>Subscribe now</div><${tag}><h1>Bread</h1><p>See <a href=/flour>flour</a>, then bake.</p>
      <ol><li>Mix<li>Wait</ol><pre>def bake():\n    # slowly\n    <b>return</b> 1</pre><table id=t><tr><th>Item<th>Grams<tr><td>Salt<td>9</table></${tag}><footer>Legal</footer>`)
    const table = '|Item|Grams|\n|---|---|\n|Salt|9|'
    const blocks = [
      '# Bread',
      `See [flour](${site.url('/flour')}), then bake.`,
      '1. Mix\n2. Wait',
      '```\ndef bake():\n    # slowly\n    return 1\n```',
      table,
    ]
    const withoutHeader = (text: string) => text.slice(text.indexOf('\n') + 1)
    expect(withoutHeader(await space.ok('read'))).toBe(blocks.join('\n\n'))
    expect(withoutHeader(await space.ok('read', { target: '#t' }))).toBe(table)
  })
}

test('a long article comes a page at a time', async ({ space }) => {
  await space.open(times(500, (number) => `<p>Paragraph ${number} of a long story.</p>`))
  const pages = await allPages(space, await space.ok('read'), 2000)
  expect(pages.join('\n').match(/Paragraph \d+/g)).toHaveLength(500)
})

test('a PDF behind a cookie can be read and saved', { tag: '@electron' }, async ({ space, site }) => {
  const pdf = pdfOf([['Invoice total 84 euros']])
  const url = site.route('/invoice.pdf', ({ headers }, response) =>
    headers.cookie === 'user=ada'
      ? response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdf)
      : response.writeHead(403).end(),
  )
  const snapshot = await space.open(
    `<script>document.cookie = 'user=ada; SameSite=Strict'</script><a href="${url}">Invoice</a>`,
  )
  expect(await space.ok('click', { target: refOf(snapshot, 'Invoice') })).toContain('this is a PDF')
  expect(await space.ok('read')).toContain('## Page 1\nInvoice total 84 euros')
  const { files, text } = await space.act('navigate', { url, download: true })
  expect(files, text).toHaveLength(1)
  expect(readFileSync(files![0].path, 'utf8')).toBe(pdf)
})
