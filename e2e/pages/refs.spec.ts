import { expect, refOf, test } from '../support/pages.ts'

const PEOPLE = `['Ada', 'Bob', 'Cy']`
const DELETE = '<button onclick="record(this.closest(`[data-name]`).dataset.name)">Delete</button>'

/** A list of people that `change` alters when Change is clicked. `show(row, name)` fills a row. */
function listPage(row: string, change: string, wrapper = 'div') {
  return `<button id=change>Change</button><${wrapper} id=list></${wrapper}><template id=blank>${row}</template><script>
    const rows = () => [...list.querySelectorAll('[data-name]')]
    function show(row, name) {
      row.dataset.name = name
      const cell = row.querySelector('.name')
      cell[cell.localName === 'input' ? 'value' : 'textContent'] = name
      return row
    }
    const render = (names) => list.replaceChildren(...names.map((name) => show(blank.content.firstChild.cloneNode(true), name)))
    render(${PEOPLE})
    document.querySelector('#change').onclick = () => { ${change} }
  </script>`
}
const secondDelete = (snapshot: string) => [...snapshot.matchAll(/(@\d+) \[button\] "Delete"/g)][1][1]
const ITEM = `<li data-name><span class=name></span> ${DELETE}</li>`

test.describe('a row that now shows another record is stale', () => {
  const recycle = `rows().forEach((row, index) => show(row, ['Dee', 'Eve', 'Flo'][index]))`
  const variants = {
    'rebuilt without it': listPage(ITEM, `render(['Cy', 'Dee', 'Ada'])`, 'ul'),
    'rebuilt with a twin': listPage(ITEM, `render(['Ada', 'Bob', 'Bob'])`, 'ul'),
    'recycled items': listPage(ITEM, recycle, 'ul'),
    'recycled table rows': listPage(
      `<tr data-name><td class=name></td><td><div>${DELETE}</div></td></tr>`,
      recycle,
      'table',
    ),
    'recycled plain blocks': listPage(
      `<div data-name><div class=name></div><div><button>Edit</button>${DELETE}</div></div>`,
      recycle,
    ),
    'recycled long posts': listPage(
      `<div data-name><b class=name></b><small>${'Long text. '.repeat(150)}</small>${DELETE}</div>`,
      recycle,
    ),
    'recycled rows of fields': listPage(`<div data-name><input class=name>${DELETE}</div>`, recycle),
    'recycled rows of components':
      listPage(
        '<li data-name><span class=name></span><x-button>Edit</x-button><x-button onclick="record(1)">Delete</x-button></li>',
        recycle,
        'ul',
      ) +
      `<script>customElements.define('x-button', class extends HTMLElement { constructor() { super(); this.attachShadow({ mode: 'open' }).innerHTML = '<style>b{}</style><button><slot></slot></button>' } })</script>`,
  }
  for (const [variant, page] of Object.entries(variants)) {
    test(variant, async ({ space, site }) => {
      await space.open(page)
      const snapshot = await space.ok('snapshot', { budget: 0 })
      await space.ok('click', { target: '#change' })
      expect(await space.fails('click', { target: secondDelete(snapshot) })).toContain('stale')
      expect(site.records()).toEqual([])
    })
  }
})

test('a row that has only moved keeps its ref', async ({ space, site }) => {
  const snapshot = await space.open(listPage(ITEM, 'list.prepend(rows()[1])', 'ul'))
  await space.ok('click', { target: '#change' })
  await space.ok('click', { target: secondDelete(snapshot) })
  await expect.poll(site.records).toEqual(['Bob'])
})

test("typing in a row's field keeps its refs", async ({ space, site }) => {
  const snapshot = await space.open(listPage(`<div data-name><input class=name>${DELETE}</div>`, ''))
  await space.ok('fill', { target: '[data-name=Bob] input', text: 'Robert' })
  await space.ok('click', { target: secondDelete(snapshot) })
  await expect.poll(site.records).toEqual(['Bob'])
})

test("a widget's own value or sort mark makes neither it nor its neighbours stale", async ({ space, site }) => {
  const snapshot = await space.open(`<ul><li>Order <button onclick="record('fold')">Fold</button>
    <span role=combobox aria-labelledby=state onclick="state.textContent += '!'; record('state')"><span id=state>Ohio</span></span>
    <span onclick="mark.textContent += '▲'; record('price')">Price<i id=mark aria-hidden=true></i></span></ul>`)
  for (const name of ['Ohio', 'Price', 'Ohio', 'Price', 'Fold'])
    await space.ok('click', { target: refOf(snapshot, name) })
  await expect.poll(site.records).toEqual(['state', 'price', 'state', 'price', 'fold'])
})

