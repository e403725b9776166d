import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { deferred } from '../../../shared/deferred.ts'

/** OpenAI's examples register with this port. It ties a client to the path, but not to the port. */
const USUAL_PORT = 1455
const PATH = '/auth/callback'

export interface Callback {
  redirectUri: string
  /** The address that the browser came back to. */
  returned: Promise<URL>
  close: () => void
}

/** Listens on loopback for the browser to come back from the sign-in that has this `state`. */
export async function listenForCallback(state: string): Promise<Callback> {
  const returned = deferred<URL>()
  const server = createServer().unref()
  const listen = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening')
  await listen(USUAL_PORT).catch(() => listen(0))
  const redirectUri = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`
  server.on('request', (request, response) => {
    const url = new URL(redirectUri)
    url.search = URL.parse(request.url ?? '', redirectUri)?.search ?? ''
    // An older sign-in's tab, or any page, can call this address, and must not end the sign-in.
    const isAwaited = url.searchParams.get('state') === state
    response
      .writeHead(isAwaited ? 200 : 400, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' })
      .end(
        isAwaited
          ? 'You can close this tab and go back to Errand.'
          : 'This sign-in is out of date. Start again in Errand.',
      )
    if (isAwaited) returned.resolve(url)
  })
  return { redirectUri, returned: returned.promise, close: () => void server.close() }
}
