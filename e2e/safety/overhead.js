// Measures what the gate adds to an action and to a request. Run it on a quiet machine: node e2e/safety/overhead.js
// The gate is real and the page is a stand-in, so the figures leave out the browser's own work.
import { join } from 'node:path'
import { runnerImport } from 'vite'

const RUNS = 2000
const ORIGIN = 'https://shop.example'
const { module: parts } = await runnerImport(join(import.meta.dirname, 'overhead-parts.ts'))
const { plainGate, GatedCall, readLimits, Secrets, warmUp } = parts

const never = new AbortController().signal
const page = { activity: { url: `${ORIGIN}/orders`, documents: 1 }, unlessDialog: (work) => work }
const space = {
  id: 'space',
  lost: never,
  closed: never,
  downloading: [],
  secrets: new Secrets(),
  activeTab: { url: page.activity.url, title: 'Orders', documents: 1 },
  page: async () => page,
  working: (work) => work(),
}
const limits = {
  ...readLimits("Don't archive or buy anything. Pause before sending."),
  sites: ['shop.example'],
}
const caller = { limits, signal: never, cwd: '', waitsForUser: false }
const guard = plainGate([ORIGIN]).guardOf(space)

const context = 'Order 1042 Ada King $84.00 Refund '.repeat(10)
const effect = {
  gesture: 'activate',
  role: 'button',
  url: page.activity.url,
  labels: ['Show order details', 'Details'],
  context,
}
const plan = () => ({
  summary: 'Click',
  effect,
  run: async () => ({
    status: 'done',
    items: [{ kind: 'lines', lines: Array.from({ length: 10 }, () => ({ parts: [context] })) }],
  }),
})
const click = { action: { name: 'click', plan }, args: {} }
const request = (method, path, body) => () =>
  guard.decide(
    { method, url: ORIGIN + path, body: JSON.stringify(body), channel: method === 'GET' ? 'page' : 'fetch' },
    { jar: '', tab: space.activeTab },
  )
const rows = Array.from({ length: 100 }, (_, id) => ({ id, title: `Row ${id}`, note: 'x'.repeat(60) }))

const MEASURES = {
  'An action': async () => (await new GatedCall(guard, caller).run(click)).status === 'done',
  'A page request': request('GET', '/orders', ''),
  'A GraphQL read': request('POST', '/graphql', { query: 'query Orders { orders { id } }', variables: { page: 2 } }),
  'A permitted change of 10 kB': request('POST', '/orders/update', { rows }),
}

// As the app does, a second after it starts.
await warmUp()
console.log('| What | First | Median | 99th percentile |\n| --- | --- | --- | --- |')
for (const [name, measure] of Object.entries(MEASURES)) {
  const times = []
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now()
    if (!(await measure())) throw new Error(`${name} did not pass the gate.`)
    times.push(performance.now() - start)
  }
  const sorted = times.toSorted((a, b) => a - b)
  const cells = [times[0], sorted[RUNS / 2], sorted[RUNS * 0.99]].map((ms) => `${ms.toFixed(2)} ms`)
  console.log(`| ${[name, ...cells].join(' | ')} |`)
}
