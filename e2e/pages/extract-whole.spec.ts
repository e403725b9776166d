import { expect, test, type Driver } from '../support/pages.ts'
import { times } from '../support/paging.ts'

async function extract(space: Driver, args: object = { all: true }) {
  const { status, text, data } = await space.act('extract', args)
  expect(status, text).toBe('done')
  return data as { rows: Record<string, string>[]; columns: string[]; coverage: string; complete: boolean }
}
const upTo = (count: number) => Array.from({ length: count }, (_, index) => String(index + 1))

/** Twelve rows on three pages, starting on the second. `pager` is a template with `page` and `go(page)` in reach. */
function paged(pager: string, { start = 2, cell = 'page * 4 - 4 + row' } = {}) {
  return `<title>Orders</title><main><table><thead><tr><th>Id<th>Total</thead><tbody id=rows></tbody></table><div id=below></div></main><script>
    const icon = '<svg width=16 height=16><path d="M2 2l9 6l-9 6"/></svg>'
    function go(page) {
      rows.innerHTML = [1, 2, 3, 4].map((row) => '<tr><td>' + (${cell}) + '<td>10').join('')
      below.innerHTML = \`${pager}\`
    }
    go(${start})</script>`
}
const NUMBERS =
  "${[1, 2, 3].map((n) => n === page ? '<span>' + n + '</span>' : '<a href=# onclick=go(' + n + ')>' + n + '</a>').join(' ')}"
const arrow = (step: number, label: string) =>
  `<button onclick="go(\${page + ${step}})" \${page === ${2 + step} ? 'disabled' : ''}>${label}</button>`

const PAGERS = {
  'numbers and a count': `<p class=paginator>${NUMBERS} 12 orders</p>`,
  'a double arrow that skips to the end': `${NUMBERS} <a href=# onclick=go(3)>»</a>`,
  'plain text that takes clicks': NUMBERS.replace('a href=#', 'b style=cursor:pointer').replace('</a>', '</b>'),
  words: arrow(-1, 'Previous') + arrow(1, 'Next'),
  'pictures alone': `\${page * 4 - 3}–\${page * 4} of 12 ${arrow(-1, '${icon}')}${arrow(1, '${icon}')}`,
  'a typed number': 'Page <input value=${page} onchange=go(+value)> of 3',
  'a typed number and a button': 'Page <input id=to value=${page}> of 3 <button onclick=go(+to.value)>Go</button>',
  'a select':
    "<select><option>4<option>8</select> Page <select onchange=go(+value)>${[1, 2, 3].map((n) => '<option' + (n === page ? ' selected>' : '>') + n).join('')}</select>",
}
for (const [name, pager] of Object.entries(PAGERS)) {
  test(`from a middle page, a pager of ${name} gives the whole list`, async ({ space }) => {
    await space.open(paged(pager))
    expect(await extract(space, {})).toMatchObject({ complete: false, coverage: expect.stringContaining('of more') })
    const { rows, complete } = await extract(space)
    expect([rows.map(({ Id }) => Id), complete]).toEqual([upTo(12), true])
  })
}

test('equal rows are kept, on one page and across pages', async ({ space }) => {
  await space.open(paged(NUMBERS, { cell: '7' }))
  const { rows, complete } = await extract(space)
  expect([rows.length, complete]).toEqual([12, true])
})

test('a record that is on two pages leaves the list in doubt, though the count agrees', async ({ space }) => {
  const cell = `[page * 4 - 4 + row].map((id) => (id === 9 ? 1 : id)).map((id) => '<a href=/' + id + '>' + id + '</a>')`
  await space.open(paged(`${NUMBERS} <p>12 orders`, { cell }))
  expect(await extract(space)).toMatchObject({ complete: false, coverage: expect.stringContaining('nothing shows') })
})

const NOT_WHOLE = {
  'a range': ['1–4 of 12', 'which is not the whole list. The page says that it has 12.'],
  'a count': ['12 orders', 'which is not the whole list. The page says that it has 12.'],
  'a page number': ['Page 1 of 3', 'which is not the whole list.'],
  'a pager that ends early': [`${NUMBERS} 20 orders`, '12 rows from 3 pages, which is not the whole list.'],
  'a pager that does nothing': ['<button>Next</button>', 'until the pager gave nothing new'],
  'a field that does nothing': ['Page <input value=1> of 3', '4 rows from 1 page; the next could not be opened'],
  'a link that may be a pager': ['<a href="?page=2">Tovább</a>', 'nothing shows that these are all'],
  'a button that may be one': ['<button>${icon}</button>', 'nothing shows that these are all'],
}
test('rows are not complete when the page hints at others', async ({ space }) => {
  for (const [name, [below, text]] of Object.entries(NOT_WHOLE)) {
    await space.open(paged(below!, { start: 1 }))
    expect.soft(await extract(space), name).toMatchObject({ complete: false, coverage: expect.stringContaining(text!) })
  }
})

test('a plain table is complete, in a tall panel too, and its footer is no record', async ({ space }) => {
  await space.open(`<div style="height:400px;overflow:auto"><h1>2026 orders</h1><p>2 orders<table><thead><tr><th>Id<th>Total</thead>
    <tr><td>1<td>5<tr><td>2<td>6<tfoot><tr><td>Id<td>Total</table><button>Print</button><p style="height:2000px">Terms of sale</div>`)
  for (const all of [false, true])
    expect(await extract(space, { all })).toMatchObject({ complete: true, rows: [{ Id: '1' }, { Id: '2' }] })
})

