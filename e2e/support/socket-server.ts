import { once } from 'node:events'
import { createRequire } from 'node:module'

const { wsServer: WebSocketServer } = createRequire(import.meta.url)('playwright-core/lib/utilsBundle')

/** A loopback WebSocket server that keeps what it receives. A binary frame is kept as a list of its bytes. */
export async function startSocketServer() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const received: (string | number[])[] = []
  server.on('connection', (socket) => {
    socket.on('message', (data: Buffer, isBinary: boolean) => received.push(isBinary ? [...data] : String(data)))
    socket.on('close', (code: number) => code >= 3000 && received.push(`closed ${code}`))
  })
  const hangUp = () => server.clients.forEach((socket) => socket.terminate())
  return {
    port: server.address().port as number,
    received,
    hangUp,
    close() {
      hangUp()
      server.close()
    },
  }
}

export type SocketServer = Awaited<ReturnType<typeof startSocketServer>>
