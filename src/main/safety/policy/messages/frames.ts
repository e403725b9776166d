// Reads a frame by its protocol. Counters, refs and session ids are left out, so that a repeat is known as one.
import { fieldsOf, fieldsOfValue, objectsIn, parsed, type Field } from './fields.ts'
import type { Message } from './message.ts'

export interface Frame {
  fields: Field[]
  /** The names that the protocol gives for what it does. The fields may hold more. */
  operations: string[]
  /**
   * What the protocol itself states. `changes_nothing` is a keep-alive, a subscription or a question. For
   * `maybe_upkeep`, such as a key in a terminal before its line is entered, the gesture decides.
   */
  meaning?: 'changes_nothing' | 'maybe_upkeep' | 'runs'
  /** It only keeps the connection open, so its place among the other frames does not matter. */
  isKeepAlive?: boolean
}

type Json = Record<string, unknown>
type Reader = (body: string, json: unknown, url: URL) => Frame | undefined

const RECORD_SEPARATOR = '\u001E'
const NO_CHANGE: Frame = { fields: [], operations: [], meaning: 'changes_nothing' }
const STILL_THERE: Frame = { ...NO_CHANGE, isKeepAlive: true }
const SOCKET_IO_EVENT = /^4[25](?:\d+-)?(?:\/[^,]*,)?\d*(\[[^]*)$/
const ENGINE_IO_UPKEEP = /^([1-356]|2probe|4[01](\/[^,]*,?)?(\{.*\})?)$/
const PHOENIX_UPKEEP = /^(phx_join|phx_leave|live_patch|cids_will_destroy|cids_destroyed)$/
const SIGNALR_CALLS = new Set<unknown>([1, 2, 4])
const SIGNALR_PING = 6
const BLAZOR_UPKEEP =
  /^[^]{0,16}(OnRenderCompleted|EndInvokeJSFromDotNet|OnLocationChanged|StartCircuit|ConnectCircuit|UpdateRootComponents)/
// MessagePack's ping for SignalR, and MQTT's.
const BINARY_PINGS = ['\u0002\uFFFD\u0006', '\uFFFD\u0000']
const JUPYTER_QUESTION =
  /^((complete|inspect|is_complete|history|kernel_info|comm_info|usage|\w+_subshell)_request|comm_(open|close))$/
// A terminal answers by itself when asked for its cursor, its kind, its colours or its focus.
// oxlint-disable-next-line no-control-regex
const TERMINAL_REPORT = /^(\u001B(\[[?>]?[\d;]*(\$y|[RcnIO])|\]\d+;[\w;:/]*(\u0007|\u001B\\)))+$/
const KEEP_ALIVE = /^(\w+[:.])?(ping|pong|heart_?beat|hb|keep[_-]?alive|ka)$/i
const GREETING = /^(\w+[:.])?connection_(init|terminate)$/i
const SUBSCRIPTION = /^(\w+[:.])?(un)?sub(scribe)?(_\w+)?$/i
const NAMING_FIELD = /^(type|event|op|action|method|msg|cmd|command)$/i
const FEED_FIELD = /(^|\.)(channels?|topics?|rooms?|streams?|feeds?|event_type)(\.|$)/i
const STOMP_UPKEEP = /^(\[")?(CONNECT|STOMP|DISCONNECT|(UN)?SUBSCRIBE)(\r?\n|\\n)/

const objectOf = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {})
const call = (name: unknown, values: unknown, meaning?: Frame['meaning']): Frame => ({
  operations: typeof name === 'string' ? [name] : [],
  fields: fieldsOfValue(values ?? null),
  meaning,
})

/** Several packets may share a message, and it changes nothing only if none of them does. */
function together(frames: Frame[]): Frame {
  if (frames.length === 1) return frames[0]!
  const telling = frames.filter(({ meaning }) => meaning !== 'changes_nothing')
  if (telling.length <= 1) return telling[0] ?? NO_CHANGE
  return {
    fields: telling.flatMap(({ fields }) => fields),
    operations: telling.flatMap(({ operations }) => operations),
  }
}

/** An app's own protocol. To subscribe may also mean to buy, so only one that names a feed is proof. */
function unlessUpkeep(frame: Frame): Frame {
  const { fields, operations } = frame
  const names = [...operations, ...fields.flatMap(([name, value]) => (NAMING_FIELD.test(name) ? value : []))]
  if (names.length === 0) return frame
  if (names.every((name) => KEEP_ALIVE.test(name))) return STILL_THERE
  if (names.every((name) => GREETING.test(name))) return NO_CHANGE
  if (!names.every((name) => SUBSCRIPTION.test(name))) return frame
  return fields.some(([name]) => FEED_FIELD.test(name)) ? NO_CHANGE : { ...frame, meaning: 'maybe_upkeep' }
}

function socketIoPacket(packet: string): Frame {
  if (packet === '2' || packet === '3') return STILL_THERE
  if (ENGINE_IO_UPKEEP.test(packet)) return NO_CHANGE
  const event = parsed(SOCKET_IO_EVENT.exec(packet)?.[1] ?? '')
  if (Array.isArray(event)) return unlessUpkeep(call(event[0], event.slice(1)))
  // It needs a name, or a read in the same message would speak for it.
  return { operations: ['packet'], fields: fieldsOf(packet.replace(/^43\d*/, '')) }
}

const phoenix: Reader = (_, json) => {
  const { topic: named, event: called, payload: given, ref } = objectOf(json)
  const [topic, event, payload] = Array.isArray(json) && json.length === 5 ? json.slice(2) : [named, called, given]
  const hasRef = Array.isArray(json) ? /^(\d+|null)$/.test(String(json[1])) : ref !== undefined
  if (!hasRef || typeof topic !== 'string' || typeof event !== 'string') return undefined
  if (event === 'heartbeat') return STILL_THERE
  if (PHOENIX_UPKEEP.test(event)) return NO_CHANGE
  if (event !== 'event') return call(event, { topic, payload })
  // LiveView names the app's own event inside, and sends a form as a query.
  const { event: name, value } = objectOf(payload)
  return typeof value === 'string' ? { ...call(name, null), fields: fieldsOf(value) } : call(name, value)
}

function signalRRecord(text: string): Frame {
  const { type, target, arguments: values, item, protocol } = objectOf(parsed(text))
  if (SIGNALR_CALLS.has(type)) return unlessUpkeep(call(target ?? 'item', values ?? item))
  if (type === SIGNALR_PING) return STILL_THERE
  return typeof type === 'number' || protocol ? NO_CHANGE : call('record', text)
}

const signalR: Reader = (body, _, { pathname }) => {
  if (body.endsWith(RECORD_SEPARATOR) && body.startsWith('{'))
    return together(body.slice(0, -1).split(RECORD_SEPARATOR).map(signalRRecord))
  const isBlazorUpkeep = pathname.endsWith('/_blazor') && BLAZOR_UPKEEP.test(body) && !body.includes('BeginInvoke')
  return isBlazorUpkeep ? NO_CHANGE : undefined
}

/** A mutation is sent as `subscribe` too, so only the document tells. */
const graphqlWs: Reader = (_, json) => {
  const { id, type, payload, ...others } = objectOf(json)
  if (typeof id !== 'string' || Object.keys(others).length > 0) return undefined
  if (type === 'complete' && payload === undefined) return NO_CHANGE
  const { query, extensions } = objectOf(payload)
  return (type === 'subscribe' || type === 'start') && (query || extensions) ? call(undefined, payload) : undefined
}

const actionCable: Reader = (_, json) => {
  const { command, identifier, data } = objectOf(json)
  if (typeof identifier !== 'string') return undefined
  if (command === 'subscribe' || command === 'unsubscribe') return NO_CHANGE
  return command === 'message' ? call(undefined, [identifier, data]) : undefined
}

/** The binary form has a table of offsets, the channel, and then header, parent, metadata and content. */
const jupyter: Reader = (body, json) => {
  const start = json === undefined ? body.slice(0, 400).search(/(?<=shell|control|stdin)\{/) : -1
  const parts = start < 0 ? [] : objectsIn(body.slice(start))
  const { header = parts[0], content = parts[3] } = objectOf(json)
  const { msg_type: type } = objectOf(header)
  if (typeof type !== 'string') return undefined
  const { code, value, command, user_expressions: expressions } = objectOf(content)
  const isEmpty = code === '' && Object.keys(objectOf(expressions)).length === 0
  if (JUPYTER_QUESTION.test(type) || command === 'debugInfo' || isEmpty) return NO_CHANGE
  if (type === 'execute_request' || type === 'input_reply') return call(type, { code: code ?? value ?? null }, 'runs')
  return call(type, content, command === 'evaluate' ? 'runs' : undefined)
}

/** Enter runs a line, and a control key may stop a program. */
function keys(text: string): Frame {
  if (TERMINAL_REPORT.test(text)) return NO_CHANGE
  return /\p{Cc}/u.test(text.replace(/[\t\b\u007F]/g, ''))
    ? call('stdin', text, 'runs')
    : call('keys', text, 'maybe_upkeep')
}

const terminal: Reader = (body, json, { pathname }) => {
  if (Array.isArray(json) && json[0] === 'set_size') return NO_CHANGE
  if (Array.isArray(json) && json[0] === 'stdin') return keys(String(json[1]))
  const isRaw = json === undefined && (body.endsWith('\r') || /\b(terminals?|tty|pty)\b/.test(pathname))
  return isRaw ? keys(body) : undefined
}

const anyOther: Reader = (body, json) => {
  const isKeepAlive = /^\s*(\{\}|\["\\n"\])?\s*$/.test(body) || KEEP_ALIVE.test(body.replaceAll('"', '').trim())
  if (isKeepAlive || BINARY_PINGS.includes(body)) return STILL_THERE
  if (STOMP_UPKEEP.test(body)) return NO_CHANGE
  const [first, ...rest] = Array.isArray(json) ? json : []
  const isNamed = typeof first === 'string' && /^[a-z][\w:. -]{0,60}$/i.test(first)
  return unlessUpkeep(isNamed ? call(first, rest) : { operations: [], fields: fieldsOf(body) })
}

const READERS = [signalR, phoenix, graphqlWs, actionCable, jupyter, terminal, anyOther]

/** Gives nothing for an ordinary request. Socket.IO sends its frames as requests until it has a WebSocket. */
export function frameOf({ channel, method, body }: Message, url: URL): Frame | undefined {
  if (url.searchParams.has('EIO') && (channel === 'socket' || method === 'POST'))
    return together(body.replace(/^\d+:/, '').split(RECORD_SEPARATOR).map(socketIoPacket))
  if (channel !== 'socket') return undefined
  const json = parsed(body)
  return READERS.reduce((frame: Frame | undefined, read) => frame ?? read(body, json, url), undefined)
}
