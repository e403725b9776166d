import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { noAbort, prompt, serve, stoppedServer } from '../test-support.ts'
import type { ServerOptions } from './options.ts'
import { ServerModel } from './server-model.ts'

interface Answer {
  status?: number
  headers?: Record<string, string>
  body: unknown
}

interface Seen {
  path?: string
  authorization?: string
  body: unknown
}

/** Gives the answers in order, and then the last one again. */
async function scripted(
  answers: Answer[],
  options?: Partial<ServerOptions>,
): Promise<{ model: ServerModel; seen: Seen[] }> {
  const seen: Seen[] = []
  const origin = await serve(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined
    const answer = answers[seen.length] ?? answers.at(-1)
    seen.push({ path: request.url, authorization: request.headers.authorization, body })
    response.writeHead(answer?.status ?? 200, { 'retry-after-ms': '1', ...answer?.headers })
    response.end(typeof answer?.body === 'string' ? answer.body : JSON.stringify(answer?.body))
  })
  return { model: modelAt(origin, options), seen }
}

function modelAt(origin: string, options?: Partial<ServerOptions>): ServerModel {
  return new ServerModel({ url: `${origin}/v1`, name: '', apiKey: undefined, fetch, ...options })
}

function says(content: string, usage?: object): Answer {
  return { body: { choices: [{ message: { content }, finish_reason: 'stop' }], usage } }
}

function calls(written: [name: string, args: string][], finish_reason: string = 'tool_calls'): Answer {
  const tool_calls = written.map(([name, args], index) => ({ id: `c${index}`, function: { name, arguments: args } }))
  return { body: { choices: [{ message: { content: null, tool_calls }, finish_reason }] } }
}

function fails(status: number, message: string): Answer {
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
  expect(reply).toEqual({ text: 'Hi', calls: [], inputTokens: 7, outputTokens: 2 })
  expect(seen).toMatchObject([{ path: '/v1/chat/completions', authorization: 'Bearer k' }])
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

test('tries again after a passing failure', async () => {
  const { model } = await scripted([fails(503, 'Loading'), says('Hi')])
  expect(await model.reply(prompt, noAbort)).toMatchObject({ text: 'Hi' })
})

test.each<[RegExp, Answer]>([
  [/refused the API key.*ERRAND_API_KEY.*Bad key …$/, fails(401, 'Bad key secret')],
  [/no model called "big".*\/v1/, { status: 404, body: '<h1>Not found</h1>' }],
  [/rate limit/, fails(429, 'Slow down')],
  [/HTTP 400.*Too long/, fails(400, 'Too long')],
  [/HTTP 500.*Out of memory/, { status: 500, body: { error: 'Out of memory' } }],
  [/other than a chat completion/, { body: '<html></html>' }],
  [/other than a chat completion/, { body: { choices: [] } }],
  [/other than a chat completion.*No such route/, { body: { error: 'No such route' } }],
])('explains a failure as %s', async (message, answer) => {
  const { model } = await scripted([answer], { name: 'big', apiKey: 'secret' })
  await expect(model.reply(prompt, noAbort)).rejects.toThrow(message)
})

test('says when the server cannot be reached', async () => {
  await expect(modelAt(await stoppedServer()).reply(prompt, noAbort)).rejects.toThrow(/cannot be reached.*ECONNREFUSED/)
})

test('gives up on a silent server at the deadline, or on an abort', async () => {
  const origin = await serve(() => undefined)
  await expect(modelAt(origin, { deadlineMs: 50 }).reply(prompt, noAbort)).rejects.toThrow('did not answer in time')
  await expect(modelAt(origin).reply(prompt, AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' })
})
