// Each service's own protocol, on loopback: a reply with signed reasoning, and the prompt that carries it back.
import { afterEach, expect, test, vi } from 'vitest'
import { type Service, SERVICES } from '../../../shared/model.ts'
import { ContextOverflow, type Message, type Prompt, type Reply } from '../model.ts'
import { type ServedReply, noAbort, prompt, type Seen, serveAnswers, serverModel } from '../test-support.ts'
import type { ServerModel } from './server-model.ts'

afterEach(() => vi.unstubAllEnvs())

const image = { base64: 'AAAA', mimeType: 'image/png' } as const
const click = { name: 'click', args: { target: '@8' } }

async function service(
  kind: Service,
  name: string,
  answers: ServedReply[],
): Promise<{ model: ServerModel; seen: Seen[] }> {
  const { origin, seen } = await serveAnswers(answers)
  vi.stubEnv(SERVICES[kind].urlVariable, origin)
  return { model: serverModel({ kind, name }, 'secret'), seen }
}

/** Through JSON, as a stored task's would be. */
function nextPrompt({ text, calls, native }: Reply): Prompt {
  const results = calls.map((call): Message => ({ role: 'tool', call, text: 'Clicked.', image }))
  return JSON.parse(
    JSON.stringify({
      ...prompt,
      messages: [...prompt.messages, { role: 'assistant', text, calls, native }, ...results],
    }),
  )
}

const thinking = { type: 'thinking', thinking: 'Hm.', signature: 'signed' }
const toolUse = { type: 'tool_use', id: 'toolu_1', name: 'click', input: click.args }
const claudeSays: ServedReply = {
  body: {
    type: 'message',
    id: 'msg_1',
    role: 'assistant',
    content: [thinking, { type: 'text', text: 'Go.' }, toolUse],
    stop_reason: 'tool_use',
    usage: { input_tokens: 100, cache_read_input_tokens: 2000, cache_creation_input_tokens: 400, output_tokens: 50 },
  },
}

test('Anthropic', async () => {
  const { model, seen } = await service('anthropic', 'claude-sonnet-4-5', [claudeSays])
  const reply = await model.reply(prompt, noAbort)
  expect(reply).toMatchObject({ text: 'Go.', calls: [click], inputTokens: 2500, cachedTokens: 2000, outputTokens: 50 })
  expect(reply.cost).toBeCloseTo((100 * 3 + 2000 * 0.3 + 400 * 3.75 + 50 * 15) / 1e6, 9)
  expect([model.sees, model.promptTokens]).toEqual([true, 64_000])

  await model.reply(nextPrompt(reply), noAbort)
  const cache_control = { type: 'ephemeral' }
  expect(seen[1]).toMatchObject({ path: '/v1/messages', headers: { 'x-api-key': 'secret' } })
  expect(seen[1]?.body).toMatchObject({
    max_tokens: 8192,
    tools: [{ name: 'click', input_schema: { required: ['target'] } }, { name: 'snapshot' }],
    system: [{ text: prompt.system, cache_control }],
    messages: [
      { role: 'user', content: [{ cache_control }] },
      { role: 'assistant', content: [thinking, { text: 'Go.' }, toolUse] },
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: 'toolu_1' },
          { type: 'text' },
          { source: { data: 'AAAA' }, cache_control },
        ],
      },
    ],
  })
})

test("Anthropic's prompt only grows, apart from its three marks", async () => {
  const { model, seen } = await service('anthropic', 'claude-sonnet-4-5', [claudeSays])
  const second = nextPrompt(await model.reply(prompt, noAbort))
  await model.reply(second, noAbort)
  await model.reply({ ...second, messages: [...second.messages, ...second.messages.slice(1)] }, noAbort)
  const [before = '', after = ''] = seen
    .slice(1)
    .map(({ body }) => JSON.stringify([body.tools, body.system, body.messages]))
  const mark = ',"cache_control":{"type":"ephemeral"}'
  expect(after.split(mark)).toHaveLength(4)
  expect(after.replaceAll(mark, '').startsWith(before.replaceAll(mark, '').slice(0, -2))).toBe(true)
})

test('reasoning is left out once it is refused, and never goes to another model', async () => {
  const refusal = {
    status: 400,
    body: { error: { message: 'messages.1.content.0: Invalid `signature` in `thinking` block' } },
  }
  const { model, seen } = await service('anthropic', 'claude-sonnet-4-5', [claudeSays, refusal, claudeSays])
  const next = nextPrompt(await model.reply(prompt, noAbort))
  await model.reply(next, noAbort)
  await serverModel({ kind: 'anthropic', name: 'claude-unheard-of' }, 'secret')
    .reply(next, noAbort)
    .then(({ cost }) => expect(cost).toBeUndefined())
  expect(seen.map(({ body }) => JSON.stringify(body).includes('signed'))).toEqual([false, true, false, false])
})

