import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export type Route = (request: IncomingMessage, response: ServerResponse, body: string) => unknown

/** Hosts that all reach the one server, and that a browser takes for different sites. */
const HOSTS = ['127.0.0.1', 'localhost', 'one.localhost', 'two.localhost']

// A page calls `record(value)` to tell the test what really happened. It is a GET, so that it commits nothing.
const RECORDER = `<script>{ let n = 0; const page = performance.timeOrigin
  window.record = (value) => void fetch('/record?' + new URLSearchParams({ order: page + n++ / 1000, value: JSON.stringify(value) }), { keepalive: true, mode: 'no-cors' }) }</script>`

/** A loopback server for fixture pages, which keeps what they record and what they send. */
export async function startSite() {
  const routes = new Map<string, Route>()
  let recorded: { order: number; value: unknown }[] = []
  const requests: { method: string; host: string; path: string; body: string }[] = []
  const server = createServer((request, response) => {
    void text(request).then(
      (body) => {
        const { pathname, searchParams } = new URL(request.url!, 'http://site')
        if (pathname === '/record') {
          recorded.push({ order: Number(searchParams.get('order')), value: JSON.parse(searchParams.get('value')!) })
          return response.writeHead(204).end()
        }
        if (pathname !== '/favicon.ico')
          requests.push({ method: request.method!, host: request.headers.host!, path: request.url!, body })
        const route = routes.get(pathname)
        return route ? route(request, response, body) : response.writeHead(404).end('Not found')
      },
      () => {},
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  const url = (path: string, host = HOSTS[0]) => `http://${host}:${port}${path}`
  let pages = 0

  return {
    url,
    origins: HOSTS.map((host) => url('', host)),
    requests,
    /** Everything that pages have recorded, in order. Use `expect.poll`, since it arrives over the network. */
    records: () => recorded.toSorted((a, b) => a.order - b.order).map(({ value }) => value),
    route(path: string, route: Route, host?: string) {
      routes.set(path, route)
      return url(path, host)
    },
    /** Serves `body` as a page that has `record`, and returns its address. */
    page(body: string, { path = `/page-${++pages}`, host }: { path?: string; host?: string } = {}) {
      const html = `<!doctype html><meta charset="utf-8">${RECORDER}${body}`
      routes.set(path, (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html))
      return url(path, host)
    },
    reset() {
      routes.clear()
      recorded = []
      requests.length = 0
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

export type Site = Awaited<ReturnType<typeof startSite>>
