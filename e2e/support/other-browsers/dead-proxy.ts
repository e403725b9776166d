import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'

/** Whatever a browser wants from its maker ends here. Browsers reach loopback without their proxy. */
export async function startDeadProxy() {
  const server = createServer((socket) => socket.destroy())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { port: (server.address() as AddressInfo).port, close: () => void server.close() }
}
