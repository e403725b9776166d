import type { Protocol } from 'devtools-protocol'
import type { ConsoleMessage } from '../../../shared/results/logs.ts'
import { isSecretField } from '../../../shared/secrets/names.ts'
import { withoutSecrets } from '../../../shared/secrets/stated.ts'
import type { Session } from '../../cdp/connection.ts'
import type { Page } from '../page.ts'

type Value = Protocol.Runtime.RemoteObject

interface Logged extends Omit<ConsoleMessage, 'text'> {
  session: Session
  values: Value[]
  at: number
}

const LEVELS: Record<string, ConsoleMessage['level']> = { error: 'error', assert: 'error', warning: 'warning' }
const MOST_PROPERTIES = 20
const LONGEST_MESSAGE = 2000
/** A name and its value in a logged text, as in JSON or a header. */
const NAMED_VALUE = /(?<![\w-])([\w-]{2,40})(\\?["']?\s?[:=]\s?\\?["']?(?:Bearer |Basic )?)([^\s"'\\,;&}]+)/g

function withNamedSecretsHidden(text: string): string {
  return text.replace(NAMED_VALUE, (whole, name: string, between: string, value: string) =>
    isSecretField(name, value) ? `${name}${between}••••` : whole,
  )
}

function plainly({ value, description, type, unserializableValue }: Value): string {
  return description ?? unserializableValue ?? (type === 'undefined' ? type : String(value))
}

/** An object is shown one level deep. Its getters are not called. */
async function shown(session: Session, logged: Value): Promise<string> {
  const { objectId, type, subtype } = logged
  if (!objectId || type !== 'object' || (subtype && subtype !== 'array')) return plainly(logged)
  const reply = await session.send('Runtime.getProperties', { objectId, ownProperties: true }).catch(() => undefined)
  if (!reply) return plainly(logged)
  const properties = reply.result.filter(({ enumerable, value }) => enumerable && value)
  const texts = properties.slice(0, MOST_PROPERTIES).map(({ name, value }) => {
    const text = isSecretField(name, plainly(value!)) ? '••••' : plainly(value!)
    return subtype ? text : `${name}: ${text}`
  })
  const list = [...texts, ...(properties.length > MOST_PROPERTIES ? ['…'] : [])].join(', ')
  return subtype ? `[${list}]` : `{${list}}`
}

async function textOf({ session, values }: Logged): Promise<string> {
  const [first = '', ...rest] = await Promise.all(values.map((value) => shown(session, value)))
  const filled = first.replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift()
    return value !== undefined && mark === '%c' ? '' : (value ?? mark)
  })
  return withoutSecrets(withNamedSecretsHidden([filled, ...rest].join(' ').slice(0, LONGEST_MESSAGE)))
}

function sourceOf(url: string | undefined, line: number | undefined): string | undefined {
  return url ? `${url}${line === undefined ? '' : `:${line + 1}`}` : undefined
}

/**
 * What the page and its frames have logged or thrown since it loaded. The browser stores these and repeats them to a new
 * listener, so nothing listens between two calls: that would slow a page that logs, and some sites take it for a robot.
 */
export async function readConsole(
  page: Page,
  pick: <Message extends Pick<Logged, 'level'>>(all: Message[]) => Message[],
): Promise<{ messages: ConsoleMessage[]; total: number }> {
  const { cdp, frames } = page
  const all: Logged[] = []
  const stops = [
    cdp.on('Runtime.consoleAPICalled', ({ type, args: values, timestamp: at, stackTrace }, session) => {
      const [top] = stackTrace?.callFrames ?? []
      if (values.length === 0 || type === 'endGroup' || type === 'clear') return
      all.push({ level: LEVELS[type] ?? 'log', values, at, session, source: sourceOf(top?.url, top?.lineNumber) })
    }),
    cdp.on('Runtime.exceptionThrown', ({ timestamp: at, exceptionDetails }, session) => {
      const { text, exception, url, lineNumber } = exceptionDetails
      const values: Value[] = [{ type: 'string', value: text }, ...(exception ? [exception] : [])]
      all.push({ level: 'error', values, at, session, source: sourceOf(url, lineNumber) })
    }),
    cdp.on('Log.entryAdded', ({ entry: { level, text, timestamp: at, url, lineNumber } }, session) => {
      const values: Value[] = [{ type: 'string', value: text }]
      all.push({ level: LEVELS[level] ?? 'log', values, at, session, source: sourceOf(url, lineNumber) })
    }),
  ]
  // A frame may be gone before it answers.
  const tellAll = (...commands: `${'Runtime' | 'Log'}.${'enable' | 'disable'}`[]): Promise<unknown> =>
    Promise.all(
      frames.sessions.flatMap((session) =>
        commands.map((command) =>
          session.send(command).catch((error) => session !== cdp.root || Promise.reject(error)),
        ),
      ),
    )
  try {
    await tellAll('Runtime.enable', 'Log.enable')
    const picked = pick(all.toSorted((a, b) => a.at - b.at))
    const messages = picked.map(async (each) => ({ level: each.level, text: await textOf(each), source: each.source }))
    return { total: all.length, messages: await Promise.all(messages) }
  } finally {
    for (const stop of stops) stop()
    await tellAll('Runtime.disable', 'Log.disable')
    frames.renewHandles()
  }
}
