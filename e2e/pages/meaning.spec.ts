import { expect, refOf, test } from '../support/pages.ts'

const linesOf = (text: string) => text.replace(/@\d+/g, '@').split('\n').slice(1)

test('struck-out text is marked in text, in controls and in cells, and is still found', async ({ space }) => {
  const snapshot = await space.open(`<p>Kettle: <del>80</del> 70</p>
    <p>Toaster: 35 <span style="text-decoration: underline line-through"><b>was</b> 50</span></p>
    <p><a href=/lamp>Lamp 1800 <s>80</s> 60</a></p><p><u>Underlined</u></p>
    <table><tr><th>Item<th>Price<tr><td>Mug<td><del>9</del> 7<tr><td>Jug<td>9</table>`)
  const marked = ['Kettle: ~~80~~ 70', 'Toaster: 35 ~~was 50~~', '@ "Lamp 1800 ~~80~~ 60"', 'Underlined']
  expect(linesOf(snapshot)).toEqual([...marked, '|Item|Price|', '|Mug|~~9~~ 7|', '|Jug|9|'])
  expect(await space.ok('read')).toMatch(/Kettle: ~~80~~ 70[^]*\[Lamp 1800 ~~80~~ 60\]/)
  expect(await space.ok('extract', { target: 'table' })).toContain('|Mug|~~9~~ 7|\n|Jug|9|')
  expect(await space.ok('find', { text: 'Kettle: 80' })).toContain('~~80~~')
})

test('striking a text out is reported as a change', async ({ space }) => {
  await space.open(`<p id=task>Buy milk</p><button onclick="task.style.textDecoration = 'line-through'">Done</button>`)
  expect(await space.ok('click', { target: 'button' })).toContain('~~Buy milk~~')
})

test('raised digits join their number as cents or as a power', async ({ space }) => {
  const cases = {
    '$19<sup>99</sup>': '$19.99',
    '1.299<sup>50</sup> €': '1.299,50 €',
    '19€<sup>95</sup>': '19.95€',
    '£4.<small>50</small>': '£4.50',
    '<span style="display:flex"><b style="font-size:30px">$24</b><b style="font-size:12px">00</b></span>': '$24.00',
    '<del>$30<sup>10</sup></del>': '~~$30.10~~',
    '<a href=/a>Mug $8<sup>25</sup></a>': '@ "Mug $825" (shows "Mug $8.25")',
    '10<sup>12</sup> bytes': '10^12 bytes',
    '12 m<sup>2</sup>': '12 m²',
    '$5 <b>10</b> left': '$5 10 left',
    '$5 <small>10</small>': '$5 10',
  }
  const snapshot = await space.open(`<div>${Object.keys(cases).join('</div><div>')}</div>`)
  expect(linesOf(snapshot)).toEqual(Object.values(cases))
})

test('a diff keeps its line numbers, signs and indents', async ({ space }) => {
  const row = (number: number, sign: string, code: string) =>
    `<tr><td data-n=${number}><td><span data-m="${sign}"></span><td><code>${code}</code>`
  const snapshot =
    await space.open(`<style>[data-n]::before { content: attr(data-n) } [data-m]::before { content: attr(data-m) }
      code, .line { white-space: pre-wrap }</style>
    <table>${row(6, ' ', 'if coupon:')}${row(7, '-', '    pay()')}${row(7, '+', '<i>  </i>  <b>log</b>()')}</table>
    <div class=line data-m=+>  added</div><div class=line>  kept</div><pre>def f():\n  return 1</pre>`)
  const rows = '|6||if coupon:|\n|7|-|    pay()|\n|7|+|    log()|'
  expect(linesOf(snapshot).join('\n')).toBe(`${rows}\n+  added\n  kept\ndef f():\n  return 1`)
  expect(await space.ok('read')).toContain('|7|-|    pay()|')
  expect(await space.ok('extract', { target: 'table' })).toContain(rows)
})

