// What `console` and `network` give, and their text.
import { clip, count, squash } from '../text/strings.ts'
import { inert, quoted } from './inert.ts'

export interface ConsoleMessage {
  level: 'error' | 'warning' | 'log'
  text: string
  /** The script's address and line. */
  source?: string
}

export interface LoggedRequest {
  method: string
  url: string
  /** Such as `document`, `fetch` or `image`. */
  type: string
  /** One with neither a status nor an error is still waiting. */
  status?: number
  error?: string
  /** Until the answer began. */
  ms?: number
}

/** `others` is how many were left out, as older or by the call's filter. */
export type Log = { others: number } & (
  { kind: 'console'; messages: ConsoleMessage[] } | { kind: 'network'; requests: LoggedRequest[] }
)

function renderMessage({ level, text, source }: ConsoleMessage): string {
  return `${level}: ${quoted(clip(squash(text), 400))}${source ? ` at ${inert(clip(source, 120))}` : ''}`
}

function renderRequest({ method, url, type, status, error, ms }: LoggedRequest): string {
  const fate = [status, error && `failed: ${inert(error)}`].filter(Boolean).join(', ') || 'waiting'
  return `${inert(method)} ${inert(clip(url, 200))} (${type}): ${fate}${ms === undefined ? '' : `, ${ms} ms`}`
}

export function renderLog(log: Log): string[] {
  const [noun, lines] =
    log.kind === 'console' ? ['message', log.messages.map(renderMessage)] : ['request', log.requests.map(renderRequest)]
  const head = lines.length > 0 ? count(lines.length, noun) : `No ${noun}s`
  return [`${head}${log.others > 0 ? `, and ${log.others} left out` : ''}${lines.length > 0 ? ':' : '.'}`, ...lines]
}
