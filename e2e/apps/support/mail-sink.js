import { createServer } from 'node:net'
import { createInterface } from 'node:readline'
import { listen } from './process.js'

/**
 * An SMTP server that keeps every mail and passes none on.
 * @param {import('./stage.js').Stage} stage
 */
export async function startMailSink({ onClose }) {
  /** @type {Record<string, string>} */
  const sent = {}
  const server = createServer((socket) => {
    const reply = (text) => socket.write(`${text}\r\n`)
    let lines
    reply('220 Ready')
    const reader = createInterface({ input: socket, crlfDelay: Infinity }).on('error', () => socket.destroy())
    reader.on('line', (line) => {
      if (lines && line === '.') {
        sent[`sent mail/${Object.keys(sent).length + 1}`] = lines.join('\n')
        lines = undefined
        reply('250 Kept')
      } else if (lines) lines.push(line)
      else if (/^DATA/i.test(line)) {
        lines = []
        reply('354 Go on')
      } else reply(/^QUIT/i.test(line) ? '221 Bye' : '250 OK')
    })
  })
  onClose(() => server.close())
  return { port: await listen(server), sent }
}
