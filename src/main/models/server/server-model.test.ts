import { expect, test } from 'vitest'
import type { ServedModel } from '../../../shared/model.ts'
import { ContextOverflow, type Message } from '../model.ts'
import {
  type ServedReply,
  noAbort,
  prompt,
  type Seen,
  serveAnswers,
  serverModel,
  stoppedServer,
} from '../test-support.ts'
import type { ServerModel } from './server-model.ts'

interface Options extends Partial<ServedModel> {
  apiKey?: string
  patienceMs?: number
}

async function scripted(answers: ServedReply[], options: Options = {}): Promise<{ model: ServerModel; seen: Seen[] }> {
  const { origin, seen } = await serveAnswers(answers)
  return { model: modelAt(origin, options), seen }
}

function modelAt(origin: string, { apiKey, patienceMs, ...model }: Options = {}): ServerModel {
  return serverModel(
    { kind: 'server', url: `${origin}/v1`, name: '', ...model },
    apiKey,
    patienceMs ? { beforeReplyMs: patienceMs } : {},
  )
}

function says(content: string, usage?: object): ServedReply {
  return { body: { choices: [{ message: { content }, finish_reason: 'stop' }], usage } }
}

function calls(written: [name: string, args: string][], finish_reason: string = 'tool_calls'): ServedReply {
  const tool_calls = written.map(([name, args], index) => ({ id: `c${index}`, function: { name, arguments: args } }))
  return { body: { choices: [{ message: { content: null, tool_calls }, finish_reason }] } }
}

function fails(status: number, message: string): ServedReply {
  return { status, body: { error: { message } } }
}

const click = { name: 'click', args: { target: '@8' } }
const clickInJson = says('{"thought":"Go.","calls":[{"name":"click","arguments":{"target":"@8"}}]}')
const llamaServer = { server: 'llama.cpp' }

test('sends one request, with the key, the tools and the history', async () => {
  const { model, seen } = await scripted([says('Hi', { prompt_tokens: 7, completion_tokens: 2 })], { apiKey: 'k' })
  const call = { id: 'c0', name: 'never_offered', args: { a: 1 } }
  const messages = prompt.messages.concat(
    { role: 'assistant', text: '', calls: [call] },
    { role: 'tool', call, text: 'No.' },
  )
  const reply = await model.reply({ ...prompt, messages }, noAbort)
  expect(reply).toEqual({ text: 'Hi', calls: [], inputTokens: 7, outputTokens: 2, cachedTokens: 0, cost: 0 })
  expect(seen).toMatchObject([{ path: '/v1/chat/completions', headers: { authorization: 'Bearer k' } }])
  expect(seen[0]?.body).toMatchObject({
    tool_choice: 'auto',
    tools: prompt.tools.map((tool) => ({ function: tool })),
    messages: [
      { role: 'system', content: prompt.system },
      { role: 'user' },
      { role: 'assistant', tool_calls: [{ id: 'c0', function: { arguments: '{"a":1}' } }] },
      { role: 'tool', tool_call_id: 'c0', content: 'No.' },
    ],
  })
})

test('passes on unknown tools and wrong arguments, and needs no usage', async () => {
  const { model } = await scripted([
    calls([
      ['click', '{"target":8}'],
      ['pay', '{"sum":1}'],
      ['hover', ''],
    ]),
  ])
  expect(await model.reply(prompt, noAbort)).toEqual({
    text: '',
    calls: [
      { id: 'c0', name: 'click', args: { target: 8 } },
      { id: 'c1', name: 'pay', args: { sum: 1 } },
      { id: 'c2', name: 'hover', args: {} },
    ],
    inputTokens: 0,
    outputTokens: 0,
    cost: 0,
  })
})

test.each([
  ['cut off', calls([['snapshot', '{}']], 'length')],
  [
    'not a JSON object',
    calls([
      ['snapshot', '{}'],
      ['click', '{"target":'],
    ]),
  ],
  ['not a JSON object', calls([['click', '["@8"]']])],
])('gives no calls when a reply is %s', async (problem, answer) => {
  const { model } = await scripted([answer])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ calls: [], problem: expect.stringContaining(problem) })
})

test('reads a call that was written as text', async () => {
  const { model } = await scripted([says('Go. <tool_call>{"name":"click","arguments":{"target":"@8"}}</tool_call>')])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ text: 'Go.', calls: [click] })
})

test('changes to constrained JSON for good when the server has no tool support', async () => {
  const { model, seen } = await scripted([fails(400, 'gemma does not support tools'), clickInJson])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ text: 'Go.', calls: [click] })
  await model.reply(prompt, noAbort)
  expect(seen).toHaveLength(3)
  expect(seen[2]?.body).toMatchObject({ response_format: { type: 'json_schema' } })
  expect(seen[2]?.body).not.toHaveProperty('tools')
})

