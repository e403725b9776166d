import { expect, refOf, test } from '../support/pages.ts'

const GO = `<button id=go onclick="record('go'); out.textContent = 'Done'" style="width:200px;height:40px">Go</button><p id=out></p>`
const gap = (height: number) => `<div style="height:${height}px"></div>`
const layer = (style: string, text = '') =>
  `<div id=layer onpointerdown="record('layer')" onclick="record('layer')" style="position:fixed;${style}">${text}</div>`

const REACHABLE = {
  'far down': gap(5000) + GO + gap(2000),
  'across the fold': gap(780) + GO,
  'on a page that scrolls smoothly': `<style>html { scroll-behavior: smooth }</style>${gap(5000)}${GO}`,
  'under a tall sticky header': layer('inset:0 0 auto;height:500px;background:#eee') + gap(3000) + GO + gap(2000),
  'under a header that pins itself on scroll': `${layer('inset:0 0 auto')}${gap(3000)}${GO}${gap(2000)}<script>onscroll = () => layer.style.height = '480px'</script>`,
  'under a cookie bar': gap(720) + GO + gap(900) + layer('inset:auto 0 0;height:200px;background:#eee'),
  'in nested scrolling panels': `${gap(1500)}<div style="height:200px;width:300px;overflow:auto">${gap(900)}<div style="margin-left:900px">${GO}</div></div>`,
  'at the end of a drawer beside its backdrop': `${layer('inset:0;background:#0008')}<div style="position:fixed;inset:0 0 0 auto;width:300px;overflow:auto;background:#fff">${gap(2000)}${GO}</div>`,
  'that an error message pushes away as a field loses the focus': `<input autofocus onblur="error.textContent = 'Required'; error.style.height = '90px'"><p id=error></p>${GO}`,
  'half covered': GO + layer('left:0;top:0;width:150px;height:100px'),
  'that is sliding in': `<style>@keyframes in { from { margin-left: 900px } } #go { animation: in 1.2s }</style>${GO}`,
  'on a page zoomed to 80%': `<html style="zoom:0.8">${gap(1500)}${GO}`,
  'on a page zoomed to 150%': `<html style="zoom:1.5">${gap(1500)}${GO}`,
  'in a rotated and scaled parent': `<div style="margin:200px;width:220px;transform:rotate(35deg) scale(0.6)">${GO}</div>`,
}
for (const [where, body] of Object.entries(REACHABLE)) {
  test(`a button ${where} is clicked`, async ({ space, site }) => {
    await space.open(body)
    await space.ok('click', { target: '#go' })
    await expect.poll(site.records).toEqual(['go'])
  })
}

for (const host of ['127.0.0.1', 'one.localhost']) {
  for (const style of ['transform:scale(0.5)', 'zoom:1.5']) {
    test(`a button in a frame of ${host} with ${style} is clicked`, async ({ space, site }) => {
      const inner = site.page(`${gap(600)}<div style="margin-left:250px">${GO}</div>`, { host })
      await space.open(`${gap(1200)}<iframe src="${inner}" width=600 height=300 style="${style}"></iframe>`)
      await space.ok('click', { target: '#go' })
      await expect.poll(site.records).toEqual(['go'])
    })
  }
  test(`a layer over a frame of ${host} stops a click inside it`, async ({ space, site }) => {
    await space.open(`<iframe src="${site.page(GO, { host })}"></iframe>${layer('inset:0', 'Cookies')}`)
    expect(await space.fails('click', { target: '#go' })).toContain('covered by <div#layer> "Cookies"')
    expect(site.records()).toEqual([])
  })
}

