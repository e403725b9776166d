import fc from 'fast-check'
import { expect, test } from 'vitest'
import { carries, contentOf } from './content.ts'
import { fingerprintOf } from './identity.ts'
import { signOf } from './signs/of-message.ts'

const LIVE = 'wss://app.test/live'
const IO = 'wss://app.test/socket.io/?EIO=4&transport=websocket'
const POLLING = 'https://app.test/socket.io/?EIO=4&transport=polling&sid=a1&t=b2'
const BLAZOR = 'wss://app.test/_blazor?id=1'

function read(frame, url = LIVE) {
  const body = typeof frame === 'string' ? frame : JSON.stringify(frame)
  const way = url.startsWith('ws') ? { channel: 'socket', method: 'SEND' } : { channel: 'fetch', method: 'POST' }
  return contentOf({ ...way, url, body })
}
function says(frame, url?) {
  const sign = signOf(read(frame, url), { passwords: [], texts: [] })
  return sign.says === 'change' ? sign.risk : sign.says
}
const kernel = (type, content, id = 'a') => ({ header: { msg_id: id, msg_type: type }, content, channel: 'shell' })
const binaryKernel = (type, content) =>
  `\u0006\0\0\0{\0\0\0\uFFFD\0shell${[{ msg_type: type }, {}, { cellId: 'c' }, content].map((part) => JSON.stringify(part)).join('')}`
const liveEvent = (ref, event, value) => ['4', ref, 'lv:phx-F1', 'event', { type: 'click', event, value }]
const cable = (command, data?) => ({ command, identifier: '{"channel":"RoomChannel"}', data: JSON.stringify(data) })

test.each([
  ['3', IO],
  ['40/admin,{"token":"t"}', IO],
  ['3\u001E40', POLLING],
  ['42["subscribe",{"room":"orders"}]', IO],
  [[null, '17', 'phoenix', 'heartbeat', {}]],
  [['4', '4', 'lv:phx-F1', 'phx_join', { params: { _csrf_token: 'x' } }]],
  [{ topic: 'phoenix', event: 'heartbeat', payload: {}, ref: '3' }],
  ['{"protocol":"json","version":1}\u001E'],
  ['{"type":6}\u001E'],
  ['\u0002\uFFFD\u0006', BLAZOR],
  ['\u0019\uFFFD\u0001\uFFFD\uFFFD\uFFFDOnRenderCompleted\uFFFD\u0003\uFFFD', BLAZOR],
  [{ type: 'connection_init', payload: { token: 't' } }],
  [{ id: '1', type: 'subscribe', payload: { query: 'subscription { orderDeleted { id } }' } }],
  [{ id: '1', type: 'complete' }],
  [cable('subscribe')],
  [cable('unsubscribe')],
  [kernel('complete_request', { code: 'os.remove', cursor_pos: 9 })],
  [binaryKernel('kernel_info_request', {})],
  [['set_size', 24, 80, 600, 800]],
  [['stdin', '\u001B[12;1R']],
  ['ping'],
  [{ type: 'ping', id: 31 }],
  [{ event: 'pusher:unsubscribe', data: { channel: 'orders' } }],
  ['SUBSCRIBE\nid:0\ndestination:/topic/a\n\n\0'],
])('%j changes nothing', (frame, url?) => expect(says(frame, url)).toBe('proven_read'))

test.each([
  ['delete', '4217["delete",7]', IO],
  ['delete', '3\u001E421["history",{}]\u001E42["delete",7]', POLLING],
  ['named_read', '4212["history",{"room":"general"}]', IO],
  ['maybe_upkeep', '42["subscribe",{"plan":"gold"}]', IO],
  ['delete', liveEvent('9', 'delete', { id: '7' })],
  ['named_view', liveEvent('9', 'validate', 'user%5Bname%5D=Ada')],
  ['send', '{"type":6}\u001E{"type":1,"target":"SendMessage","arguments":["Hi"]}\u001E'],
  ['nothing', '\uFFFDBeginInvokeDotNetFromJS\uFFFD[{"eventHandlerId":4,"eventName":"click"}]', BLAZOR],
  ['delete', { id: '2', type: 'subscribe', payload: { query: 'mutation { deleteOrder(id: 7) }' } }],
  ['delete', cable('message', { action: 'delete', id: 7 })],
  ['run', kernel('execute_request', { code: 'print(1)' })],
  ['run', binaryKernel('execute_request', { code: 'print(1)' })],
  ['run', ['stdin', '\r']],
  ['run', '0ls\r'],
  ['maybe_upkeep', ['stdin', 'l']],
])('%s: %j', (expected, frame, url?) => expect(says(frame, url)).toBe(expected))

test('a repeat is known whatever its counter, and another record is not one', () => {
  const pairs = [
    [(n, id) => `42${n}["drop",${id}]`, IO],
    [(n, id) => liveEvent(`${n}`, 'drop', { id })],
    [(n, id) => `{"type":1,"invocationId":"${n}","target":"Drop","arguments":[${id}]}\u001E`],
    [(n, id) => ({ id: `${n}`, type: 'subscribe', payload: { query: `mutation { drop(id: ${id}) }` } })],
    [(n, id) => kernel('execute_request', { code: `drop(${id})` }, `${n}`)],
  ]
  for (const [frame, url] of pairs) {
    const [first, again, other] = [frame(1, 7), frame(2, 7), frame(1, 8)].map((each) => fingerprintOf(read(each, url)))
    expect([again === first, other === first]).toEqual([true, false])
  }
})

test('any code in a binary frame is read whole', () => {
  const isRead = (text) => {
    const code = `a = ${text}}{"`
    expect(read(binaryKernel('execute_request', { code })).fields).toEqual([['code', code]])
  }
  fc.assert(fc.property(fc.string({ unit: 'grapheme' }), isRead), { seed: 1 })
  isRead('x'.repeat(200_000))
  expect(carries(read(liveEvent('9', 'save', 'note=Hello+there')), 'Hello there')).toBe(true)
})

test('no frame makes the reader throw', () => {
  const frames = fc.oneof(fc.json(), fc.string({ unit: 'binary' }))
  const isRead = (body, url) => read(body, url).frame !== undefined
  fc.assert(fc.property(frames, fc.constantFrom(LIVE, IO, POLLING, BLAZOR), isRead), { seed: 1 })
})
