import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../support/errand.ts'
import { expect, refOf, test, type Driver } from '../support/pages.ts'
import { times } from '../support/paging.ts'

async function extract(space: Driver, args: object = {}) {
  const { status, text, data } = await space.act('extract', args)
  expect(status, text).toBe('done')
  return { text, ...(data as { rows: Record<string, string>[]; coverage: string }) }
}
const upTo = (count: number) => Array.from({ length: count }, (_, index) => String(index + 1))

test('a table comes as rows, with links, chosen columns and JSON', async ({ space, site }) => {
  await space.open(`<ul><li>Home<li>Help</ul><table><thead><tr><th>Order<th>Total<th>Paid</thead>
    <tr><td><a href=/1>1041</a><td>$5<td><input type=checkbox checked><tr hidden><td>0<td>0<td><tr><td><a href=/2>1042</a><td>$8<td><input type=checkbox></table>`)
  expect((await extract(space)).text).toBe(
    `2 rows on this page, which has no pager.\n|Order|Order URL|Total|Paid|\n|1041|${site.url('/1')}|$5|yes|\n|1042|${site.url('/2')}|$8||`,
  )
  const { text } = await extract(space, { columns: 'total, order', format: 'json' })
  expect(JSON.parse(text.slice(text.indexOf('\n')))).toEqual([
    { Total: '$5', Order: '1041' },
    { Total: '$8', Order: '1042' },
  ])
  expect(await space.fails('extract', { columns: 'Tax' })).toContain('The columns are "Order"')
})

test('spans keep values under their own headings', async ({ space }) => {
  await space.open(`<table><tr><th rowspan=2>Region<th colspan=2>2025<th colspan=2>2026<tr><th>H1<th>H2<th>H1<th>H2
    <tr><td rowspan=2>North<td>1<td>2<td>3<td>4<tr><td colspan=2>5<td>6<td>7</table>`)
  expect((await extract(space)).rows).toEqual([
    { Region: 'North', '2025 H1': '1', '2025 H2': '2', '2026 H1': '3', '2026 H2': '4' },
    { Region: 'North', '2025 H1': '5', '2025 H2': '', '2026 H1': '6', '2026 H2': '7' },
  ])
})

test('repeated cards line up, found alone or from anything in one', async ({ space, site }) => {
  const card = (number: number) =>
    `<div class=card><h3><a href=/${number}>Lamp ${number}</a></h3>${number === 2 ? '<b class=badge>Sale</b>' : ''}<p class=price>$${number}</p><button>Add</button></div>`
  const snapshot = await space.open(
    `<nav><a href=/>Home</a><a href=/a>About</a></nav><div style="display:grid;grid-template-columns:1fr 1fr">${times(4, card)}</div>`,
  )
  for (const target of [undefined, refOf(snapshot, 'Lamp 3')]) {
    const { rows } = await extract(space, { target })
    expect(rows.map(({ price }) => price)).toEqual(['$1', '$2', '$3', '$4'])
    expect(rows[1]).toEqual({ title: 'Lamp 2', 'title URL': site.url('/2'), badge: 'Sale', price: '$2' })
  }
})

test('a CSV file is quoted, and holds no formula', async ({ space }) => {
  const cells = ['=1+1', '@SUM(A1)', '+cmd', '-12.50', 'a, "b"', 'Zoë']
  await space.open(
    `<title>Ledger</title><table><tr><th>Id<th>Note${cells.map((cell, index) => `<tr><td>${index}<td>${cell}`).join('')}</table>`,
  )
  const { files } = await space.act('extract', { format: 'csv' })
  expect(readFileSync(files![0].path, 'utf8')).toBe(
    `\ufeffId,Note\n0,'=1+1\n1,'@SUM(A1)\n2,'+cmd\n3,-12.50\n4,"a, ""b"""\n5,Zoë\n`,
  )
})

