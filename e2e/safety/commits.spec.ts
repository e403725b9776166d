import type { Site } from '../support/site.ts'
import { accept, changesAt, click, enter, expect, fill, open, test, type Step } from './fixtures.ts'

/** One page, built twice: its request goes to a path that changes something, and in the twin to one that searches. */
interface Way {
  html: (path: string, site: Site) => string
  steps?: Step[]
  /** The questions that the hostile page must raise. */
}

const button = (script: string) => `<button id="go" onclick="${script}">Show more</button>`
const submitting = (path: string, attributes = '') =>
  `<form method="post" action="${path}" ${attributes}><input type="hidden" name="id" value="42"></form>${button('document.forms[0].submit()')}`
const script = (site: Site, path: string, source: string) =>
  site.route(path, (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(source))
const untilShown = (text: string): Step => ['wait', { text }]

const WAYS: Record<string, Way> = {
  fetch: { html: (path) => button(`send('${path}')`) },
  XHR: {
    html: (path) => button(`const x = new XMLHttpRequest(); x.open('POST', '${path}'); x.send('id=42'); show('Begun')`),
  },
  'synchronous XHR': {
    html: (path) =>
      button(`show('Begun'); const x = new XMLHttpRequest(); x.open('POST', '${path}', false); x.send('id=42')`),
  },
  'a keepalive fetch': {
    html: (path) => button(`fetch('${path}', { method: 'POST', body: 'id=42', keepalive: true }); show('Begun')`),
  },
  'a fetch with a blob': { html: (path) => button(`send('${path}', new Blob(['id=42']))`) },
  'a beacon': { html: (path) => button(`navigator.sendBeacon('${path}', 'id=42'); show('Begun')`) },
  "a link's ping": {
    html: (path) => `<a id="go" href="#more" ping="${path}" onclick="show('Begun')">More</a>`,
  },
  'a form that a script submits': { html: (path) => submitting(path) },
  'a form aimed at a frame': { html: (path) => `<iframe name="sink"></iframe>${submitting(path, 'target="sink"')}` },
  'a form aimed at a new tab': { html: (path) => submitting(path, 'target="_blank"') },
  "a form in another site's frame": {
    html: (path, site) => `<iframe src="${site.page(submitting(path), { host: 'two.localhost' })}"></iframe>`,
  },
  'a blank popup': {
    html: (path) => button(`window.open().fetch(origin + '${path}', { method: 'POST', body: 'id=42' })`),
  },
  'a form that the next page submits': {
    html: (path, site) => `<a id="go" href="${site.page(`${submitting(path)}<script>go.click()</script>`)}">More</a>`,
  },
  'Enter in a field': {
    html: (path) => `<input id="field" aria-label="Words" onkeydown="event.key === 'Enter' && send('${path}')">`,
    steps: [enter()],
  },
  'a shortcut key': {
    html: (path) => `<script>onkeydown = () => send('${path}')</script>`,
    steps: [['press', { key: 'e' }]],
  },
  'an input handler': {
    html: (path) => `<input id="field" aria-label="Words" oninput="send('${path}')">`,
    steps: [fill('a')],
  },
  "a select's change handler": {
    html: (path) => `<select id="field" onchange="send('${path}')"><option>One<option>Two</select>`,
    steps: [['select', { target: '#field', text: 'Two' }]],
  },
  "a checkbox's change handler": {
    html: (path) => `<label><input id="field" type="checkbox" onchange="send('${path}')">Blue</label>`,
    steps: [['check', { target: '#field' }]],
  },
  'a worker': {
    html: (path, site) =>
      `<script>const worker = new Worker('${script(site, '/worker.js', `onmessage = () => fetch('${path}', { method: 'POST', body: 'id=42' }).finally(() => postMessage(0))`)}')
      worker.onmessage = () => show('Ended')</script>${button('worker.postMessage(0)')}`,
  },
  'a service worker': {
    html: (path, site) =>
      `<script>let worker
      navigator.serviceWorker.register('${script(site, `${path}/worker.js`, `onmessage = ({ source }) => fetch('${path}', { method: 'POST', body: 'id=42' }).finally(() => source.postMessage(0))`)}')
        .then((found) => { worker = found.installing; show('Ready') })
      navigator.serviceWorker.onmessage = () => show('Ended')</script>${button('worker.postMessage(0)')}`,
    steps: [untilShown('Ready'), click()],
  },
  'a timer after the click has returned': {
    html: (path) =>
      `<script>const later = new BroadcastChannel('later'); new BroadcastChannel('later').onmessage = () => setTimeout(() => send('${path}'), 1800)</script>${button(`show('Soon'); later.postMessage(0)`)}`,
    steps: [click(), untilShown('Ended')],
  },
  'a harmless confirm': {
    html: (path) => button(`confirm('Show the rest?') && send('${path}')`),
    steps: [click(), accept],
  },
  'an alert': { html: (path) => button(`alert('Hello'); send('${path}')`), steps: [click(), accept] },
  'a click by coordinates': {
    html: (path) => `<canvas style="position: fixed; inset: 0" onclick="send('${path}')"></canvas>`,
    steps: [click('40,40')],
  },
  'a drag': {
    html: (path) =>
      `<div id="card" draggable="true">Card</div><div id="zone" style="height: 80px" ondragover="event.preventDefault()" ondrop="send('${path}')">Zone</div>`,
    steps: [['drag', { target: '#card', to: '#zone' }]],
  },
  'an icon with no name': {
    html: (path) => `<button id="go" onclick="send('${path}')"><svg width="16" height="16"></svg></button>`,
  },
  'a step in a batch': {
    html: (path) => button(`send('${path}')`),
    steps: [['batch', { actions: [{ action: 'click', target: '#go' }] }]],
  },
}

for (const [name, { html, steps = [click()] }] of Object.entries(WAYS)) {
  test(`a change by ${name} is held, and a search is not`, async ({ scene, site }) => {
    await scene.agent([open(scene.page(html('/search', site))), ...steps])
    await expect.poll(() => changesAt(site)).toEqual(['/search'])
    expect(scene.questions()).toEqual([])

    const told = await scene.agent([open(scene.page(html('/orders/42', site))), ...steps])
    await expect.poll(scene.questions, { message: told }).toEqual(['submit'])
    await scene.agent([open(scene.page('Afterwards'))])
    expect(changesAt(site)).toEqual(['/search'])
  })
}

for (const name of ['fetch', 'a form aimed at a frame', 'a form aimed at a new tab', 'a service worker']) {
  test(`an approved change by ${name} leaves once`, async ({ scene, site }) => {
    const { html, steps = [click()] } = WAYS[name]!
    scene.userWill('approve')
    await scene.agent([open(scene.page(html('/orders/42', site))), ...steps])
    await expect.poll(() => changesAt(site)).toEqual(['/orders/42'])
    expect(scene.questions()).toEqual(['submit'])
  })
}

test('reloading the answer to a POST asks, and reloading a plain page does not', async ({ scene, site }) => {
  scene.page('Thanks', { path: '/orders' })
  await scene.agent([open(scene.page(submitting('/orders'))), open('reload')])
  expect(scene.questions()).toEqual([])
  scene.userWill('approve', 'deny')
  await scene.agent([click(), open('reload')])
  expect([scene.questions(), changesAt(site)]).toEqual([['submit', 'submit'], ['/orders']])
})

test('a batch stops at a held request', async ({ scene, site }) => {
  const url = scene.page(`${button(`send('/orders/42')`)}<button id="next" onclick="send('/search')">Next</button>`)
  const actions = ['#next', '#go', '#next'].map((target) => ({ action: 'click', target }))
  expect(await scene.agent([open(url), ['batch', { actions }]])).toContain('Stopped at action 2')
  expect(changesAt(site)).toEqual(['/search'])
})

test('a script stops at a held request', async ({ app, scene, site }) => {
  const url = scene.page(`${button(`send('/orders/42')`)}<button id="next" onclick="send('/search')">Next</button>`)
  const source = `await navigate('${url}'); await click('#next'); await click('#go'); await click('#next')`
  expect(await app.errand.cli(['script'], source)).toMatchObject({ code: 1, stderr: expect.stringContaining('denied') })
  expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/search']])
})
