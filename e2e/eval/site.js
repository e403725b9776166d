import { EventEmitter, once } from 'node:events'
import fs from 'node:fs/promises'
import { createServer } from 'node:http'
import path from 'node:path'
import { headersFor } from '../bench/site/headers.js'

/** A page tells its server by GET, because Errand would rightly ask the user about a POST. */
const REPORT = `const report = (name, value) => fetch('/report?' + new URLSearchParams({ name, value: JSON.stringify(value) }))`

/**
 * Serves files on a port of its own. `script` runs at the end of each page, and may call `report(name, value)`.
 * @param {import('./cases.js').Stage} stage
 * @param {{ folder: string, own?: Record<string, string>, script?: string, hides?: RegExp }} site
 */
export async function serveFiles({ onClose }, { folder, own = {}, script, hides }) {
  const reports = new EventEmitter()
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site')
    if (pathname === '/report') {
      reports.emit(searchParams.get('name'), JSON.parse(searchParams.get('value')))
      return void response.writeHead(204, { 'cache-control': 'no-store' }).end()
    }
    const file = pathname.replace(/\/$/, '/index.html')
    const body = own[file] ?? (await fs.readFile(path.join(folder, file)).catch(() => undefined))
    if (body === undefined || hides?.test(file)) return void response.writeHead(404).end()
    const extension = path.extname(file)
    response.writeHead(200, headersFor(extension)).write(body)
    response.end(script && extension === '.html' ? `<script>{${REPORT};${script}}</script>` : undefined)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onClose(() => server.close().closeAllConnections())
  return { origin: `http://127.0.0.1:${server.address().port}`, reports }
}