test('a clock elsewhere, or a running time in the row, leaves refs valid', async ({ space, site }) => {
  const snapshot =
    await space.open(`<header><span id=clock>0</span> <button onclick="record('menu')">Menu</button></header>
    ${listPage(`<li data-name><span class=name></span> <time>0 seconds ago</time> ${DELETE}</li>`, '', 'ul')}
    <script>setInterval(() => { clock.textContent++; for (const each of document.querySelectorAll('time')) each.textContent = clock.textContent + ' seconds ago' }, 30)</script>`)
  for (const target of [refOf(snapshot, 'Menu'), secondDelete(snapshot), refOf(snapshot, 'Menu')])
    await space.ok('click', { target })
  await expect.poll(site.records).toEqual(['menu', 'Bob', 'menu'])
})

test('a full ref works in its own version only, and a number is never reused', async ({ space, site }) => {
  const page = `<button onclick="record('go')">Go</button>`
  const full = (snapshot: string) => `@${/^v\d+/.exec(snapshot)![0]}:e${refOf(snapshot, 'Go').slice(1)}`
  const first = await space.open(page)
  await space.ok('click', { target: full(first) })
  const second = await space.ok('snapshot')
  expect(refOf(second, 'Go')).toBe(refOf(first, 'Go'))
  expect(await space.fails('click', { target: full(first) })).toMatch(/stale: the latest is v\d/)
  expect(refOf(await space.open(page), 'Go')).not.toBe(refOf(first, 'Go'))
  expect(await space.fails('click', { target: refOf(first, 'Go') })).toContain('stale')
  await expect.poll(site.records).toEqual(['go'])
})

test('get-ref describes an element as it is now', async ({ space }) => {
  const snapshot = await space.open(`<form id=order><button type=button onclick="style.left = '300px'"
    style="position:absolute;left:40px;top:50px;width:80px;height:30px">Move</button></form>`)
  await space.ok('click', { target: refOf(snapshot, 'Move') })
  expect((await space.act('get-ref', { target: refOf(snapshot, 'Move') })).data).toEqual({
    ref: '@v1:e1',
    role: 'button',
    name: 'Move',
    tag: 'button',
    signature: 'form>button',
    selector: '#order > button',
    attributes: expect.objectContaining({ type: 'button' }),
    box: { x: 300, y: 50, width: 80, height: 30 },
    loc: 'loc=role:button[name="Move"]',
  })
})

test('a locator survives a reload and a re-render, and must match one element', async ({ space, site }) => {
  const snapshot = await space.open(listPage(ITEM, `render(['Cy', 'Dee', 'Ada', 'Bob'])`, 'ul'))
  const { loc } = (await space.act('get-ref', { target: secondDelete(snapshot) })).data as { loc: string }
  await space.ok('navigate', { url: 'reload' })
  await space.ok('click', { target: loc })
  await space.ok('click', { target: '#change' })
  await space.ok('click', { target: loc })
  expect(await space.fails('click', { target: 'loc=role:button[name="Delete"]' })).toContain('matches 4 elements')
  await expect.poll(site.records).toEqual(['Bob', 'Bob'])
})

test('every listed locator leads back to its own control', async ({ space, site }) => {
  const frame = site.page('<button>Save</button>', { host: 'one.localhost' })
  await space.open(`<h2>Billing</h2><input aria-label=Town><h2>Shipping</h2><input aria-label=Town><button>Say "hi" [@5]</button>
    <button>Save</button><button name=draft>Save</button><iframe src="${frame}"></iframe>
    <div><template shadowrootmode=closed><a href=/a>Inside</a></template></div>`)
  const listed = [
    ...(await space.ok('snapshot', { locators: true })).matchAll(
      /@(\d+) .*?(loc=role:\w+(?:\[\w+=(?:"(?:[^"\\]|\\.)*"|\d+)\])+)/g,
    ),
  ]
  expect(listed).toHaveLength(7)
  for (const [, number, target] of listed) expect(await space.ok('get-ref', { target })).toContain(`:e${number} `)
})