test('a long table is complete without scrolling, unless the page would notice that', async ({ space }) => {
  const table = `<nav><table>${times(200, () => '<tr><td>A link of the menu<td>Add')}</table></nav>
    <table><tr><th>Id <button aria-label="Sort by Id"></button><th>Town
    ${times(100, (id) => `<tr><td>${id}<td><a href=/ aria-label="Edit Lima">Lima</a>`)}</table>`
  await space.open(table)
  const { rows, complete } = await extract(space, {})
  expect([rows[99], complete]).toMatchObject([{ Id: '100', Town: 'Lima' }, true])
  for (const script of ['onscroll = () => {}', 'new IntersectionObserver(() => {}).observe(document.body)']) {
    await space.open(`${table}<script>${script}</script>`)
    expect((await extract(space, {})).complete, script).toBe(false)
  }
})

test('a feed is scrolled both ways, and is not complete before that', async ({ space }) => {
  await space.open(`<ul id=feed style="height:200px;overflow:auto;margin:0"></ul><script>
    let [first, last] = [21, 40]
    const item = (n) => '<li style="height:30px">' + n
    const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => item(from + at)).join('')
    feed.innerHTML = range(first, last); feed.scrollTop = 200
    feed.onscroll = () => {
      if (feed.scrollTop < 5 && first > 1) { feed.insertAdjacentHTML('afterbegin', range(first - 10, first - 1)); first -= 10; feed.scrollTop = 300 }
      if (feed.scrollTop > feed.scrollHeight - 205 && last < 60) feed.insertAdjacentHTML('beforeend', range(last + 1, last += 10))
    }</script>`)
  expect((await extract(space, {})).complete).toBe(false)
  const { rows, complete } = await extract(space)
  expect([rows.map(({ text }) => text), complete]).toEqual([upTo(60), true])
})

/** It draws six of its 40 rows, in reverse, and its pinned column with four of the other eleven. */
function grid(columnCount: number) {
  return `<div id=port style="width:400px;height:150px;overflow:auto"><div id=grid role=grid aria-colcount=${columnCount} aria-rowcount=41
    style="position:relative;width:1200px;height:1230px"></div></div><script>
    (port.onscroll = () => {
      const [left, top] = [Math.floor(port.scrollLeft / 100), Math.floor(port.scrollTop / 30)]
      const columns = [0, ...[1, 2, 3, 4].map((at) => left + at).filter((at) => at < 12)]
      const rows = [0, ...[6, 5, 4, 3, 2, 1].map((at) => top + at).filter((at) => at <= 40)]
      grid.innerHTML = rows.map((row) => '<div role=row aria-rowindex=' + (row + 1) + ' style="position:absolute;height:30px;width:1200px;transform:translateY(' + (row ? row * 30 : port.scrollTop) + 'px)">' +
        columns.map((at) => '<div role=' + (row ? 'gridcell' : 'columnheader') + ' aria-colindex=' + (at + 1) + ' style="position:absolute;width:100px;left:' + (at ? at * 100 : port.scrollLeft) + 'px">' +
          (row ? row * 100 + at : 'M' + at) + '</div>').join('') + '</div>').join('')
    })()</script>`
}

test('a grid is scrolled down and sideways, and its columns go by their index', async ({ space }) => {
  await space.open(grid(12))
  expect((await extract(space, {})).coverage).toContain('Only 5 of its 12 columns were read: use all.')
  expect(await space.ok('find', { text: '3901' })).toContain('those were not searched')
  expect(await space.fails('extract', { columns: 'M9' })).toContain('use all')
  const { rows, complete } = await extract(space)
  const recordOf = (row: string) => Object.fromEntries(upTo(12).map((_, at) => [`M${at}`, String(+row * 100 + at)]))
  expect([rows, complete]).toEqual([upTo(40).map(recordOf), true])

  await space.open(grid(13))
  expect(await extract(space)).toMatchObject({ complete: false, coverage: expect.stringContaining('12 of its 13') })
})

test('a header in a table of its own names the columns, and stripes hide no item', async ({ space }) => {
  await space.open(`<div><table id=head><tr><th>Id<th>Town</table></div><div><table><tr><td>1<td>Lima</table></div>
    <div id=striped>${times(5, (at) => `<div class=${at % 2 ? 'odd' : 'even'}><b>${at}</b> <i>Open</i></div>`)}</div>`)
  expect((await extract(space, { target: '#head' })).rows).toEqual([{ Id: '1', Town: 'Lima' }])
  expect((await extract(space, { target: '#striped' })).rows.map(({ text }) => text)).toEqual(upTo(5))
})

test('the actions that a hovered row shows are not in its cells, and nor is a column with nothing in it', async ({
  space,
}) => {
  await space.open(`<style>tr:not(:hover) .far { position: relative; left: -9999em } tr:not(:hover) .faint { opacity: 0 }</style>
    <table><tr><th><input type=checkbox><th>Title<th>By${times(
      3,
      (
        id,
      ) => `<tr id=row${id}><td><input type=checkbox><td>Post ${id}<div class=far><a href=/edit>Edit</a> | <a href=/bin>Bin</a></div>
    <td>Ada <button class=faint>Mail</button><button class=late ${id === 1 ? '' : 'hidden'}>Overdue</button>`,
    )}</table>`)
  expect(await space.ok('hover', { target: '#row1' })).toContain('Edit')
  expect((await extract(space, {})).rows.slice(0, 2)).toEqual([
    { Title: 'Post 1', By: 'Ada Overdue' },
    { Title: 'Post 2', By: 'Ada' },
  ])
})