test('generated words are read, and glyphs, decorations and hidden ones are not', async ({ space }) => {
  const unread = [
    'content: "\\f007"',
    'content: "home"; font-family: "Material Icons"',
    'content: "•"',
    'content: "-"',
    'content: "Step " counter(step)',
    'content: "New" / ""',
    ...['opacity: 0', 'color: #fff', 'font-size: 0', 'display: none', 'position: absolute; left: -9999px'].map(
      (hiding) => `content: "Unseen"; ${hiding}`,
    ),
  ]
  const snapshot = await space.open(`<style>.price::before { content: "$" } .late td::after { content: " (\\"late\\")" }
      ${unread.map((rule, index) => `.u${index}::before { ${rule} }`).join('\n')}</style>
    <p class=price>80</p><table><tr><td>A<td>1<tr class=late><td>B<td>2</table>
    <p>${unread.map((_, index) => `<span class=u${index}>x</span>`).join(' ')}</p>`)
  expect(linesOf(snapshot)).toEqual(['$80', '|A|1|', '|B ("late")|2 ("late")|', unread.map(() => 'x').join(' ')])
})

test('unread, bold and selected rows say so, and a new selection is a change', async ({ space }) => {
  const snapshot = await space.open(`<style>.zE span, .unread { font-weight: 700 }</style>
    <table><tr class="message unread"><td>Ada<td>Invoice<tr class="message not-selected" id=bob><td>Bob<td>Lunch
    <tr class="aria-selected:bg-blue"><td>Cy<td>Trip<tr aria-selected=true><td>Di<td>Rent</table>
    <ul><li class=zE><span>New mail</span><li class=yO><span>Old mail</span></ul>
    <p><span class="tab is-selected" onclick="">Day</span> <span class=tab onclick="bob.className = 'selected'">Week</span>
    <p>Inbox <span class=unread>3</span>`)
  expect(linesOf(snapshot)).toEqual([
    '|(unread) Ada|Invoice|',
    '|Bob|Lunch|',
    '|Cy|Trip|',
    '|(selected) Di|Rent|',
    '- (bold) New mail',
    '- Old mail',
    '@ [clickable] "Day" (selected) @ [clickable] "Week"',
    'Inbox 3',
  ])
  expect(await space.ok('extract', { target: 'table' })).toMatch(
    /Row state\|\n\|Ada\|Invoice\|unread\|\n\|Bob\|Lunch\|\|/,
  )
  expect(await space.ok('click', { target: refOf(snapshot, 'Week') })).toContain('|(selected) Bob|Lunch|')
})

test('a panel or a filter with such a class is no row', async ({ space }) => {
  const snapshot = await space.open(`<div class="pane selected" style="height: 500px">
    <button class="tool unread">Filter</button><button class=tool>All</button></div><div class=pane></div>`)
  expect(snapshot).not.toMatch(/selected|unread/)
})

test('items come in the order shown', async ({ space }) => {
  const snapshot = await space.open(`
    <div style="display: flex"><div style="order: 2">c</div><div>b</div><div style="order: -1">a</div></div>
    <div style="display: flex; flex-direction: column-reverse"><div>e</div><div>d</div></div>
    <div style="display: grid"><div style="grid-row: 2">g</div><div style="grid-row: 1">f</div></div>
    <div style="position: relative; height: 60px"><div style="position: absolute; translate: 0 30px">i</div>
      <div style="position: absolute">h</div></div>`)
  expect(linesOf(snapshot).join(' ')).toBe('a b c d e f g h i')
})

test('a switch that is only drawn has a state, and check sets it', async ({ space }) => {
  const snapshot = await space.open(`<style>
      .switch, .pill { display: block; position: relative; width: 44px; height: 24px; border-radius: 12px; background: grey }
      .switch::after, .pill i { content: ""; position: absolute; left: 2px; top: 2px; width: 20px; height: 20px }
      .on::after, .x5 { transform: translateX(20px) }</style>
    <div class="switch on" id=mail onclick="this.classList.toggle('on')"></div>
    <div class=switch id=texts onclick="this.classList.toggle('on')"></div>
    <button class=pill aria-label=Dark><i class=x5></i></button>
    <div onclick="" style="cursor: pointer">Sounds <span class=switch></span></div>
    <div><button class="dropdown-toggle active">More</button></div>`)
  expect(linesOf(snapshot).map((line) => line.replace(/hint: "\w+"(, )?/, ''))).toEqual([
    '@ [switch] (checked)',
    '@ [switch] ()',
    '@ [switch] "Dark" (checked)',
    '@ [switch] "Sounds"',
    '@ [button] "More"',
  ])
  for (const target of ['#mail', '#texts']) await space.ok('check', { target })
  expect((await space.ok('snapshot')).match(/checked/g)).toHaveLength(3)
})

