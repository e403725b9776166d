import { expect, refOf, test } from '../support/pages.ts'

const pageOf = (handler: string, more = '') =>
  `<div id=card style="width:200px;height:80px">Queen</div><button id=go onclick="${handler}">Go</button>${more}`

const UNSEEN = {
  'a class': pageOf(`card.classList.add('flipped')`),
  'a position': pageOf(`card.style.translate = '90px'`),
  'a new rule': pageOf(`document.styleSheets[0].insertRule('div { color: red }')`, '<style></style>'),
  'a move between wordless boxes': pageOf(`box.append(piece)`, '<div><i id=piece></i></div><div id=box></div>'),
  'a hidden checkbox': pageOf(`flip.click()`, '<input id=flip type=checkbox hidden>'),
  'a scrolled picture': pageOf(
    `strip.scrollLeft = 50`,
    '<div id=strip style="overflow:hidden;width:50px"><div style="width:500px;height:9px"></div></div>',
  ),
}

test('"Nothing changed" is said only when nothing did', async ({ space }) => {
  for (const [change, page] of Object.entries(UNSEEN)) {
    await space.open(page)
    expect(await space.ok('click', { target: '#go' }), change).toContain('but something else did')
  }
  await space.open(pageOf(`board.getContext('2d').fillRect(0, 0, 9, 9)`, '<canvas id=board></canvas>'))
  expect(await space.ok('click', { target: '#go' })).toContain('What is drawn may have')
  await space.open(
    pageOf(`card.classList.add('on'); card.classList.remove('on'); card.appendChild(new Image()).remove()`),
  )
  expect(await space.ok('click', { target: '#go' })).toContain('Nothing changed.')
})

test('a drag or the wheel that pans a picture is not said to have moved nothing', async ({ space }) => {
  await space.open(`<div id=map style="height:400px;overflow:clip" onpointermove="if (event.buttons) tiles.style.translate = event.x + 'px'"
    onwheel="tiles.style.scale = 2"><div id=tiles style="height:9px;pointer-events:none"></div></div>`)
  expect(await space.ok('drag', { target: '300,300', to: '200,250' })).toContain('but something else did')
  expect(await space.ok('scroll', { target: '#map', direction: 'up' })).toContain('Turned the wheel')
})

test('a right click that redraws its row is a success, and is sent once', async ({ space, site }) => {
  const snapshot = await space.open(`<ul id=files><li>Notes <button>Open</button></ul><p id=menu></p><script>
    files.oncontextmenu = () => { files.innerHTML += ''; menu.textContent = 'Rename'; record('menu'); return false }</script>`)
  expect(await space.ok('click', { target: refOf(snapshot, 'Open'), button: 'right' })).toContain('Rename')
  await expect.poll(site.records).toEqual(['menu'])
})

test('a menu that opens on the press and pushes its button away is a success', async ({ space }) => {
  await space.open(`<p id=menu></p><button aria-expanded=false
    onpointerdown="this.ariaExpanded = true; menu.textContent = 'Rename'; menu.style.height = '200px'">File</button>`)
  expect(await space.ok('click', { target: 'button' })).toContain('Rename')
})

test('input that was sent is not a failure when looking at the page then fails', async ({ space, site }) => {
  // The page answers in place of the timer script, with something that Errand's own script trips over.
  const spoil = `window.addEventListener('errand-ask', () => window.dispatchEvent(new CustomEvent('errand-answer', { detail: JSON.stringify({ timers: [null] }) })))`
  await space.open(pageOf(`record('go'); ${spoil}`))
  expect(await space.ok('click', { target: '#go' })).toContain('The input was sent, but its effect could not be read')
  await expect.poll(site.records).toEqual(['go'])

  await space.open(pageOf(`record('again'); ${spoil}`))
  const click = { action: 'click', target: '#go' }
  expect(await space.fails('batch', { actions: [click, click] })).toContain('1 later action did not run')
  await expect.poll(site.records).toEqual(['go', 'again'])
})

test('an element that is filled and emptied within one action is read once', async ({ space }) => {
  await space.open(
    pageOf(
      `card.innerHTML = '<div>Running</div>'; queueMicrotask(() => { card.firstChild.textContent = ''; card.append('42') })`,
    ),
  )
  expect(await space.ok('click', { target: '#go' })).toMatch(/^Clicked "#go".\n42/)
})

test("a terminal's output is told, although its own style sheet makes its text too long to identify it", async ({
  space,
}) => {
  await space.open(
    `<div id=shell onclick="screen1.append(' ran ls')"><style>${'i { color: red } '.repeat(200)}</style><span id=screen1>$</span></div>`,
  )
  expect(await space.ok('click', { target: '#shell' })).toContain('$ ran ls')
})