test('reasoning that a changed prompt has made invalid is refused once, and later reasoning is kept', async () => {
  const message = 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.'
  const afresh = JSON.parse(JSON.stringify(claudeSays).replace('signed', 'afresh')) as ServedReply
  const refusal = { status: 400, body: { error: { message } } }
  const { model, seen } = await service('anthropic', 'claude-opus-5-5', [claudeSays, refusal, afresh])
  const second = nextPrompt(await model.reply(prompt, noAbort))
  const added = nextPrompt(await model.reply(second, noAbort)).messages.slice(1)
  await model.reply({ ...second, messages: [...second.messages, ...added] }, noAbort)
  const signatures = seen.map(({ body }) => JSON.stringify(body).match(/signed|afresh/g))
  expect(signatures).toEqual([null, ['signed'], null, ['afresh']])
})

test.each<[Service, RegExp, object]>([
  [
    'anthropic',
    /spending limit/,
    { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } },
  ],
  ['openai', /spending limit/, { type: 'insufficient_quota', code: 'project_spend_limit_exceeded' }],
  ['openai', /out of credit/, { code: 'credit_balance_exhausted' }],
  [
    'google',
    /today's quota/,
    { details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }] }] },
  ],
])('%s is not asked again after %s', async (kind, advice, error) => {
  const { model, seen } = await service(kind, 'any', [{ status: 429, body: { error: { message: 'No.', ...error } } }])
  await expect(model.reply(prompt, noAbort)).rejects.toThrow(advice)
  expect(seen).toHaveLength(1)
})

test("a prompt larger than OpenAI's allowance for a minute is an overflow, which no wait would end", async () => {
  const message =
    'Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 45000. The input or output tokens must be reduced in order to run successfully.'
  const { model, seen } = await service('openai', 'gpt-4o', [{ status: 429, body: { error: { message } } }])
  await expect(model.reply(prompt, noAbort)).rejects.toBeInstanceOf(ContextOverflow)
  expect([seen.length, model.promptTokens]).toEqual([1, 22_500])
})

test('OpenAI', async () => {
  const reasoning = { type: 'reasoning', encrypted_content: 'sealed', summary: [] }
  const call = { type: 'function_call', call_id: 'call_1', name: 'click', arguments: '{"target":"@8"}' }
  const usage = { input_tokens: 2000, input_tokens_details: { cached_tokens: 1024 }, output_tokens: 50 }
  const output = [
    { ...reasoning, id: 'rs_1' },
    { ...call, id: 'fc_1', status: 'completed' },
  ]
  const { model, seen } = await service('openai', 'gpt-5', [
    { body: { id: 'resp_1', created_at: 1, model: 'gpt-5', output, usage } },
  ])
  const reply = await model.reply(prompt, noAbort)
  expect(reply).toMatchObject({ calls: [click], inputTokens: 2000, cachedTokens: 1024, cost: expect.any(Number) })

  await model.reply(nextPrompt(reply), noAbort)
  expect(seen[1]).toMatchObject({ path: '/v1/responses', headers: { authorization: 'Bearer secret' } })
  expect(seen[1]?.body).toMatchObject({
    store: false,
    include: ['reasoning.encrypted_content'],
    prompt_cache_key: seen[0]?.body.prompt_cache_key,
    tools: [{ name: 'click', strict: false }, {}],
    input: [
      {},
      { role: 'user' },
      reasoning,
      call,
      { type: 'function_call_output', call_id: 'call_1' },
      { content: [{}, { type: 'input_image' }] },
    ],
  })
})

test('Google', async () => {
  const parts = [{ functionCall: click, thoughtSignature: 'signed' }, { functionCall: click }]
  const usageMetadata = {
    promptTokenCount: 2000,
    cachedContentTokenCount: 1500,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 30,
  }
  const body = { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }
  const { model, seen } = await service('google', 'gemini-3-flash-preview', [{ body }])
  const reply = await model.reply(prompt, noAbort)
  expect(reply).toMatchObject({ calls: [click, click], cachedTokens: 1500, outputTokens: 50, cost: expect.any(Number) })

  await model.reply(nextPrompt(reply), noAbort)
  const path = '/v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse'
  const [result, picture] = [{ functionResponse: { name: 'click' } }, { inlineData: { data: 'AAAA' } }]
  expect(seen[1]).toMatchObject({ path, headers: { 'x-goog-api-key': 'secret' } })
  expect(seen[1]?.body.contents).toMatchObject([
    {},
    { role: 'model', parts },
    { parts: [result, result] },
    { parts: [{}, picture, picture] },
  ])
})

test.each<[Service, ServedReply]>([
  [
    'anthropic',
    { status: 401, body: { type: 'error', error: { type: 'authentication_error', message: 'invalid x-api-key' } } },
  ],
  [
    'openai',
    { status: 401, body: { error: { message: 'Incorrect API key provided: secret', code: 'invalid_api_key' } } },
  ],
  [
    'google',
    {
      status: 400,
      body: { error: { code: 400, message: 'API key not valid.', details: [{ reason: 'API_KEY_INVALID' }] } },
    },
  ],
])('%s refuses a key', async (kind, answer) => {
  const { model } = await service(kind, 'any', [answer])
  const reply = model.reply(prompt, noAbort)
  await expect(reply).rejects.toThrow(new RegExp(`refused the API key.*${SERVICES[kind].keyVariable}`))
  await expect(reply).rejects.not.toThrow('secret')
})
