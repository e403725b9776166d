import { expect, refOf, test } from '../support/pages.ts'
import type { Site } from '../support/site.ts'

const button = (handler: string) => `<button id=go onclick="${handler}">Go</button><p id=state></p><p id=out></p>
  <script>const show = () => { out.textContent = 'Order 77 placed' }
    const work = () => { for (const end = performance.now() + 0.5; performance.now() < end; ); }</script>`

function serveSlowly(site: Site) {
  site.route('/slow', (_, response) => setTimeout(() => response.end('ok'), 300))
  site.route('/slow-body', (_, response) =>
    response.write('o'.repeat(2000), () => setTimeout(() => response.end('k'), 300)),
  )
  site.route('/api', (_, response, body) => setTimeout(() => response.end('ok'), body ? 300 : 0))
  site.route('/never', () => {})
  site.route('/stream', (_, response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
  )
}

const LATE = {
  'a timer': 'setTimeout(show, 300)',
  'a chain of timers': 'setTimeout(() => setTimeout(show, 150), 150)',
  'a promise that sleeps': 'new Promise((resolve) => setTimeout(resolve, 300)).then(show)',
  'two animation frames': 'requestAnimationFrame(() => requestAnimationFrame(show))',
  'work in slices between messages': `const { port1, port2 } = new MessageChannel(); let left = 30; port1.onmessage = () => (work(), left-- ? port2.postMessage(0) : show()); port2.postMessage(0)`,
  'messages to the window': `let left = 30; onmessage = () => (work(), left-- ? postMessage(0) : show()); postMessage(0)`,
  'work that yields to the scheduler': `(async () => { for (let left = 30; left--; work()) await scheduler.postTask(() => {}); show() })()`,
  'a chain of routes': `let left = 30; onhashchange = () => (work(), left-- ? location.hash = left : show()); location.hash = 'start'`,
  'a transition': `state.ontransitionend = show; state.style.cssText = 'transition: margin .3s; margin-left: 90px'`,
  'a database': `const request = indexedDB.open(crypto.randomUUID()); request.onupgradeneeded = () => request.result.createObjectStore('rows');
    request.onsuccess = () => { const change = request.result.transaction('rows', 'readwrite'); let left = 300;
      const put = () => left-- && (change.objectStore('rows').put(left, left).onsuccess = put); put(); change.oncomplete = show }`,
  'idle callbacks': `let left = 8; const step = () => left-- ? requestIdleCallback(step) : show(); step()`,
  "a worker's reply": `const worker = new Worker(window.URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 600, 0)']))); worker.onmessage = show; worker.postMessage(0)`,
  'a view transition': `document.startViewTransition(() => new Promise((resolve) => setTimeout(resolve, 600)).then(show))`,
  'a key being derived': `crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']).then((key) =>
    crypto.subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(8), iterations: 3e5 }, key, 256)).then(show)`,
  'a fetch': `fetch('/slow').then(show)`,
  'an XMLHttpRequest': `const request = new XMLHttpRequest(); request.onload = show; request.open('GET', '/slow'); request.send()`,
  'a slow body': `fetch('/slow-body').then((response) => response.text()).then(show)`,
  'a timer, a request and a timer': `setTimeout(() => fetch('/slow').then(() => setTimeout(show, 100)), 100)`,
}
for (const [cause, handler] of Object.entries(LATE)) {
  test(`a result that follows ${cause} is seen, whether or not something else changes first`, async ({
    space,
    site,
  }) => {
    serveSlowly(site)
    for (const first of ['', `state.textContent = 'Thanks';`]) {
      await space.open(button(first + handler))
      expect(await space.ok('click', { target: '#go' })).toContain('Order 77 placed')
    }
  })
}

test('a result is seen when it comes from an address that the page also polls', async ({ space, site }) => {
  serveSlowly(site)
  await space.open(`${button(`state.append('Thanks'); fetch('/api', { method: 'POST', body: 'x' }).then(show)`)}
    <script>setInterval(() => fetch('/api', { method: 'POST' }).then((response) => response.text()), 200)</script>`)
  await expect.poll(() => site.requests.length).toBeGreaterThan(3)
  expect(await space.ok('click', { target: '#go' })).toContain('Order 77 placed')
})

test('results of a fill, a key and a select are seen after a debounce', async ({ space }) => {
  const later = (text: string) => `setTimeout(() => out.textContent = '${text}', 300)`
  await space.open(`<input aria-label=Find oninput="${later('3 found')}" onkeydown="if (event.key === 'Escape') ${later('Cleared')}">
    <select aria-label=Sort onchange="${later('Sorted')}"><option>A<option>B</select><p id=out></p>`)
  expect(await space.ok('fill', { target: '@1', text: 'x' })).toContain('3 found')
  expect(await space.ok('press', { key: 'Escape' })).toContain('Cleared')
  expect(await space.ok('select', { target: '@2', text: 'B' })).toContain('Sorted')
})

test('a search box that waits 800 ms has answered when the fill ends, also in a batch', async ({ space }) => {
  await space.open(`<input aria-label=Find oninput="hint.textContent = 'Esc clears'; clearTimeout(this.timer);
    this.timer = setTimeout(() => out.textContent = value + ' found', 800)"><p id=hint></p><p id=out></p>`)
  expect(await space.ok('fill', { target: '@1', text: 'socks' })).toContain('socks found')
  const actions = [
    { action: 'fill', target: '@1', text: 'hats' },
    { action: 'press', key: 'End' },
  ]
  expect(await space.ok('batch', { actions })).toContain('hats found')
})

test('a page that says it is busy is waited for', async ({ space }) => {
  await space.open(button(`out.textContent = 'Saving…'; setTimeout(show, 1300)`))
  expect(await space.ok('click', { target: '#go' })).toBe('Clicked "#go".\nOrder 77 placed')
})

const TOASTS = {
  'is added and removed': `const toast = document.body.appendChild(document.createElement('div')); toast.append('Not saved'); setTimeout(() => toast.remove(), 100)`,
  'is shown by a class': `note.className = 'on'; setTimeout(() => note.className = '', 400)`,
  'fades in and out': `note.className = 'flash'`,
  'goes before a slow request ends': `note.className = 'on'; setTimeout(() => note.className = '', 200); fetch('/slow')`,
}
for (const [kind, handler] of Object.entries(TOASTS)) {
  test(`a red span and a toast that ${kind} are both in the result`, async ({ space, site }) => {
    serveSlowly(site)
    await space.open(`<style>#note { opacity: 0 } #note.on { opacity: 1; transition: opacity .15s } .flash { animation: flash 2s }
      @keyframes flash { 0%, 100% { opacity: 0 } 10%, 90% { opacity: 1 } }</style><div id=note>Not saved</div>
      ${button(`out.innerHTML = '<span style=color:red>Name is required</span>'; ${handler}`)}`)
    const result = await space.ok('click', { target: '#go' })
    expect(result).toContain('Name is required')
    expect(result).toContain('Not saved')
  })
}

test('an error that appears off screen is in the result', async ({ space }) => {
  await space.open(
    `<p id=top1></p>${'<p>A paragraph of terms and conditions, long enough to count.</p>'.repeat(200)}${button(`top1.textContent = 'Name is required'`)}`,
  )
  expect(await space.ok('click', { target: '#go' })).toContain('to read more), "Name is required"')
})

test('a click that changes nothing says so, also beside a clock', async ({ space, site }) => {
  await space.open(button(`record('go')`))
  expect(await space.ok('click', { target: '#go' })).toBe('Clicked "#go". Nothing changed.')
  await space.open(
    `${button('')}<script>let ticks = 0; setInterval(() => { out.textContent = ++ticks; ticks === 4 && record('ticking') }, 50)</script>`,
  )
  await expect.poll(site.records).toEqual(['go', 'ticking'])
  expect(await space.ok('click', { target: '#go' })).toContain('Only what keeps changing by itself changed')
})

test('gone names a removed row, but not rows that were replaced', async ({ space }) => {
  const snapshot =
    await space.open(`<table id=rows></table><p id=total></p><button onclick="draw(['Di', 'Ed'])">Next</button><script>
    function draw(names) {
      rows.innerHTML = names.map((name) => '<tr><td>' + name + '<td><button>Hide</button>').join('')
      rows.onclick = ({ target }) => draw(names.toSpliced(target.closest('tr').rowIndex, 1))
      total.textContent = names.length + ' people'
    }
    draw(['Al', 'Bo', 'Cy'])</script>`)
  expect(await space.ok('click', { target: refOf(snapshot, 'Hide', 'Bo') })).toMatch(/\ngone: "Bo Hide"$/)
  expect(await space.ok('click', { target: refOf(snapshot, 'Next') })).not.toContain('gone')
})

const ENDLESS = {
  'an endless image': `new Image().src = '/never'; document.body.append(Object.assign(new Image(), { src: '/never?2' }))`,
  'an event stream': `new EventSource('/stream')`,
  'a response that is never read': `fetch('/stream')`,
  polling: `setInterval(() => fetch('/slow?t=' + Date.now()), 100)`,
  'a ticker': `(function tick() { state.textContent = Date.now(); setTimeout(tick, 100) })()`,
}
for (const [kind, script] of Object.entries(ENDLESS)) {
  test(`a page with ${kind} is usable`, async ({ space, site }) => {
    serveSlowly(site)
    await space.open(`${button(`show(); ${script}`)}<script>${script}</script>`)
    const result = await space.ok('click', { target: '#go' })
    expect(result).toContain('Order 77 placed')
    expect(result).not.toContain('still waiting')
  })
}

test('a side panel scrolls by itself, and the result gives the distance and the end', async ({ space, site }) => {
  const snapshot =
    await space.open(`<aside aria-label=Chats style="height:200px;width:200px;overflow:auto" onscroll="record([scrollTop, scrollY])">
    <div style="height:500px">Chats</div></aside><div style="height:3000px"></div>`)
  const target = refOf(snapshot, 'Chats')
  expect(await space.ok('scroll', { target, pixels: 100 })).toContain('Scrolled 100 px down')
  expect(await space.ok('scroll', { target, direction: 'bottom' })).toContain('200 px, and reached the bottom')
  expect(await space.ok('scroll', { target })).toContain('already at the bottom')
  await expect.poll(site.records).toEqual([
    [100, 0],
    [300, 0],
  ])
})

test('scrolling the page brings in what loads at its end', async ({ space, site }) => {
  serveSlowly(site)
  await space.open(`<div style="height:3000px">Feed</div><p id=end>End</p><script>
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && fetch('/slow').then(() => end.textContent = 'More posts')).observe(end)</script>`)
  expect(await space.ok('scroll', { direction: 'up' })).toContain('already at the top')
  expect(await space.ok('scroll', { direction: 'bottom' })).toContain('More posts')
})

const routing = (next: string) => `<button id=go>Orders</button><main id=view><h1>Home</h1><p>Welcome</p></main>
  <script>go.onclick = () => { history.pushState(0, '', '/orders'); view.replaceChildren(); ${next} }</script>`

test("an app's next view is waited for, or said to be loading", async ({ space, site }) => {
  site.route('/view.js', (_, response) => {
    response.writeHead(200, { 'content-type': 'text/javascript' }).write(`// ${'-'.repeat(2000)}\n`)
    setTimeout(() => response.end(`view.textContent = 'Order 77'`), 2000)
  })
  await space.open(routing(`import('/view.js')`))
  expect(await space.ok('click', { target: '#go' })).toMatch(/Order 77|still waiting for 1 request/)
  await space.open(routing(''))
  expect(await space.ok('click', { target: '#go' })).toContain('may still be loading. Use wait.')
})

test('undo takes back one step, and nothing pastes', async ({ space }) => {
  await space.open('<input id=name aria-label=Name>')
  await space.ok('fill', { target: '#name', text: 'Ada' })
  expect(await space.ok('press', { key: 'Meta+Z' })).not.toMatch(/Ada|Nothing changed/)
  expect(await space.ok('press', { key: 'Control+Shift+Z' })).toContain('Ada')
  expect(await space.fails('press', { key: 'Control+V' })).toContain('clipboard')
  expect(await space.fails('click', { target: '#name', button: 'middle' })).toContain('can paste')
})
