// Each protocol's stream, on loopback: whole, cut at every event, with an error in it, and silent.
import { afterEach, expect, test, vi } from 'vitest'
import { type Service, SERVICES } from '../../../shared/model.ts'
import type { ModelWait } from '../../../shared/tasks/model-wait.ts'
import { ContextOverflow, type Reply } from '../model.ts'
import { noAbort, prompt, type Seen, serveAnswers, type ServedReply, serverModel } from '../test-support.ts'
import type { Patience } from './silence.ts'
import { events, responseEvents } from './test-events.ts'

// The waits between tries are of no interest here.
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }))
afterEach(() => vi.unstubAllEnvs())

type Kind = Service | 'server' | 'ollama'

const click = { name: 'click', args: { target: 'Größe' } }
const [head, tail] = ['{"target":', '"Größe"}']
const delta = (part: object, finish_reason?: string): object => ({ choices: [{ delta: part, finish_reason }] })
const callDelta = (call: object): object => delta({ tool_calls: [{ index: 0, ...call }] })
const block = (index: number, content_block: object, ...deltas: object[]): object[] => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((each) => ({ type: 'content_block_delta', index, delta: each })),
  { type: 'content_block_stop', index },
]

const STREAMS: Record<Kind, object[]> = {
  server: [
    delta({ role: 'assistant', reasoning_content: 'signed' }),
    delta({ content: 'Go' }),
    delta({ content: '.' }),
    callDelta({ id: 'c0', function: { name: 'click', arguments: '' } }),
    callDelta({ function: { arguments: head } }),
    callDelta({ function: { arguments: tail } }),
    { ...delta({}, 'tool_calls'), usage: { prompt_tokens: 90, completion_tokens: 9 } },
  ],
  ollama: [
    { message: { content: 'Go', thinking: 'signed' }, done: false },
    { message: { content: '.', tool_calls: [{ function: { name: 'click', arguments: click.args } }] }, done: false },
    { message: { content: '' }, done: true, prompt_eval_count: 90, eval_count: 9 },
  ],
  anthropic: [
    { type: 'message_start', message: { id: 'msg_1', usage: { input_tokens: 90 } } },
    ...block(
      0,
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: 'Hm.' },
      { type: 'signature_delta', signature: 'signed' },
    ),
    ...block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Go.' }),
    ...block(
      2,
      { type: 'tool_use', id: 'toolu_1', name: 'click', input: {} },
      ...[head, tail].map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    ),
    { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 9 } },
    { type: 'message_stop' },
  ],
  openai: responseEvents(click),
  google: [
    { candidates: [{ content: { parts: [{ text: 'Go.' }] } }] },
    { candidates: [{ content: { parts: [{ functionCall: click, thoughtSignature: 'signed' }] } }] },
    {
      candidates: [{ content: { parts: [{ text: '' }] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 90, candidatesTokenCount: 9 },
    },
  ],
}
const KINDS = Object.keys(STREAMS) as Kind[]

function streamOf(kind: Kind, sent: object[] = STREAMS[kind]): string {
  return kind === 'ollama' ? sent.map((each) => `${JSON.stringify(each)}\n`).join('') : events(sent)
}

interface Harness {
  ask: (asked?: typeof prompt) => Promise<Reply>
  chats: Seen[]
  waits: ModelWait[]
}

async function setUp(kind: Kind, answers: ServedReply[], patience?: Partial<Patience>): Promise<Harness> {
  const chats: Seen[] = []
  const waits: ModelWait[] = []
  const { origin } = await serveAnswers((request) =>
    request.path === '/api/show' ? {} : (answers[chats.push(request) - 1] ?? answers.at(-1)!),
  )
  for (const { urlVariable } of Object.values(SERVICES)) vi.stubEnv(urlVariable, origin)
  const choice = kind === 'server' || kind === 'ollama' ? { kind, url: origin } : { kind }
  const model = serverModel({ ...choice, name: 'gpt-5' }, 'secret', patience)
  return { chats, waits, ask: (asked = prompt) => model.reply(asked, noAbort, (wait) => waits.push(wait)) }
}

test.each(KINDS)('reads a stream of %s that comes in crumbs, and sends its reasoning back', async (kind) => {
  const { ask, chats } = await setUp(kind, [{ body: streamOf(kind).replaceAll('\n', '\r\n'), crumbBytes: 7 }])
  const reply = await ask()
  expect(reply).toMatchObject({ text: 'Go.', calls: [click], inputTokens: 90, outputTokens: 9 })
  expect(chats[0]!.body.stream ?? chats[0]!.path.endsWith('alt=sse')).toBe(true)
  const result = { role: 'tool', call: reply.calls[0]!, text: 'Clicked.' } as const
  await ask({ ...prompt, messages: [...prompt.messages, { role: 'assistant', ...reply }, result] })
  expect(JSON.stringify(chats[1]!.body)).toContain('"signed"')
})

test.each(KINDS)('gives no call from a stream of %s that ends early, wherever that is', async (kind) => {
  const cuts = STREAMS[kind].map((_, length) => streamOf(kind, STREAMS[kind].slice(0, length)))
  for (const body of [...cuts, streamOf(kind).slice(0, -9)]) {
    const { ask } = await setUp(kind, [{ body }])
    await expect(ask(), body).rejects.toThrow('broke off its answer')
  }
})

test.each(KINDS)('tells of each further try, after a rate limit and a broken stream of %s', async (kind) => {
  const body = streamOf(kind)
  const limited = { status: 429, headers: { 'retry-after': '20' } }
  const { ask, waits } = await setUp(kind, [limited, { body, fault: 'breaks' }, { body }])
  expect(await ask()).toMatchObject({ text: 'Go.', calls: [click] })
  expect(waits).toMatchObject([
    { kind: 'retrying', cause: 'rate_limit', waitMs: 20_000, attempt: 2, attempts: 6 },
    { kind: 'retrying', cause: 'broken', attempt: 2, attempts: 3 },
  ])
})

test.each<[Kind, object, RegExp | typeof ContextOverflow, number]>([
  ['anthropic', { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }, /middle.*Overloaded/, 5],
  ['openai', { type: 'error', code: 'rate_limit_exceeded', message: 'Slow, secret.' }, /rate limit.*Slow, …/, 6],
  ['openai', { type: 'response.failed', response: { error: { code: 'insufficient_quota' } } }, /out of credit/, 1],
  ['google', { error: { code: 503, message: 'Busy' } }, /HTTP 503.*Busy/, 5],
  ['server', { error: { message: 'The request exceeds the available context size' } }, ContextOverflow, 1],
  ['ollama', { error: 'The runner stopped' }, /middle.*The runner stopped/, 5],
])('reads an error within a stream of %s: %j', async (kind, error, expected, tries) => {
  const { ask, chats } = await setUp(kind, [{ body: streamOf(kind, [STREAMS[kind][0]!, error]) }])
  await expect(ask()).rejects.toThrow(expected)
  expect(chats).toHaveLength(tries)
})

test('takes [DONE] for the end, with no reason given and the connection left open', async () => {
  const upTo = (length: number): ServedReply => ({
    body: `${events(STREAMS.server.slice(0, length))}data: [DONE]\n\n`,
    fault: 'pings',
  })
  expect(await (await setUp('server', [upTo(6)])).ask()).toMatchObject({ calls: [click] })
  expect(await (await setUp('server', [upTo(5)])).ask()).toMatchObject({ calls: [], problem: expect.any(String) })
  await expect((await setUp('server', [upTo(4)])).ask()).rejects.toThrow('broke off')
})

test('gives no call when an event in the middle cannot be read', async () => {
  const { ask } = await setUp('server', [{ body: streamOf('server').replace('"content":"."', '"content"') }])
  await expect(ask()).rejects.toThrow('broke off')
})

test('tells of a silence and gives up, though the server pings', async () => {
  const opening = { body: events([delta({ role: 'assistant', content: '' })]), fault: 'pings' } as const
  const { ask, waits } = await setUp('server', [opening], { unremarkedMs: 20, beforeReplyMs: 300 })
  await expect(ask()).rejects.toThrow('did not answer in time')
  expect(waits).toEqual([{ kind: 'silent', hasBegun: false, silentMs: 20, patienceMs: 300 }])
})

test.each(KINDS)('has less patience once a reply of %s has begun, and tries once more', async (kind) => {
  const stalled = { body: streamOf(kind, STREAMS[kind].slice(0, -1)), fault: 'pings' } as const
  const { ask, waits, chats } = await setUp(kind, [stalled], { unremarkedMs: 20, withinReplyMs: 200 })
  await expect(ask()).rejects.toThrow('fell silent in the middle')
  expect(waits).toContainEqual({ kind: 'silent', hasBegun: true, silentMs: 20, patienceMs: 200 })
  expect(chats).toHaveLength(2)
})

test.each<[object, object]>([
  [{ error: { message: 'Cannot use tools with stream' } }, {}],
  [{ error: { message: 'Your organization must be verified to stream this model.' } }, {}],
  [{ detail: [{ type: 'extra_forbidden', loc: ['body', 'stream_options'] }] }, { stream: true }],
])('does without what %j refuses, from then on', async (refusal, kept) => {
  const whole = { body: { choices: [{ message: { content: 'Hi' } }] } }
  const { ask, chats } = await setUp('server', [{ status: 400, body: refusal }, whole])
  expect([await ask(), await ask()]).toMatchObject([{ text: 'Hi' }, { text: 'Hi' }])
  const asked = chats.map(({ body: { stream, stream_options } }) => ({ stream, stream_options }))
  expect(asked).toEqual([{ stream: true, stream_options: { include_usage: true } }, kept, kept])
})
