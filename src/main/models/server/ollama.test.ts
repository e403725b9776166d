import { expect, test } from 'vitest'
import type { ServedModel } from '../../../shared/model.ts'
import { type ServedReply, noAbort, prompt, type Seen, serveAnswers, serverModel } from '../test-support.ts'
import type { ServerModel } from './server-model.ts'

const click = { name: 'click', args: { target: '@8' } }
const tool_calls = [{ id: 'call_1', function: { name: 'click', arguments: click.args } }]

function answerAs(shown: object, message: object = { content: '', tool_calls }): (request: Seen) => ServedReply {
  return ({ path }) => {
    if (path === '/api/show') return { body: { model_info: { 'qwen3.context_length': 40_960 }, ...shown } }
    if (path === '/api/chat')
      return { body: { message, done: true, prompt_eval_count: 90, prompt_eval_cached_count: 80, eval_count: 9 } }
    return { body: { system_fingerprint: 'fp_ollama', choices: [{ message: { content: 'Hi' } }] } }
  }
}

async function ollama(
  answer: (request: Seen) => ServedReply,
  model?: Partial<ServedModel>,
): Promise<{ model: ServerModel; seen: Seen[] }> {
  const { origin, seen } = await serveAnswers(answer)
  return { model: serverModel({ kind: 'ollama', url: origin, name: 'small', ...model }), seen }
}

test('sets the context, and forbids dropping any of the prompt', async () => {
  const { model, seen } = await ollama(answerAs({ capabilities: ['tools', 'vision'] }))
  expect(await model.reply(prompt, noAbort)).toMatchObject({
    calls: [click],
    inputTokens: 90,
    cachedTokens: 80,
    cost: 0,
  })
  expect(seen[1]?.body).toMatchObject({ truncate: false, shift: false, think: false, options: { num_ctx: 8192 } })
  expect([model.sees, model.promptTokens]).toEqual([true, 6144])
})

test.each([
  [{ parameters: 'top_k 20\nnum_ctx     16384' }, {}, 16_384],
  [{ parameters: 'num_ctx 2048' }, {}, 8192],
  [{}, { contextTokens: 100_000 }, 40_960],
])('with %j and %j asks for a context of %i', async (shown, chosen, num_ctx) => {
  const { model, seen } = await ollama(answerAs(shown), chosen)
  await model.reply(prompt, noAbort)
  expect(seen[1]?.body).toMatchObject({ options: { num_ctx } })
})

test('holds a model with no tool support to JSON from the start', async () => {
  const content = '{"thought":"Go.","calls":[{"name":"click","arguments":{"target":"@8"}}]}'
  const { model, seen } = await ollama(answerAs({ capabilities: ['completion'] }, { content }))
  expect(await model.reply(prompt, noAbort)).toMatchObject({ calls: [click] })
  expect(seen[1]?.body).toMatchObject({ tools: [], format: { type: 'object' } })
})

test('sends nothing to a cloud model that was taken for a local one', async () => {
  const inCloud = answerAs({ remote_host: 'https://ollama.com:443' })
  const { model, seen } = await ollama(inCloud)
  await expect(model.reply(prompt, noAbort)).rejects.toThrow('pages would leave this computer')
  expect(seen.map(({ path }) => path)).toEqual(['/api/show'])
  const known = await ollama(inCloud, { cloud: true })
  expect(await known.model.reply(prompt, noAbort)).toMatchObject({ calls: [click], cost: undefined })
})

test("changes to Ollama's own API once its /v1 has answered", async () => {
  const { origin, seen } = await serveAnswers(answerAs({}))
  const model = serverModel({ kind: 'server', url: `${origin}/v1`, name: 'small' })
  await model.reply(prompt, noAbort)
  await model.reply(prompt, noAbort)
  expect(seen.map(({ path }) => path)).toEqual(['/v1/chat/completions', '/api/show', '/api/chat'])
})

test('names a model that it does not have', async () => {
  const { model } = await ollama(() => ({ status: 404, body: { error: "model 'small' not found" } }))
  await expect(model.reply(prompt, noAbort)).rejects.toThrow('has no model called "small". Download it in Ollama')
})