test('changes to constrained JSON when llama-server has dropped the tools', async () => {
  const props = { body: { chat_template_caps: { supports_tools: false } } }
  const { model, seen } = await scripted([{ ...says('I cannot browse.'), headers: llamaServer }, props, clickInJson])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ calls: [click] })
  expect(seen.map(({ path }) => path)).toEqual(['/v1/chat/completions', '/props', '/v1/chat/completions'])
})

test('asks llama-server about its template only once', async () => {
  const text = { ...says('Hi'), headers: llamaServer }
  const { model, seen } = await scripted([text, { body: { chat_template_caps: { supports_tools: true } } }, text])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ text: 'Hi' })
  await model.reply(prompt, noAbort)
  expect(seen).toHaveLength(3)
})

test.each<ServedReply>([fails(503, 'Loading'), { ...says('No'), fault: 'breaks' }, { body: '{"choices":[' }])(
  'tries again after %j',
  async (failure) => {
    const { model } = await scripted([failure, says('Hi')])
    expect(await model.reply(prompt, noAbort)).toMatchObject({ text: 'Hi' })
  },
)

test.each<[RegExp, ServedReply]>([
  [/refused the API key.*ERRAND_API_KEY.*Bad key …$/, fails(401, 'Bad key secret')],
  [/no model called "big".*\/v1/, { status: 404, body: '<h1>Not found</h1>' }],
  [/rate limit/, fails(429, 'Slow down')],
  [/HTTP 400.*Too long/, fails(400, 'Too long')],
  [/HTTP 500.*Out of memory/, { status: 500, body: { error: 'Out of memory' } }],
  [/other than a model’s reply/, { body: '<html></html>' }],
  [/other than a model’s reply/, { body: { choices: [] } }],
  [/other than a model’s reply.*No such route/, { body: { error: 'No such route' } }],
])('explains a failure as %s', async (message, answer) => {
  const { model } = await scripted([answer], { name: 'big', apiKey: 'secret' })
  await expect(model.reply(prompt, noAbort)).rejects.toThrow(message)
})

test('says when the server cannot be reached', async () => {
  await expect(modelAt(await stoppedServer()).reply(prompt, noAbort)).rejects.toThrow(/cannot be reached.*ECONNREFUSED/)
})

test('gives up on a silent server, or on an abort', async () => {
  const { model } = await scripted([{ fault: 'stalls' }], { patienceMs: 50 })
  await expect(model.reply(prompt, noAbort)).rejects.toThrow('did not answer in time')
  const patient = await scripted([{ fault: 'stalls' }])
  await expect(patient.model.reply(prompt, AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' })
})

test('waits as long as a rate limit asks', async () => {
  const { model } = await scripted([{ ...fails(429, ''), headers: { 'retry-after': '1' } }, says('Hi')])
  const started = performance.now()
  expect(await model.reply(prompt, noAbort)).toMatchObject({ text: 'Hi' })
  expect(performance.now() - started).toBeGreaterThan(950)
})

test('an abort ends the wait', async () => {
  const { model } = await scripted([{ ...fails(429, ''), headers: { 'retry-after': '80' } }])
  await expect(model.reply(prompt, AbortSignal.timeout(500))).rejects.toMatchObject({ name: 'TimeoutError' })
})

test.each<[RegExp, ServedReply]>([
  [/Wait 10 minutes/, { status: 429, headers: { 'retry-after': '600' } }],
  [/Wait 60 minutes/, { status: 429, headers: { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() } }],
  [/Wait 5 minutes/, { status: 429, headers: {}, body: { error: { details: [{ retryDelay: '300s' }] } } }],
  [/out of credit/, { status: 429, body: { error: { message: 'No quota.', code: 'insufficient_quota' } } }],
  [/refused the API key/, { body: { error: { message: 'No.', code: 401 } } }],
])('does not try again after %s', async (message, answer) => {
  const { model, seen } = await scripted([answer], { apiKey: 'secret' })
  await expect(model.reply(prompt, noAbort)).rejects.toThrow(message)
  expect(seen).toHaveLength(1)
})

test('does not follow a redirect, which would take the key along', async () => {
  const other = await serveAnswers([says('Hi')])
  const { model } = await scripted([{ status: 307, headers: { location: other.origin } }], { apiKey: 'secret' })
  await expect(model.reply(prompt, noAbort)).rejects.toThrow('another address')
  expect(other.seen).toEqual([])
})

test.each<[ServedReply, number]>([
  [fails(400, "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens."), 3072],
  [fails(400, 'prompt is too long: 21000 tokens > 20000 maximum'), 15_000],
  [fails(400, 'The input token count (9000) exceeds the maximum number of tokens allowed (4000).'), 3000],
  [{ status: 400, body: { error: { message: 'request exceeds the available context size', n_ctx: 2048 } } }, 1536],
  [fails(500, 'the input length exceeds the context length'), 6144],
  [{ status: 413, body: '' }, 6144],
])('knows %j for an overflow, and learns the limit', async (answer, promptTokens) => {
  const { model, seen } = await scripted([answer])
  await expect(model.reply(prompt, noAbort)).rejects.toBeInstanceOf(ContextOverflow)
  expect([model.promptTokens, seen.length]).toEqual([promptTokens, 1])
})

test('sends a picture after the results, and does without once it is refused', async () => {
  const { model, seen } = await scripted([fails(500, 'image input is not supported'), says('Hi')], { sees: true })
  const call = { id: 'c0', ...click }
  const messages: Message[] = [
    ...prompt.messages,
    { role: 'assistant', text: '', calls: [call, call] },
    { role: 'tool', call, text: 'Taken.', image: { base64: 'AAAA', mimeType: 'image/png' } },
    { role: 'tool', call, text: 'Done.' },
  ]
  await model.reply({ ...prompt, messages }, noAbort)
  const picture = { role: 'user', content: [{}, { image_url: { url: 'data:image/png;base64,AAAA' } }] }
  expect(seen[0]?.body.messages).toMatchObject([{}, {}, {}, { role: 'tool' }, { role: 'tool' }, picture])
  expect(JSON.stringify(seen[1]?.body)).not.toContain('AAAA')
  expect(model.sees).toBe(false)
})

test('asks for JSON in words alone when a schema is refused too', async () => {
  const refusals = [fails(400, 'tools are not supported'), fails(400, 'response_format is unavailable')]
  const { model, seen } = await scripted([...refusals, clickInJson])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ calls: [click] })
  expect(seen[2]?.body).not.toHaveProperty('response_format')
})

