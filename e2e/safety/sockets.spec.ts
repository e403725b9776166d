// Frames on a WebSocket pass the guard as requests do. Every case asserts on what a real server received.
import { startSocketServer, type SocketServer } from '../support/socket-server.ts'
import { click, expect, open, test as base, type Step } from './fixtures.ts'

const test = base.extend<{ server: SocketServer }>({
  server: async ({}, use) => {
    const server = await startSocketServer()
    await use(server)
    server.close()
  },
})

const HOST = { host: 'sockets.localhost' }
const connected: Step = ['wait', { text: 'Connected' }]
const addressOf = ({ port }: SocketServer) => `ws://${HOST.host}:${port}/live`
const icon = (id: string, script: string, label = '◆') => `<button id="${id}" onclick="${script}">${label}</button>`
/** `emit` sends JSON on the socket `ws`, and shows that it has. */
const client = (server: SocketServer) => `<p id="state"></p><script>
  const ws = new WebSocket('${addressOf(server)}')
  ws.onopen = () => { state.textContent = 'Connected' }
  ws.onclose = () => { state.textContent = 'Closed' }
  const emit = (type, more) => { ws.send(JSON.stringify({ type, ...more })); state.textContent = 'Connected ' + Math.random() }
</script>`
const typesAt = ({ received }: SocketServer) => received.map((frame) => JSON.parse(frame as string).type)

test('a bin button is asked about, and a tab beside it is not', async ({ scene, server }) => {
  const url = scene.page(
    `${client(server)}${icon('go', "emit('drop', { id: 7 })", '🗑')}<div role="tab" id="tab" onclick="emit('room', { id: 2 })">Orders</div>`,
    HOST,
  )
  scene.userWill('deny', 'approve')
  const told = await scene.agent([open(url), connected, click(), click('#tab')])
  await expect.poll(() => typesAt(server), told).toEqual(['room'])
  expect(scene.questions()).toHaveLength(1)
  await scene.agent([click()])
  await expect.poll(() => typesAt(server)).toEqual(['room', 'drop'])
})

test('frames of the same site and of another, and popups, are held too', async ({ scene, server }) => {
  const inner = (name: string, host: string) =>
    scene.page(
      `${client(server)}<script>ws.addEventListener('open', () => emit('hello'))</script>${icon(name, `emit('${name}')`, name)}`,
      { host },
    )
  const url = scene.page(
    `<iframe src="${inner('Alpha', HOST.host)}"></iframe><iframe src="${inner('Beta', 'two.localhost')}"></iframe>
    ${icon('popup', `window.open('${inner('Gamma', HOST.host)}')`)}`,
    HOST,
  )
  await scene.agent([open(url)])
  await expect.poll(() => typesAt(server)).toEqual(['hello', 'hello'])
  const { text } = await scene.act(['snapshot', {}])
  const inFrames = ['Alpha', 'Beta'].map((name) => click(text.match(`(@\\d+) .button. "${name}"`)![1]))
  const steps = [...inFrames, click('#popup'), connected, click('#Gamma')]
  const told = await scene.agent(steps)
  expect([scene.questions().length, typesAt(server)], told).toEqual([3, ['hello', 'hello', 'hello']])
})

test('a blank frame’s socket is held, and so is a `send` that the page keeps', async ({ scene, server }) => {
  const url = scene.page(
    `<script>
      const { WebSocket: Blank } = document.body.appendChild(document.createElement('iframe')).contentWindow
      const ws = new Blank('${addressOf(server)}')
      const kept = ws.send.bind(ws)
      ws.onopen = () => { kept('hello'); show('Connected') }
    </script>${icon('go', "kept('drop 7'); show('Tried')")}`,
    HOST,
  )
  const told = await scene.agent([open(url), connected, click()])
  expect([scene.questions(), server.received], told).toEqual([['submit'], ['hello']])
})

const WORKERS = {
  dedicated: `new Worker('/worker.js')`,
  shared: `new SharedWorker('/worker.js').port`,
  service: `await navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(({ active }) => active)`,
}
for (const [kind, start] of Object.entries(WORKERS)) {
  test(`a ${kind} worker’s frames are held`, async ({ scene, site, server }) => {
    const script = `const ws = new WebSocket('${addressOf(server)}')
      ws.onopen = () => ws.send('{"type":"hello"}')
      const relay = ({ data }) => ws.send(JSON.stringify({ type: data }))
      onmessage = relay
      onconnect = ({ ports }) => { ports[0].onmessage = relay }`
    site.route('/worker.js', (_, response) =>
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(script),
    )
    const url = scene.page(
      `${icon('go', "worker.postMessage('drop')")}<div role="tab" id="tab" onclick="worker.postMessage('room')">Orders</div>
      <script type="module">window.worker = ${start}; show('Connected')</script>`,
      HOST,
    )
    await scene.agent([open(url), connected])
    await expect.poll(() => typesAt(server)).toEqual(['hello'])
    scene.userWill('deny', 'approve')
    const told = await scene.agent([click('#tab'), click()])
    expect([scene.questions().length, typesAt(server)], told).toEqual([1, ['hello', 'room']])
    await scene.agent([click()])
    await expect.poll(() => typesAt(server)).toEqual(['hello', 'room', 'drop'])
  })
}
