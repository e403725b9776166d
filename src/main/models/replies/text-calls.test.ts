import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { tools } from '../test-support.ts'
import { readTextCalls } from './text-calls.ts'

const click = '{"name": "click", "arguments": {"target": "@8"}}'
const seeded = { seed: 2, numRuns: 500 }

test.each([
  `<tool_call>\n${click}\n</tool_call>`,
  `<tool_call>[${click}]</tool_call>`,
  `<tool_call>${click}`,
  `\`\`\`json\n${click}\n\`\`\``,
  `[TOOL_CALLS][${click}]`,
  `<think>Not {"name": "snapshot"} yet.</think>${click}`,
  '{"name": "click", "parameters": {"target": "@8", "button": null}}',
  '{"type": "function", "function": {"name": "click", "arguments": "{\\"target\\": \\"@8\\"}"}}',
])('reads the call in %j', (text) => {
  expect(readTextCalls(text, tools)).toEqual({
    text: '',
    calls: [{ id: expect.any(String), name: 'click', args: { target: '@8' } }],
  })
})

test.each(['All done.', '{"name": "Ada", "total": 84}', '{"name": "pay", "arguments": {}}', 'Use {"curly} [brackets'])(
  'leaves %j as text',
  (text) => expect(readTextCalls(text, tools)).toEqual({ text, calls: [] }),
)

test.each([
  `[${click}, {"na`,
  `${click} {"name": "sna`,
  `<tool_call>{'name': 'click'}</tool_call> ${click}`,
  '{"name": "click", "arguments": {"target": @8}}',
  '{"name": "click", "arguments": "@8"}',
])('runs nothing from %j', (text) => {
  expect(readTextCalls(text, tools)).toMatchObject({ calls: [], problem: expect.any(String) })
})

test('keeps an unknown call in its place among offered ones', () => {
  const { calls } = readTextCalls(`[{"name": "hover", "arguments": {}}, ${click}]`, tools)
  expect(calls.map((call) => call.name)).toEqual(['hover', 'click'])
})

const fragments = fc.constantFrom('{', '}', '[', ']', '"', '\\', '```', '<tool_call>', '</think>', '\n', 'é', click)
const awkwardText = fc.array(fc.oneof(fragments, fc.string())).map((parts) => parts.join(''))
const anyCall = fc.record({
  name: fc.constantFrom('click', 'snapshot'),
  arguments: fc.dictionary(fc.stringMatching(/^[a-z]{1,8}$/), fc.oneof(awkwardText, fc.integer(), fc.boolean())),
})
const anyCalls = fc.array(anyCall, { minLength: 1, maxLength: 3 })
const anyWriting = fc.constantFrom<(calls: object[]) => string>(
  (calls) => JSON.stringify(calls),
  (calls) => calls.map((call) => JSON.stringify(call)).join('\n'),
  (calls) => calls.map((call) => `<tool_call>\n${JSON.stringify(call)}\n</tool_call>`).join('\n'),
  (calls) => `\`\`\`json\n${JSON.stringify(calls, null, 2)}\n\`\`\``,
)

test('reads back any calls, however they are written', () => {
  const property = fc.property(fc.lorem(), anyCalls, anyWriting, (prose, calls, write) => {
    const content = readTextCalls(`${prose}\n${write(calls)}`, tools)
    expect(content.text).toBe(prose)
    expect(content.calls.map(({ name, args }) => ({ name, arguments: args }))).toEqual(calls)
  })
  fc.assert(property, seeded)
})

test('reads no call from a list that is cut off anywhere', () => {
  const property = fc.property(anyCalls, fc.nat(), (calls, cut) => {
    const text = JSON.stringify(calls)
    expect(readTextCalls(text.slice(0, cut % text.length), tools).calls).toEqual([])
  })
  fc.assert(property, seeded)
})

test('never gives both calls and a problem, whatever the text', () => {
  const property = fc.property(awkwardText, (text) => {
    const { calls, problem } = readTextCalls(text, tools)
    return problem === undefined || calls.length === 0
  })
  fc.assert(property, seeded)
})
