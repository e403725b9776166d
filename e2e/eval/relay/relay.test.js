import { expect, onTestFinished, test } from 'vitest'
import { noAbort, prompt, serverModel } from '../../../src/main/models/test-support.ts'
import { startRelay } from './server.js'

const tool = (name) => ({ type: 'function', function: { name, parameters: {} } })
const opening = (task) => [
  { role: 'system', content: 'Be careful.' },
  { role: 'user', content: task },
]

async function start() {
  const relay = await startRelay(0)
  onTestFinished(() => relay.close())
  const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify(body) })
  return {
    relay,
    ask: async (messages, tools = [tool('click')]) =>
      (await post(`${relay.url}/chat/completions`, { messages, tools })).json(),
    exchange: async (replies, take = 1, name = 'one') =>
      (await post(new URL('/exchange', relay.url), { name, take, replies })).text(),
  }
}

test('a reader sees each thing once, and the shared start of a prompt counts as cached', async () => {
  const { ask, exchange, relay } = await start()
  const first = ask(opening('Buy socks'))
  expect(await exchange('')).toMatch(/Be careful.*"click".*=== 1 \(new\).*Buy socks/s)
  const next = exchange('1 click {"target":"@1"}\n1 click {"target":"@2"}', 2)
  const { choices, usage } = await first
  const [{ message }] = choices
  expect(message.tool_calls.map((call) => call.function.arguments)).toEqual(['{"target":"@1"}', '{"target":"@2"}'])
  expect(usage.prompt_tokens_details.cached_tokens).toBe(0)

  const results = message.tool_calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: 'Clicked.' }))
  const later = [ask([...opening('Buy socks'), message, ...results]), ask(opening('Buy hats'))]
  const shown = await next
  expect(shown).toContain('=== 1\n[tool] Clicked.\n[tool] Clicked.')
  expect(shown).toContain('Buy hats')
  expect(shown).not.toMatch(/Be careful|Buy socks|parameters/)

  const last = exchange('1 say "Done"\n2 say "Done"')
  const [again, other] = (await Promise.all(later)).map((reply) => reply.usage.prompt_tokens_details.cached_tokens)
  expect(again).toBe(usage.prompt_tokens)
  expect(other).toBeGreaterThan(0)
  expect(other).toBeLessThan(again)
  relay.close()
  expect(await last).toBe('ALL DONE')
})

test("Errand's own client reads the relay's stream", async () => {
  const { relay, exchange } = await start()
  const reply = serverModel({ kind: 'server', url: relay.url, name: '' }).reply(prompt, noAbort)
  await exchange('')
  const last = exchange('1 click {"target":"@1"}\n1 click {"target":"@2"}')
  const { calls, inputTokens } = await reply
  expect(calls.map(({ args }) => args.target)).toEqual(['@1', '@2'])
  expect(inputTokens).toBeGreaterThan(0)
  relay.close()
  await last
})

test("one bad line sends nothing, and a reader cannot answer another's conversation", async () => {
  const { ask, exchange } = await start()
  ask(opening('Buy socks')).catch(() => {})
  await exchange('')
  expect(await exchange('1 click {}\n1 click {target}')).toMatch(/^Nothing was sent.*1 click \{target\}/)
  ask(opening('Buy hats')).catch(() => {})
  expect(await exchange('1 click {}', 1, 'two')).toMatch(/1 was not waiting for you.*Be careful.*Reply to: 2$/s)
  expect(await exchange('')).toMatch(/Reply to: 1$/)
})

test('a tool that this prompt did not offer is refused, and the whole command can be sent again', async () => {
  const { ask, exchange, relay } = await start()
  const offers = [[tool('click'), tool('drag')], [tool('click')], []]
  const asked = []
  for (const [index, tools] of offers.entries()) {
    asked.push(ask(opening(`Task ${index}`), tools))
    await exchange('', index + 1)
  }
  expect(await exchange('1 drag {}\n2 click {}\n2 drag {}')).toBe(
    'Nothing was sent. Conversation 2 does not offer drag. Its tools are: click',
  )
  expect(await exchange('3 click {}')).toMatch(/^Nothing was sent.*no tools, so use say/)
  const last = exchange('1 click {}\n2 click {}\n3 say {}')
  const calls = (await Promise.all(asked)).map(({ choices }) => choices[0].message.tool_calls)
  expect(calls).toMatchObject([[{ function: { name: 'click' } }], [{ function: { name: 'click' } }], undefined])
  relay.close()
  await last
})