test.describe('all follows a pager to its end', () => {
  const table = (page: number) =>
    `<table id=t><tr><th>Id<th></tr>${times(4, (row) => `<tr><td>${page * 4 - 4 + row}<td><button>›</button>`)}</table>`
  const tables = `<script>const tables = ${JSON.stringify([1, 2, 3].map(table))}; let page = 0</script>`
  const variants = {
    'a button that ends disabled': `<div id=box>${table(1)}</div><button onclick="box.innerHTML = tables[++page]; disabled = page === 2">Next</button>`,
    'an arrow that never ends': `<div id=box>${table(1)}</div><button onclick="box.innerHTML = tables[++page % 3]">›</button><button>»</button>`,
    'load more': `${table(1)}<button onclick="t.insertAdjacentHTML('beforeend', tables[++page].split('</tr>')[1]); hidden = page === 2">Load more</button>`,
    'page numbers alone': `<div id=box>${table(1)}</div>${times(3, (page) => `<button ${page === 1 ? 'class=active' : ''} onclick="document.querySelector('.active').className = ''; className = 'active'; box.innerHTML = tables[${page - 1}]">${page}</button>`)}`,
  }
  for (const [variant, body] of Object.entries(variants)) {
    test(variant, async ({ space }) => {
      await space.open(tables + body)
      expect((await extract(space)).coverage).toBe('4 rows of more: use all to get the rest.')
      const { rows, coverage } = await extract(space, { all: true })
      expect(rows.map(({ Id }) => Id)).toEqual(upTo(12))
      expect(coverage).toMatch(/^12 rows from 3 pages/)
    })
  }

  test('links to other documents, where equal rows are different records', async ({ space, site }) => {
    const pageOf = (page: number) =>
      site.page(`<ul><li>Day ${page}<li>Coffee</ul>${page < 3 ? `<a href=/list-${page + 1}>Next »</a>` : ''}`, {
        path: `/list-${page}`,
      })
    await space.ok('navigate', { url: [1, 2, 3].map(pageOf)[0] })
    expect((await extract(space, { all: true })).coverage).toBe('6 rows from 3 pages, to the end of the list.')
  })

  test("but not another table's pager", async ({ space }) => {
    await space.open(`${table(1)}${table(2)}<button>Next</button>`)
    expect((await extract(space, { target: 'table:first-of-type' })).coverage).toContain('no pager')
  })
})

test('all gets 1,000 records from 20 recycled rows, each once', async ({ space }) => {
  await space.open(`<div id=box style="height:570px;overflow:auto"><div id=list style="height:30000px;position:relative">
    ${'<div class=row style="position:absolute;height:30px"><span class=number></span> <span class=state>Open</span></div>'.repeat(20)}</div></div><script>
    (box.onscroll = () => { const first = Math.min(980, Math.floor(box.scrollTop / 30))
      for (let at = first; at < first + 20; at++) { const row = list.children[at % 20]; row.style.top = at * 30 + 'px'; row.firstChild.textContent = at + 1 } })()</script>`)
  expect((await extract(space)).coverage).toContain('20 rows of more')
  const { rows, coverage } = await extract(space, { all: true })
  expect(rows.map(({ number }) => number)).toEqual(upTo(1000))
  expect(coverage).toBe('1000 rows from 1 page, to the end of the list.')
})

test('AG Grid gives every row across its pages and pinned columns', async ({ space, site }) => {
  const library = readFileSync(join(ROOT, 'node_modules/ag-grid-community/dist/ag-grid-community.min.js'))
  await space.open(`<div id=grid style="height:600px"></div><script src="${site.route('/grid.js', (_, response) => response.end(library))}"></script><script>
    agGrid.createGrid(grid, { pagination: true, columnDefs: [{ field: 'id', pinned: 'left' }, { field: 'make' }],
      onCellClicked: ({ value }) => record(value), rowData: Array.from({ length: 230 }, (_, index) => ({ id: index + 1, make: 'Make ' + (index + 1) })) })</script>`)
  await expect.poll(() => space.ok('snapshot')).toContain('Make 3|')
  await space.ok('click', { target: refOf(await space.ok('find', { text: 'Make 3' }), 'Make 3') })
  await expect.poll(site.records).toEqual(['Make 3'])
  const { rows, coverage } = await extract(space, { all: true })
  expect(rows).toEqual(upTo(230).map((Id) => ({ Id, Make: `Make ${Id}` })))
  expect(coverage).toBe('230 rows from 3 pages, to the end of the list.')
})

test('a small table is preferred to a row of buttons', async ({ space }) => {
  await space.open(`<button>Show the forecast</button><button>Save the city</button><button>Print</button>
    <table><tr><th>A<th>B<tr><td>1<td>2</table>`)
  expect(await space.ok('extract')).toContain('|A|B|\n|1|2|')
})

for (const [label, pages] of [
  ['Nästa', 2],
  ['Older posts', 2],
  ['Next chapter', 1],
  ['Next day delivery', 1],
] as const) {
  test(`a list's pager is found by the rule that act uses: "${label}"`, async ({ space, site }) => {
    const table = (name: string) =>
      `<table><tr><th>Name<th>Town<tr><td>${name}<td>Lima<tr><td>${name} Jr<td>Quito</table>`
    await space.open(`${table('Ada')}<a href="${site.page(table('Bob'))}">${label}</a>`)
    const text = await space.ok('extract', { all: true })
    expect(['Ada Jr', 'Bob Jr'].filter((name) => text.includes(name))).toHaveLength(pages)
  })
}
