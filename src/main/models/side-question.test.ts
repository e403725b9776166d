import { expect, test } from 'vitest'
import { z } from 'zod'
import type { Model, Reply } from './model.ts'
import { askSideQuestion } from './side-question.ts'
import { noAbort, serveAnswers, serverModel, type ServedReply } from './test-support.ts'

const QUESTION = {
  instructions: 'Reply with {"kind":string}.',
  text: 'Click "Prescribe"',
  answer: z.object({ kind: z.enum(['pay', 'send']) }),
  deadlineMs: 5000,
}

const says = (content: string, finish_reason = 'stop'): ServedReply => ({
  body: {
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason }],
    usage: { prompt_tokens: 30, completion_tokens: 5 },
  },
})

async function modelThat(...answers: ServedReply[]) {
  const { origin, seen } = await serveAnswers(answers)
  const server = serverModel({ kind: 'server', url: `${origin}/v1`, name: 'small' })
  const model: Model = { name: 'small', promptTokens: 1000, reply: (...args) => server.reply(...args) }
  return { model, seen }
}

test.each(['{"kind":"pay"}', 'It is:\n```json\n{"kind": "pay"}\n```', '<think>{"kind":"send"}</think>{"kind":"pay"}'])(
  'reads the answer in %j, and offers no tools',
  async (content) => {
    const { model, seen } = await modelThat(says(content))
    expect(await askSideQuestion(model, QUESTION, noAbort)).toEqual({ kind: 'pay' })
    expect(seen[0]!.body).not.toHaveProperty('tools')
    expect(seen[0]!.body.messages).toEqual([
      { role: 'system', content: QUESTION.instructions },
      { role: 'user', content: QUESTION.text },
    ])
  },
)

test.each([says('{}'), says('No.'), says('{"kind":"dance"}'), says('{"kind":'), says('{"kind":"pay"}', 'length')])(
  'an unusable reply gives nothing, and is still counted: %#',
  async (served) => {
    const replies: Reply[] = []
    const { model } = await modelThat(served)
    expect(await askSideQuestion(model, QUESTION, noAbort, (reply) => replies.push(reply))).toBeUndefined()
    expect(replies).toMatchObject([{ inputTokens: 30, outputTokens: 5 }])
  },
)

test.each<ServedReply>([{ status: 401 }, { fault: 'stalls' }])('a failure gives nothing: %o', async (served) => {
  const { model } = await modelThat(served)
  expect(await askSideQuestion(model, { ...QUESTION, deadlineMs: 300 }, noAbort)).toBeUndefined()
})

test('a stop is no mere failure', async () => {
  const { model } = await modelThat({ fault: 'stalls' })
  await expect(askSideQuestion(model, QUESTION, AbortSignal.timeout(50))).rejects.toThrow('timeout')
})

test('a model that would have to be downloaded is not asked', async () => {
  const { model, seen } = await modelThat(says('{"kind":"pay"}'))
  expect(await askSideQuestion({ ...model, needsDownload: true }, QUESTION, noAbort)).toBeUndefined()
  expect(seen).toEqual([])
})

test('a server that takes no tools is not held to the format of a turn', async () => {
  const refusal = { status: 400, body: { error: { message: 'small does not support tools' } } }
  const { model, seen } = await modelThat(refusal, says('{"thought":"Hm","calls":[]}'), says('{"kind":"send"}'))
  const tool = { name: 'look', description: '', parameters: { type: 'object', properties: {} } } as const
  await model.reply({ system: '', tools: [tool], messages: [{ role: 'user', text: 'Go' }] }, noAbort)
  expect(await askSideQuestion(model, QUESTION, noAbort)).toEqual({ kind: 'send' })
  expect(JSON.stringify(seen[2]!.body)).not.toContain('calls')
})