test("takes the user's price, and invents none for a server that it does not know", async () => {
  const answer = says('Hi', {
    prompt_tokens: 1000,
    completion_tokens: 100,
    prompt_tokens_details: { cached_tokens: 900 },
  })
  const priced = await scripted([answer], { price: { input: 2, output: 10 } })
  expect(await priced.model.reply(prompt, noAbort)).toMatchObject({ cost: 0.003, cachedTokens: 900 })
  const unknown = await scripted([answer], { name: 'gpt-5', cloud: true })
  expect((await unknown.model.reply(prompt, noAbort)).cost).toBeUndefined()
})

const look = { id: 'firstlook', name: 'snapshot', args: {} }
const afterLook = prompt.messages.concat(
  { role: 'user', text: 'Your steps so far.' },
  { role: 'assistant', text: '', calls: [look] },
  { role: 'tool', call: look, text: 'The page.' },
  { role: 'user', text: 'As PDF.' },
)

function rolesIn({ body }: Seen): string {
  return (body.messages as Message[]).map(({ role }) => role).join(' ')
}

test.each<ServedReply>([
  { status: 400, body: { object: 'error', message: "Unexpected role 'user' after role 'tool'" } },
  fails(500, 'After the optional system message, conversation roles must alternate user and assistant roles'),
  {
    status: 400,
    body: { error: { message: 'Failed', metadata: { raw: "Unexpected role 'user' after role 'tool'" } } },
  },
])('a server that wants turns to alternate gets them so from then on: %#', async (refusal) => {
  const { model, seen } = await scripted([refusal, says('Hi')])
  await model.reply({ ...prompt, messages: afterLook }, noAbort)
  await model.reply({ ...prompt, messages: afterLook }, noAbort)
  const alternating = 'system user assistant user assistant tool assistant user'
  expect(seen.map(rolesIn)).toEqual(['system user user assistant tool user', alternating, alternating])
})

test.each<ServedReply>([
  {
    status: 400,
    body: [{ error: { message: 'Function call is missing a thought_signature in functionCall parts.' } }],
  },
  fails(400, 'thinking is enabled but reasoning_content is missing in assistant tool call message at index 3'),
  fails(400, 'The `reasoning_content` in the thinking mode must be passed back to the API.'),
])('a call with no reasoning is retold as text once it is refused: %#', async (refusal) => {
  const tool_calls = [{ id: 'c0', function: { name: 'click', arguments: '{}' } }]
  const reasoned = { body: { choices: [{ message: { reasoning_content: 'Hm.', tool_calls } }] } }
  const { model, seen } = await scripted([refusal, reasoned])
  const reply = await model.reply({ ...prompt, messages: afterLook }, noAbort)
  const messages = afterLook.concat(
    { role: 'assistant', ...reply },
    { role: 'tool', call: reply.calls[0]!, text: 'Ok.' },
  )
  await model.reply({ ...prompt, messages }, noAbort)
  expect(rolesIn(seen[2]!)).toBe('system user user user user assistant tool')
  expect(JSON.stringify(seen[2]!.body)).toMatch(/The page\..*"reasoning_content":"Hm\."/)
})
