import { once } from 'node:events'
import type { WebContents } from 'electron'
import { messageOf } from '../../../../shared/text/strings.ts'
import type { Transport } from '../../../cdp/connection.ts'

const CLOSING_MS = 1000

/** The DevTools protocol over a tab's attached debugger. */
export function transportOf(contents: WebContents, onSend?: (method: string) => void): Transport {
  const channel = contents.debugger
  // Commands fail a moment before Electron says that their tab has closed, which is the cause to report.
  const afterClosing = async (error: unknown): Promise<never> => {
    if (/target closed/i.test(messageOf(error)) && !contents.isDestroyed()) {
      await once(contents, 'destroyed', { signal: AbortSignal.timeout(CLOSING_MS) }).catch(() => {})
    }
    throw error
  }
  return {
    send: async (method, params, sessionId) => {
      onSend?.(method)
      return channel.sendCommand(method, params, sessionId).catch(afterClosing)
    },
    listen: (listener) =>
      channel.on('message', (_, method, params, sessionId) => listener(method, params, sessionId || undefined)),
  }
}
