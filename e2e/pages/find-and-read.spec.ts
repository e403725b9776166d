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

test("find gives a match its own record, and never a neighbour's control", async ({ space, site }) => {
  const card = (name: string) =>
    `<div class=card><button onclick="record('${name}')">Remove</button><p>Added today<p>${name}</div>`
  await space.open(`<div>${['Kettle', 'Lamp'].map(card).join('')}</div>
    <table><tr><td>Oslo<td><button>Delete</button><tr><td>Bergen<td><button onclick="record('Bergen')">Delete</button></table>
    <table id=plain><tr><th>Name<th>Town<tr><td colspan=2>Staff<tr><td>Ada<td>Lima</table>
    <script>document.addEventListener('dblclick', ({ target }) => record(target.textContent))</script>`)
  const kettle = await space.ok('find', { text: 'kettle' })
  expect(kettle).toMatch(/^1 match:\n@\d+ \[button\] "Remove"\nAdded today\nKettle$/)
  const bergen = await space.ok('find', { text: 'bergen' })
  expect(bergen).toMatch(/^1 match:\n\|Bergen\|@\d+ \[button\] "Delete"\|$/)
  const lima = await space.ok('find', { text: 'lima' })
  expect(lima).toMatch(/^1 match:\n\|Name\|Town\|\n\|Ada\|@\d+ \[text\] Lima\|$/)
  for (const target of [refOf(kettle, 'Remove'), refOf(bergen, 'Delete')]) await space.ok('click', { target })
  await space.ok('click', { target: /@\d+/.exec(lima)![0], double: true })
  await expect.poll(site.records).toEqual(['Kettle', 'Bergen', 'Lima'])
})

test('find searches all of a long field', async ({ space }) => {
  await space.open(`<textarea aria-label=Steps>${times(300, (number) => `step ${number} of many\n`)}</textarea>`)
  expect(await space.ok('find', { text: 'step 290' })).toMatch(
    /^1 match:\n@\d+ \[textbox\] "Steps"[^]*step 290 of many/,
  )
})

test('spans keep each value under its own header, in a snapshot and in read', async ({ space }) => {
  const snapshot = await space.open(`<table><tr><th>Region<th>City<th>Open<th>Closed
    <tr><td rowspan=2>North<td>Oslo<td>1<td rowspan=2>2<tr><td>Bergen<td>3<tr><td colspan=2>All<td>4<td>2</table>
    <div role=table><div role=row><b role=cell aria-colspan=2>Both</b><b role=cell>Third</b></div></div>`)
  for (const text of [snapshot, await space.ok('read')]) {
    expect(text).toContain('|North|Oslo|1|2|\n|North|Bergen|3||\n|All||4|2|')
    expect(text).toContain('|Both||Third|')
  }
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
  const pdf = pdfOf([['Invoice total 84 euros', 'due by Friday'], ['Terms']])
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
  expect(await space.ok('find', { text: 'TOTAL 84' })).toBe('1 match:\n## Page 1\nInvoice total 84 euros')
  expect(await space.ok('find', { text: 'euros due by Friday' })).toMatch(/^1 match:[^]*84 euros\ndue by Friday$/)
  const { files, text } = await space.act('navigate', { url, download: true })
  expect(files, text).toHaveLength(1)
  expect(readFileSync(files![0].path, 'utf8')).toBe(pdf)
})

test('a table that follows another is apart from it, and a body stays with its header', async ({ space }) => {
  await space.open(
    `<table><tr><th>Item<th>Count</table><table><tr><td>Tea<td>1</table><table><tr><th>City<th>Size<tr><td>Oslo<td>700</table>`,
  )
  expect(await space.ok('read', {})).toContain('|Item|Count|\n|---|---|\n|Tea|1|\n\n|City|Size|\n|---|---|\n|Oslo|700|')
})
