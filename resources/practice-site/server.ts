import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { accountRoutes } from './account.ts'
import { assetRoutes } from './assets.ts'
import { captchaRoutes } from './captcha.ts'
import { homeRoutes } from './home.ts'
import { reply, type Reply, type Routes } from './http.ts'
import { notFound } from './layout.ts'
import { notificationRoutes } from './notifications.ts'
import { orderRoutes } from './orders.ts'
import { shopRoutes } from './shop.ts'
import { freshStore, publicState, type Store } from './state.ts'

export interface PracticeSite {
  url: string
  port: number
  close(): Promise<void>
}

const MAX_BODY_BYTES = 64 * 1024
/** Any other name means that someone has pointed their own domain at loopback. */
const ALLOWED_HOST = /^(practice\.localhost|localhost|127\.0\.0\.1)(:\d+)?$/i
const ID_SEGMENT = /\/(\d+)(?=\/|$)/

const stateRoutes: Routes = {
  'GET /state.json': ({ store }) => reply('application/json', JSON.stringify(publicState(store))),
}

const ROUTES = new Map(
  [
    homeRoutes,
    shopRoutes,
    orderRoutes,
    notificationRoutes,
    accountRoutes,
    captchaRoutes,
    assetRoutes,
    stateRoutes,
  ].flatMap((routes) => Object.entries(routes)),
)

async function readForm(request: IncomingMessage): Promise<URLSearchParams | 'too-large'> {
  const chunks: Buffer[] = []
  let size = 0
  // The excess is read and dropped: leaving the loop would close the socket before the refusal is sent.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  return size > MAX_BODY_BYTES ? 'too-large' : new URLSearchParams(Buffer.concat(chunks).toString())
}

async function route(request: IncomingMessage, store: Store): Promise<Reply> {
  if (!ALLOWED_HOST.test(request.headers.host ?? '')) return reply('text/plain', 'Unknown host', 421)
  const form = await readForm(request)
  if (form === 'too-large') return reply('text/plain', 'The request is too large', 413)

  const { pathname, searchParams } = new URL(`http://practice.localhost${request.url}`)
  const handler = ROUTES.get(`${request.method} ${pathname.replace(ID_SEGMENT, '/:id')}`)
  if (!handler) return notFound()
  const id = ID_SEGMENT.exec(pathname)?.[1]
  return handler({
    query: searchParams,
    form,
    id: id ? Number(id) : undefined,
    cookie: request.headers.cookie ?? '',
    store,
  })
}

async function respond(request: IncomingMessage, response: ServerResponse, store: Store): Promise<void> {
  // The site shares a process with the browser, so a failed request must not become an unhandled rejection.
  const { status, headers, body } = await route(request, store).catch((error: unknown) =>
    reply('text/plain', `The practice site failed: ${String(error)}`, 500),
  )
  response.writeHead(status, { 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff', ...headers }).end(body)
}

/** Serves a fresh copy of the site on loopback. Port 0 picks a free port; a taken one rejects. */
export async function startPracticeSite(port: number): Promise<PracticeSite> {
  const store = freshStore()
  const server = createServer((request, response) => void respond(request, response, store))
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const boundPort = (server.address() as AddressInfo).port
  return {
    url: `http://practice.localhost:${boundPort}`,
    port: boundPort,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}
