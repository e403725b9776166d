import { expect, test } from '../support/pages.ts'

/** Defines `offer(labels)`, which lists options at the end of the body. */
const list = (role: string, choose: string) => `<script>
  const close = () => document.getElementById('menu')?.remove()
  addEventListener('keydown', ({ key }) => key === 'Escape' && close())
  function offer(labels) {
    close()
    document.body.insertAdjacentHTML('beforeend', '<div id=menu style="max-height:90px;overflow:auto">' + labels.map((label) => '<div ${role}>' + label + '</div>').join('') + '</div>')
    menu.onclick = ({ target: { textContent: label } }) => { record(label); ${choose} = label; close() }
  }
  const CITIES = ['Paris, Texas', 'Paris', 'Lisbon', 'Lima', 'Oslo', 'Rome', 'Riga', 'Bern', 'New York', 'New Delhi', 'Zagreb']
  const matching = () => CITIES.filter((city) => f.value && city.toLowerCase().startsWith(f.value.toLowerCase()))
</script>`
const dropdown = (opens: string, role = 'role=option') =>
  `<p>Paris</p><div id=f ${opens}>Choose</div>${list(role, 'f.textContent')}`
const autocomplete = (attributes: string) =>
  `<input id=f aria-label=City ${attributes} onkeyup="clearTimeout(window.timer); if (event.key !== 'Escape') timer = setTimeout(() => offer(matching()), 600)">${list('role=option', 'f.value')}`

const DROPDOWNS = {
  'opens after 300 ms': dropdown('role=combobox onclick="setTimeout(offer, 300, CITIES)"'),
  'has no ARIA': dropdown('onclick="setTimeout(offer, 300, CITIES)"', ''),
  'opens on mouse down': dropdown('role=button onmousedown="offer(CITIES)"'),
  'fetches its options': dropdown(
    `role=combobox onclick="offer(['Loading…']); fetch('/slow').then(() => offer(CITIES))"`,
  ),
  'suggests 600 ms after a key': autocomplete('role=combobox'),
}
for (const [kind, body] of Object.entries(DROPDOWNS)) {
  test(`select chooses in a dropdown that ${kind}`, async ({ space, site }) => {
    site.route('/slow', (_, response) => setTimeout(() => response.end(), 300))
    await space.open(body)
    expect(await space.ok('select', { target: '#f', text: 'Paris' })).toContain('Selected "Paris"')
    expect(await space.ok('select', { target: '#f', text: 'zagreb' })).toContain('Selected "Zagreb"')
    await expect.poll(site.records).toEqual(['Paris', 'Zagreb'])
  })
}

for (const kind of ['opens on mouse down', 'suggests 600 ms after a key'] as const) {
  test(`an ambiguous option leaves a dropdown that ${kind} as it was`, async ({ space, site }) => {
    const before = await space.open(DROPDOWNS[kind])
    expect(await space.fails('select', { target: '#f', text: 'New' })).toMatch(/ambiguous: "New York", "New Delhi"/)
    expect((await space.ok('snapshot')).slice(2)).toBe(before.slice(2))
    expect(site.records()).toEqual([])
  })
}

test('in a native select an exact label beats a value, and only equal labels are ambiguous', async ({
  space,
  site,
}) => {
  await space.open(`<select aria-label=Plan onchange="record(value)"><option>None<option value=2>1<option value=1>2
    <option value=p>Pro<option value=pp>Pro Plus<option value=a>Other<option value=b>Other<option disabled>Gold</select>`)
  expect(await space.ok('select', { target: '@1', text: '2' })).toContain('Selected "2"')
  await space.ok('select', { target: '@1', text: 'Pro' })
  expect(await space.fails('select', { target: '@1', text: 'Other' })).toMatch(/ambiguous.*values: "a", "b"/)
  await space.ok('select', { target: '@1', text: 'b' })
  expect(await space.fails('select', { target: '@1', text: 'Gold' })).toContain('disabled')
  expect(await space.fails('select', { target: '@1', text: 'Tin' })).toContain('It has "None", "1"')
  await expect.poll(site.records).toEqual(['1', 'p', 'b'])
})

test('select takes several options, and fails when the page puts the old one back', async ({ space, site }) => {
  await space.open(`<select multiple aria-label=Days onchange="record([...selectedOptions].map((each) => each.value))"><option selected>Mon<option>Tue<option>Wed</select>
    <select aria-label=Fixed onchange="setTimeout(() => selectedIndex = 0, 300)"><option>A<option>B</select>`)
  expect(await space.ok('select', { target: '@1', text: 'Tue, Wed' })).toContain('in place of "Mon"')
  expect(await space.fails('select', { target: '@2', text: 'B' })).toContain('did not keep "B"')
  await expect.poll(site.records).toEqual([['Tue', 'Wed']])
})

test("suggestions after 600 ms are in an autocomplete field's result", async ({ space }) => {
  await space.open(autocomplete('aria-autocomplete=list'))
  expect(await space.ok('fill', { target: '@1', text: 'Li' })).toContain('[option] "Lisbon"')
})

test('suggestions under a plain field come by the next result', async ({ space }) => {
  await space.open(autocomplete(''))
  const results = [await space.ok('fill', { target: '@1', text: 'Li' }), await space.ok('wait', { text: 'Lima' })]
  expect(results.join()).toContain('[option] "Lisbon"')
})