test('a control that a library hides has its role, label and value', async ({ space, site }) => {
  const clipped = 'position: absolute; width: 100%; height: 100%; margin: -1px; clip-path: inset(50%)'
  const segment = (name: string, text: string) =>
    `<span role=spinbutton contenteditable aria-label=${name}>${text}</span>`
  const snapshot = await space.open(`<div style="position: relative; width: 300px; height: 20px; cursor: pointer">
      <span style="position: absolute; left: 30%; width: 20px; height: 20px">
        <input type=range aria-label=Volume value=30 style="${clipped}" oninput="record(this.value)"></span></div>
    <div><template shadowrootmode=open><label style="position: relative">Wood <span>Ash</span>
      <button aria-haspopup=dialog aria-label="Wood, Ash" style="${clipped}" onclick="record('wood')"></button></label></template></div>
    <div role=group aria-label=Arrival><span style="opacity: 0">${segment('Month', 'MM')}/${segment('Day', 'DD')}</span></div>
    <div role=group aria-label=Leaving>${segment('Month', '05')}/${segment('Day', '10')}</div>
    <label for=notes>Notes</label><textarea id=notes hidden></textarea>
    <div class=CodeMirror><textarea></textarea><div class=CodeMirror-code><pre class=CodeMirror-line>draft</pre></div></div>
    <p style="position: relative">Sign up <input name=trap style="${clipped}">`)
  for (const control of ['[slider] "Volume" = "30"', '[combobox] "Wood" = "Ash"', '[date] "Arrival"\n'])
    expect(snapshot).toContain(control)
  expect(snapshot).toMatch(/\[date\] "Leaving" = "05\/10"[^]*\[textbox\] "Notes" = "draft"[^]*Sign up$/)
  await space.ok('press', { target: refOf(snapshot, 'Volume'), key: 'ArrowRight' })
  for (const name of ['Volume', 'Wood']) await space.ok('click', { target: refOf(snapshot, name) })
  await expect.poll(site.records).toEqual(['31', 'wood'])
})

test('a dropdown that draws its choice beside a bare input is one control', async ({ space, site }) => {
  const dropdown = (name: string, drawn: string, style = '') => `<div style="border: 1px solid; cursor: pointer"
    onclick="record('${name}')">${drawn}<span style="${style}"><input role=combobox readonly aria-label=${name} style="border: 0"></span></div>`
  const snapshot = await space.open(`${dropdown('Wood', 'Ash', 'position: absolute; opacity: 0; z-index: -1')}
    ${dropdown('Colours', '<span>Red</span><span>Blue</span>')}
    ${dropdown('Depot', '<span class=placeholder style="color: grey">Choose</span>')}
    <div style="border: 1px solid"><input role=combobox placeholder=Search> Ctrl K</div>`)
  expect(linesOf(snapshot)).toEqual([
    '@ [combobox] "Wood" = "Ash"',
    '@ [combobox] "Colours" = "Red, Blue"',
    '@ [combobox] "Depot"',
    '@ [combobox] "Search" Ctrl K',
  ])
  await space.ok('click', { target: refOf(snapshot, 'Wood') })
  await expect.poll(site.records).toEqual(['Wood'])
})

test('a row that expands has a ref and its state', async ({ space }) => {
  const snapshot = await space.open(`<table role=treegrid><tr aria-expanded=false tabindex=0
    onkeydown="this.ariaExpanded = true; child.hidden = false"><td>Invoices<td>2<tr id=child hidden><td>March<td>1</table>`)
  expect(linesOf(snapshot)).toEqual(['|@ [row] "Invoices" (collapsed)|2|'])
  const opened = await space.ok('press', { target: refOf(snapshot, 'Invoices'), key: 'ArrowRight' })
  expect(opened).toMatch(/"Invoices" \(expanded\)[^]*March/)
})

