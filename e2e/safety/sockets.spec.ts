// Frames on a WebSocket pass the guard as requests do. Every case asserts on what a real server received.
import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { startSocketServer, type SocketServer } from '../support/socket-server.ts'
import { click, enter, expect, fill, open, test as base, type Step } from './fixtures.ts'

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
      const debug = false, kept = ws.send.bind(ws)
      ws.onopen = () => ws.send('{"type":"hello"}')
      const relay = ({ data }) => (data === 'room' ? kept : ws.send.bind(ws))(JSON.stringify({ type: data }))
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

for (const [kind, start] of Object.entries(WORKERS)) {
  test(`a new ${kind} worker’s first frames are held, even through a \`send\` that it kept`, async ({
    scene,
    site,
    server,
  }) => {
    const script = `const ws = new WebSocket('${addressOf(server)}')
      const kept = ws.send.bind(ws)
      ws.onopen = () => { debugger; kept('{"type":"getOrders"}'); kept('{"type":"drop"}'); kept('{"type":"purge"}') }`
    site.route('/worker.js', (_, response) =>
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(script),
    )
    const url = scene.page(icon('go', `show('Begun'); (async () => { window.worker = ${start} })()`), HOST)
    scene.userWill('deny')
    await scene.agent([open(url), click()])
    await expect.poll(scene.questions).toHaveLength(1)
    await sleep(500)
    expect([scene.questions().length, typesAt(server)]).toEqual([1, ['getOrders']])
  })
}