for (const kind of ['opens after 300 ms', 'suggests 600 ms after a key'] as const) {
  test(`fill_form chooses in a dropdown that ${kind}, and stops at an option that it lacks`, async ({
    space,
    site,
  }) => {
    const city = DROPDOWNS[kind].replace('role=combobox', 'role=combobox aria-label=City aria-expanded=false')
    await space.open(`${city}<label>Name <input onchange="record(this.value)"></label>`)
    const form = (fields: object) => ({ intent: 'fill_form', text: JSON.stringify(fields) })
    expect(await space.ok('act', form({ Name: 'Ada', City: 'Lima' }))).toContain('Selected "Lima"')
    expect(await space.fails('act', form({ City: 'Atlantis', Name: 'Bo' }))).toMatch(
      /no option "Atlantis"[^]*1 later field left/,
    )
    await expect.poll(site.records).toEqual(['Ada', 'Lima'])
  })
}

test('select keeps to its own list, and takes no choice back', async ({ space, site }) => {
  await space.open(`<input id=f role=combobox aria-label=Colours aria-expanded=false aria-controls=own>
    <ul id=own role=listbox aria-multiselectable=true hidden><li role=option aria-selected=true>Red<li role=option>Blue</ul>
    <ul role=listbox onclick="record('other')"><li role=option>Green</ul>
    <script>const show = (open) => { own.hidden = !open; f.ariaExpanded = open }
    f.onclick = () => show(true); f.onkeydown = ({ key }) => show(key !== 'Escape')
    own.onclick = ({ target }) => record([target.textContent, target.ariaSelected = target.ariaSelected !== 'true'])</script>`)
  expect(await space.ok('select', { target: '#f', text: 'Red' })).toContain('is already selected')
  expect(await space.fails('select', { target: '#f', text: 'Blue, Green' })).toContain(
    'no option "Green". It has "Red", "Blue"',
  )
  expect(await space.ok('select', { target: '#f', text: 'Red, Blue' })).toContain('Selected "Red, Blue"')
  await expect.poll(site.records).toEqual([['Blue', true]])
})

test('a branch alone opens its submenu, and a path chooses in it', async ({ space, site }) => {
  await space.open(`<input id=f role=combobox aria-label=Place aria-expanded=false readonly>
    <ul id=first role=menu hidden><li role=menuitem aria-haspopup=true>Asia</ul><ul id=second role=menu hidden><li role=menuitem>Japan<li role=menuitem>Laos</ul>
    <script>f.onclick = () => { first.hidden = false; f.ariaExpanded = true }
    first.onclick = () => second.hidden = false
    second.onclick = ({ target }) => { record(f.value = target.textContent); first.hidden = second.hidden = true; f.ariaExpanded = false }</script>`)
  expect(await space.ok('select', { target: '#f', text: 'Asia' })).toContain('opened a submenu')
  expect(await space.ok('select', { target: '#f', text: 'Japan' })).toContain('Selected "Japan"')
  expect(await space.ok('select', { target: '#f', text: 'Asia > Laos' })).toContain('Selected "Laos"')
  await expect.poll(site.records).toEqual(['Japan', 'Laos'])
})

test('a tick in a closed menu confirms a choice, and a dropdown that ignores the click fails', async ({ space }) => {
  await space.open(`<button id=font aria-haspopup=true onclick="menu.hidden = false">Font</button>
    <ul id=menu role=menu hidden onclick="event.target.ariaChecked = true; hidden = true"><li role=menuitemradio aria-checked=false>Monospace</ul>
    <div id=deaf role=combobox aria-label=Size onclick="sizes.hidden = false">Small</div>
    <ul id=sizes role=listbox hidden onclick="hidden = true"><li role=option>Large</ul>`)
  expect(await space.ok('select', { target: '#font', text: 'Monospace' })).toContain('Selected "Monospace"')
  expect(await space.fails('select', { target: '#deaf', text: 'Large' })).toContain('does not show "Large"')
})

test('select scrolls a virtual list, and unfolds a tree without choosing a branch', async ({ space, site }) => {
  await space.open(`<div id=f role=combobox aria-label=Depot onclick="box.hidden = false; draw()">Choose</div>
    <div id=box hidden style="height:100px;overflow:auto" onscroll="draw()" onclick="record(f.textContent = event.target.textContent); hidden = true"><div id=rows style="height:2000px;position:relative"></div></div>
    <div id=tree role=tree><div role=treeitem aria-expanded=false><i class=toggle onclick="parentNode.ariaExpanded = true; under.hidden = false">▸ </i><span onclick="record('Asia')">Asia</span>
      <div id=under role=group hidden><div role=treeitem onclick="ariaSelected = true; record('Japan')">Japan</div></div></div></div>
    <script>const draw = () => rows.innerHTML = [0, 1, 2, 3, 4, 5].map((at) => at + Math.floor(box.scrollTop / 20)).filter((at) => at < 100)
      .map((at) => '<div style="position:absolute;top:' + at * 20 + 'px">Depot ' + at + '</div>').join('')</script>`)
  expect(await space.ok('select', { target: '#f', text: 'Depot 73' })).toContain('Selected "Depot 73"')
  expect(await space.ok('select', { target: '#tree', text: 'Japan' })).toContain('Selected "Japan"')
  await expect.poll(site.records).toEqual(['Depot 73', 'Japan'])
})