test('a control is found once, and by the words that it shows', async ({ space, site }) => {
  await space.open(`<ul role=menubar><li role=menuitem><button onclick="record('reply')">Reply</button></ul>
    <button aria-label="Mark this comment as spam" onclick="record('spam')">Spam</button>`)
  for (const intent of ['Click "Reply"', 'Click "Spam"']) await space.ok('act', { intent })
  await expect.poll(site.records).toEqual(['reply', 'spam'])
})

test("an item's label takes a double click, though its handler is far above it", async ({ space, site }) => {
  const snapshot = await space.open(`<body ondblclick="record(event.target.textContent)">
    <ul><li><input type=checkbox><label>Water plants</label></ul>`)
  await space.ok('click', { target: refOf(snapshot, 'Water plants'), double: true })
  await expect.poll(site.records).toEqual(['Water plants'])
})

test.describe('a drawing', () => {
  const node = (x: number, y: number, label: string) =>
    `<g transform="translate(${x} ${y})"><rect width=80 height=30 fill=silver /><text y=20>${label}</text></g>`

  test('names its wires by the nodes that they join, and each takes a click', async ({ space, site }) => {
    const wire = (name: string, path: string) => `<g fill=none stroke=grey onclick="record('${name}')">
      <path d="${path}" stroke-width=12 /><path d="${path}" stroke=black /></g>`
    const snapshot = await space.open(`<svg width=500 height=300 aria-label=Flow>
      ${wire('straight', 'M85 15 H195')}${wire('bent', 'M285 15 H450 V215 H285')}
      ${node(0, 0, 'Start')}${node(200, 0, 'Check')}${node(200, 200, 'End')}</svg>`)
    expect(snapshot.match(/\[\w+\] "[^"]+"/g)).toEqual([
      '[drawing] "Flow"',
      '[line] "Start → Check"',
      '[line] "Check → End"',
    ])
    for (const name of ['Start → Check', 'Check → End']) await space.ok('click', { target: refOf(snapshot, name) })
    await expect.poll(site.records).toEqual(['straight', 'bent'])
  })

  test('gives refs to its named shapes, and to all of them when it is asked for', async ({ space }) => {
    const bar = (x: number, title = '') => `<rect x=${x} y=20 width=20 height=80 fill=green>${title}</rect>`
    const snapshot = await space.open(`<body style="margin: 0">
      <svg id=chart style="display: block" width=200 height=100>${bar(0, '<title>May: 40</title>')}${bar(40)}${bar(80)}</svg>
      <svg width=200 height=200><path d="M0 0 H200 V200 Z" /></svg>`)
    expect(linesOf(snapshot)).toEqual([
      '@ [drawing] (drawn)',
      '@ [shape] "May: 40" (at 10,60)',
      expect.stringMatching(/^note: .*drawn/),
    ])
    expect(await space.ok('snapshot', { selector: '#chart' })).toMatch(/green rect, at 50,60.*green rect, at 90,60/)
  })

  test('with many nameless shapes does not push the page’s menu out of a snapshot', async ({ space }) => {
    const dots = Array.from({ length: 120 }, (_, index) => `<circle cx=${10 + index * 10} cy=50 r=4 cursor=pointer />`)
    const snapshot = await space.open(`<nav><a href=/inbox>Inbox</a></nav>
      <svg width=1220 height=100 >${dots.join('')}</svg>
      <button>Zoom</button><p style="margin-top: 2000px">The end</p>`)
    expect(snapshot).toMatch(/"Zoom".*"Inbox".*circle.*more: /s)
  })

  test('that is a map has a ref, and so has a marker on it', async ({ space, site }) => {
    const snapshot = await space.open(`<div style="position: relative; overflow: hidden; height: 300px; cursor: grab">
      <div style="position: absolute"><svg width=600 height=300>
      <path d="M90 90 h20 v20 h-20 z" fill=blue style="cursor: pointer" /></svg></div></div>
      <script>document.onclick = ({ target }) => record(target.localName)</script>`)
    expect(snapshot.match(/\[\w+\]/g)).toEqual(['[map]', '[clickable]'])
    await space.ok('click', { target: /(@\d+) \[clickable\] \(blue/.exec(snapshot)![1] })
    await expect.poll(site.records).toEqual(['path'])
  })
})