const COVERED = {
  'an opaque layer': GO + layer('inset:0;background:#fff', 'Subscribe'),
  'a transparent layer': GO + layer('inset:0;opacity:0'),
  'a layer that appears on mouse move': `${GO}${layer('inset:0;display:none')}<script>onmousemove = () => layer.style.display = ''</script>`,
  'a modal, far down the page': gap(3000) + GO + layer('inset:0;background:#0008', 'Subscribe'),
}
for (const [cover, body] of Object.entries(COVERED)) {
  test(`nothing is clicked under ${cover}, which is named`, async ({ space, site }) => {
    await space.open(body)
    expect(await space.fails('click', { target: '#go' })).toMatch(/covered by <div#layer>.*Close or answer/)
    expect(site.records()).toEqual([])
  })
}

test('a link wrapped over two lines is hit on one of its fragments', async ({ space, site }) => {
  await space.open(
    `<p style="width:30ch;font:16px/3 monospace" onclick="record(event.target.localName)">aaaaaaaaaaaaaaaaaaaaaaaa <a href="#x">wrap ped</a> bbbbbbbbbbbbbbbbbbbb</p>`,
  )
  await space.ok('click', { target: 'a' })
  await expect.poll(site.records).toEqual(['a'])
})

test('a click on a card does not land on the button in its middle', async ({ space, site }) => {
  await space.open(
    `<div id=card style="display:grid;place-items:center;width:300px;height:100px;cursor:pointer" onclick="record(event.target.id); this.append('!')"><button id=remove>Remove</button></div>`,
  )
  await space.ok('click', { target: '#card' })
  await expect.poll(site.records).toEqual(['card'])
})

test('the pointer stays in a two-level hover menu through snapshots', async ({ space, site }) => {
  await space.open(`<style>li { position:relative; width:120px } li ul { display:none; position:absolute; left:100%; top:0; padding:0 } li:hover > ul { display:block }</style>
    <ul><li><a href=#>Shop</a><ul><li><a href=#>Clothes</a><ul><li><a href=#socks onclick="record('socks')">Socks</a></ul></ul></ul>`)
  expect(await space.ok('hover', { target: '@1' })).toContain('"Clothes"')
  await space.ok('hover', { target: refOf(await space.ok('snapshot'), 'Clothes') })
  await space.ok('click', { target: refOf(await space.ok('snapshot'), 'Socks') })
  await expect.poll(site.records).toEqual(['socks'])
})

test('native drag and drop reaches a target that is off screen', async ({ space, site }) => {
  await space.open(`<div id=card draggable=true>Card</div>${gap(2500)}
    <div id=done style="height:80px" ondragover="return false" ondrop="this.append(card); record('dropped')">Done</div>`)
  expect(await space.ok('drag', { target: '#card', to: '#done' })).toContain('It moved.')
  await expect.poll(site.records).toEqual(['dropped'])
})

test('a list sorted by pointer events is reordered, and a fixed item says that nothing moved', async ({
  space,
  site,
}) => {
  await space.open(`<div id=list style="user-select:none">${['a', 'b', 'c'].map((id) => `<p id=${id} style="height:40px;margin:0">${id}</p>`).join('')}</div><h2>Fixed</h2>
    <script>let held
      list.onpointerdown = ({ target }) => held = target
      list.onpointermove = ({ target, buttons, offsetY }) => held && buttons && target !== held && offsetY > 20 && target.after(held)
      list.onpointerup = () => { if (held) record(list.textContent); held = null }</script>`)
  expect(await space.ok('drag', { target: '#a', to: '#c' })).toContain('It moved.')
  expect(await space.ok('drag', { target: 'h2', to: '#b' })).toContain('Only the selection of text changed.')
  await space.ok('click', { target: '800,700' })
  expect(await space.ok('drag', { target: '900,700', to: '950,700' })).toContain('Nothing moved.')
  await expect.poll(site.records).toEqual(['bca'])
})

test('a slider is dragged, filled and stepped', async ({ space, site }) => {
  await space.open(`<input type=range aria-label=Volume value=10 style="width:400px" onchange="record(value)">`)
  expect(await space.ok('drag', { target: '@1', to: '700,18' })).toContain('It moved.')
  await space.ok('fill', { target: '@1', text: '30' })
  await space.ok('press', { key: 'ArrowRight' })
  await expect.poll(site.records).toEqual(['100', '30', '31'])
})

test('a tab that its own link fills can be clicked', async ({ space, site }) => {
  await space.open(
    `<div role=tab id=prices><a href=#prices style="display: block" onclick="record('prices')">Prices</a></div>`,
  )
  await space.ok('click', { target: '#prices' })
  await expect.poll(site.records).toEqual(['prices'])
})

test('a click is still checked on a page that has written itself anew', async ({ space, site }) => {
  await space.open(`<button id=first onclick="setTimeout(rewrite)">First</button><script>
    function rewrite() { document.open(); document.write('<button id=second onclick="record(2); remove()">Second</button>'); document.close() }
  </script>`)
  await space.ok('click', { target: '#first' })
  await space.ok('click', { target: '#second' })
  await expect.poll(site.records).toEqual([2])
})

test('a button can be held, and is released on what has covered it meanwhile', async ({ space, site }) => {
  await space.open(`<button onpointerdown="timer = setTimeout(() => (menu.hidden = false), 300)">Photo</button>
    <div id=menu hidden style="position:fixed;inset:0;background:white">Copy or share</div>
    <script>onpointerup = () => { clearTimeout(timer); record(menu.hidden ? 'tap' : 'hold') }</script>`)
  expect(await space.ok('click', { target: 'button', hold: 700 })).toMatch(/^Held "button" for 700 ms.*Copy or share/s)
  await expect.poll(site.records).toEqual(['hold'])
})

test('repeated clicks are single clicks, and stop where the control stops taking them', async ({ space, site }) => {
  await space.open(`<button ondblclick="record('double')"
    onclick="record(++out.textContent); disabled = out.textContent == 6">More</button><p>Guests: <b id=out>0</b>`)
  expect(await space.ok('click', { target: 'button', count: 4 })).toMatch(/^Clicked "button" 4 times\..*Guests: 4/s)
  expect(await space.fails('click', { target: 'button', count: 4 })).toMatch(/2 times, of 4.*disabled.*Guests: 6/s)
  await expect.poll(site.records).toEqual([1, 2, 3, 4, 5, 6])
})

test('repeated clicks follow a button whose row counts them, and never pass to the next record', async ({
  space,
  site,
}) => {
  const list = (items: string, change: string) => `<ul id=list></ul><script>const items = ${items}
    function draw() { list.innerHTML = items.map(([name, count], at) => '<li>' + name + ' ' + count + ' <button onclick="hit(' + at + ')">More</button>').join('') }
    function hit(at) { record(items[at].join(' ')); ${change}; draw() }
    draw()</script>`
  await space.open(list(`[['Tea', 0], ['Jam', 0]]`, 'items[at][1]++'))
  expect(await space.ok('click', { target: '@1', count: 3 })).toMatch(/3 times.*Tea 3.*Jam 0/s)
  const snapshot = await space.open(list(`[['Order', 7], ['Order', 8], ['Order', 9]]`, 'items.splice(at, 1)'))
  expect(await space.fails('click', { target: /@\d+/.exec(snapshot)![0], count: 2 })).toContain('1 time, of 2')
  await expect.poll(site.records).toEqual(['Tea 0', 'Tea 1', 'Tea 2', 'Order 7'])
})

test('a drag passes through its points with the button down', async ({ space, site }) => {
  await space.open(`<body style="margin:0"><canvas width=400 height=300 onpointerup="record(path)"
    onpointermove="event.buttons && path.push(event.x + ',' + event.y)"></canvas><script>path = []</script>`)
  await space.ok('drag', { target: '20,20', to: '20,200', through: '300,20 300,200' })
  await expect.poll(site.records).toHaveLength(1)
  const corners = (site.records()[0] as string[]).filter((point) => /^(20|300),(20|200)$/.test(point))
  expect([...new Set(corners)]).toEqual(['300,20', '300,200', '20,200'])
  expect((await space.act('drag', { target: '20,20', to: '20,200', through: 'left' })).status).toBe('usage')
})