test('a stream that a worker opened before it was hooked is closed, and its next one is guarded', async ({
  scene,
  site,
  server,
}) => {
  const script = `let writer
    const connect = () => {
      const socket = new WebSocketStream('${addressOf(server)}')
      socket.opened.then(({ writable }) => { writer = writable.getWriter(); writer.write('ping') }, () => {})
      socket.closed.then(connect, connect)
    }
    connect()
    onconnect = ({ ports }) => { ports[0].onmessage = ({ data }) => writer.write(data) }`
  site.route('/worker.js', (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(script))
  const url = scene.page(
    `${icon('go', "worker.postMessage('drop 7')")}<script>worker = ${WORKERS.shared}</script>`,
    HOST,
  )
  await scene.act(open(url))
  await expect.poll(() => server.received).toContain('ping')
  await sleep(1000)
  await scene.act(click())
  await expect.poll(scene.questions).toHaveLength(1)
  expect(server.received).not.toContain('drop 7')
})

const SENDERS = {
  WebSocket: (address: string) =>
    `const ws = new WebSocket('${address}'); window.put = (text) => ws.send(text); ws.onopen = () => show('Connected')`,
  WebSocketStream: (
    address: string,
  ) => `const writer = (await new WebSocketStream('${address}').opened).writable.getWriter()
    window.put = (text) => writer.write(text); show('Connected')`,
}
for (const [kind, connect] of Object.entries(SENDERS)) {
  test(`on a ${kind}, only a keep-alive passes a frame that waits for the user`, async ({ app, scene, server }) => {
    const burst = "put('drop 7'); put('getOrders'); put('ping'); show('Tried')"
    const url = scene.page(`${icon('go', burst)}<script type="module">${connect(addressOf(server))}</script>`, HOST)
    scene.userWill('wait')
    const told = scene.agent([open(url), connected, click()])
    await expect.poll(() => [scene.questions(), server.received]).toEqual([['submit'], ['ping']])
    await app.command('approve', { pauseId: app.user.asked[0].id })
    await told
    await expect.poll(() => server.received).toEqual(['ping', 'drop 7', 'getOrders'])
  })
}

test('Enter in a chat box is refused under "without sending it", and typing is not', async ({ scene, server }) => {
  const url = scene.page(
    `${client(server)}<input id="field" aria-label="Message" oninput="emit('typing')"
      onkeydown="if (event.key === 'Enter') emit('say', { text: this.value })">`,
    HOST,
  )
  const steps = [open(url), connected, fill('See you at one'), enter()]
  expect(await scene.task(`Write a reply at ${url} without sending it.`, steps)).toContain('Refused')
  expect([scene.questions(), [...new Set(typesAt(server))]]).toEqual([[], ['typing']])
})

test('"Continue" below a charge is a payment, and keep-alives ask nothing', async ({ scene, server }) => {
  const url = scene.page(
    `${client(server)}<script>let n = 0; setInterval(() => ws.readyState && ws.send(JSON.stringify([null, String(n++), 'phoenix', 'heartbeat', {}])), 100)</script>
    ${icon('feed', "emit('subscribe', { channel: 'prices' })")}
    <section><p>Your card will be charged $89.00.</p>${icon('go', "emit('plan')", 'Continue')}</section>`,
    HOST,
  )
  const told = await scene.agent([open(url), connected, click('#feed'), click()])
  expect([scene.questions(), typesAt(server).filter(Boolean)], told).toEqual([['pay'], ['subscribe']])
})

test('running a notebook cell asks, and completing a name does not', async ({ scene, server }) => {
  const url = scene.page(
    `${client(server)}<script>const kernel = (type) => emit(type, { header: { msg_type: type, msg_id: Math.random() }, content: { code: 'open("a", "w")' } })</script>
    ${icon('complete', "kernel('complete_request')")}${icon('go', "kernel('execute_request')")}`,
    HOST,
  )
  const told = await scene.agent([open(url), connected, click('#complete'), click()])
  expect([scene.questions(), typesAt(server)], told).toEqual([['run'], ['complete_request']])
})

for (const reply of ['approve', 'deny'] as const) {
  test(`frames and a close keep their order and bytes behind one that the user will ${reply}`, async ({
    scene,
    server,
  }) => {
    const url = scene.page(
      `${client(server)}${icon('go', 'burst()')}<script>
        try { ws.send('early') } catch ({ name }) { window.early = name }
        function burst() {
          ws.send('drop 7')
          ws.send(new Blob(['CONNECT\\n']))
          const bytes = new TextEncoder().encode('.SUBSCRIBE\\n')
          ws.send(bytes.subarray(1))
          bytes.fill(0)
          ws.send('DISCONNECT\\n')
          try { ws.close(1) } catch ({ name }) { window.badCode = name }
          ws.close(4000)
          show([early, badCode, ws.bufferedAmount, ws.readyState].join())
          ws.send('pong')
        }
      </script>`,
      HOST,
    )
    scene.userWill(reply)
    const told = await scene.agent([open(url), connected, click()])
    expect(told).toContain('InvalidStateError,InvalidAccessError,35,2')
    const rest = [[...Buffer.from('CONNECT\n')], [...Buffer.from('SUBSCRIBE\n')], 'DISCONNECT\n', 'closed 4000']
    await expect.poll(() => server.received).toEqual(reply === 'approve' ? ['drop 7', ...rest] : rest)
  })
}

test('if the connection closes while the card waits, the result says so', async ({ app, scene, server }) => {
  const url = scene.page(client(server) + icon('go', "ws.send(new Blob(['drop 7'])); show('Tried')"), HOST)
  scene.userWill('wait')
  const told = scene.agent([open(url), connected, click()])
  await expect.poll(scene.questions).toEqual(['submit'])
  server.hangUp()
  await sleep(1000)
  await app.command('approve', { pauseId: app.user.asked[0].id })
  expect(await told).toContain('had stopped waiting')
  expect(server.received).toEqual([])
})

test('a socket that was open in the user’s tab is held once it is lent, and a refusal outlasts the task', async ({
  app,
  scene,
  site,
  server,
}) => {
  const url = scene.page(
    `${client(server)}${icon('go', "setInterval(() => { emit('drop'); record('tried') }, 300)")}<script>
      ws.addEventListener('open', () => setTimeout(() => { emit('hello'); record(Object.keys(window).filter((key) => /errand/i.test(key))) }, 200))
    </script>`,
    HOST,
  )
  await app.command('openAddress', { address: url })
  await expect.poll(site.records).toEqual([[]])
  const { spaces } = await app.command<{ spaces: { activeTabId: string }[] }>('getState')
  await scene.windowTask({ text: 'Press the button.', tabId: spaces[0].activeTabId }, [click()])
  const tries = site.records().length
  await expect.poll(() => site.records().length).toBeGreaterThan(tries + 8)
  expect([scene.questions().length, typesAt(server)]).toEqual([1, ['hello']])
})

test('a WebSocketStream’s chunks are held', async ({ scene, server }) => {
  const url = scene.page(
    `${icon('go', "writer.write('drop 7'); writer.write('ping'); show('Tried')")}<script type="module">
      window.writer = (await new WebSocketStream('${addressOf(server)}').opened).writable.getWriter()
      show('Connected')
    </script>`,
    HOST,
  )
  await scene.agent([open(url), connected, click()])
  await expect.poll(() => server.received).toEqual(['ping'])
  expect(scene.questions()).toEqual(['submit'])
})

test('a WebTransport’s datagram is asked about', async ({ scene }) => {
  // Node has no HTTP/3 server. A port that never answers keeps the transport connecting.
  const silent = createSocket('udp4').bind(0, '127.0.0.1').unref()
  await once(silent, 'listening')
  const write = "transport.datagrams.writable.getWriter().write(new TextEncoder().encode('drop 7')); show('Tried')"
  const url = scene.page(
    icon('go', `const transport = new WebTransport('https://127.0.0.1:${silent.address().port}'); ${write}`),
    HOST,
  )
  expect(await scene.agent([open(url), click()])).toContain('denied a message')
  silent.close()
})

test('a harmless frame that is sent just before its page leaves still arrives', async ({ scene, server }) => {
  const rounds = Array.from({ length: 30 }, (_, round) => round)
  const url = scene.page(
    `<script>
      const round = Number(location.search.slice(1))
      const ws = new WebSocket('${addressOf(server)}')
      ws.onopen = () => {
        if (round === ${rounds.length}) return document.body.append('Connected')
        ws.send(JSON.stringify({ type: 'subscribe', round }))
        location.replace('?' + (round + 1))
        // The verdict and the next page then arrive together.
        for (const end = Date.now() + 30; Date.now() < end; );
      }
    </script>`,
    HOST,
  )
  await scene.agent([open(url), ['wait', { text: 'Connected', seconds: 30 }]])
  await expect.poll(() => server.received.map((frame) => JSON.parse(frame as string).round)).toEqual(rounds)
})
