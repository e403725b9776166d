import { join } from 'node:path'
import { format } from 'node:util'
import log from 'electron-log/node.js'
import { messageOf } from '../shared/text/strings.ts'

const LARGEST_LOG_BYTES = 1_000_000

/** An address can hold a password or a token anywhere but in its host. */
function withHostsOnly(text: string): string {
  return text.replace(/\b(https?|wss?):\/\/(?:[^\s/]*@)?([^\s/?#'"]+)[^\s'"]*/g, '$1://$2')
}

/** Sends the app's errors to errand.log, which becomes errand.old.log when it is full. */
export function startLog(home: string): void {
  Object.assign(log.transports.file, {
    resolvePathFn: () => join(home, 'errand.log'),
    maxSize: LARGEST_LOG_BYTES,
    writeOptions: { flag: 'a', mode: 0o600 },
  })
  log.transports.console.level = false
  // An error's own fields can hold a request, with its key and a page's text.
  const plain = (part: unknown): unknown => (part instanceof Error ? (part.stack ?? messageOf(part)) : part)
  for (const level of ['error', 'warn'] as const)
    console[level] = (...parts: unknown[]) => log[level](withHostsOnly(format(...parts.map(plain))))
}
