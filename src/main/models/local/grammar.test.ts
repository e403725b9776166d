import fc from 'fast-check'
import { getLlama } from 'node-llama-cpp'
import { expect, test } from 'vitest'
import { writeJsonReply } from '../replies/json-reply.ts'
import type { Tool, ToolCall } from '../model.ts'
import { tools } from '../test-support.ts'
import { replyGrammar } from './grammar.ts'

const value = { anyOf: [{ type: 'boolean' }, { type: 'integer' }, { type: 'array', items: { type: 'string' } }] }
const others: Tool[] = [
  {
    name: 'either',
    description: '',
    parameters: { type: 'object', properties: { value, more: { type: 'number' } }, required: ['value'] },
  },
  { name: 'look', description: '', parameters: { type: 'object', properties: {} }, place: 'last' },
  { name: 'finish', description: '', parameters: { type: 'object', properties: {} }, place: 'alone' },
]

const llama = await getLlama({ build: 'never', gpu: false })
const grammar = await llama.createGrammar({ grammar: replyGrammar([...tools, ...others]) })

type Call = [name: string, args?: ToolCall['args']]

/** Asks llama.cpp itself, through a method that the library keeps for its own tests. */
function allows(calls: Call[], thought: string = ''): boolean {
  const text = writeJsonReply(
    thought,
    calls.map(([name, args = {}]) => ({ id: '', name, args })),
  )
  return (grammar as unknown as { _testText(text: string): boolean })._testText(text)
}

const click: Call = ['click', { target: '@8' }]

test.each<Call[]>([
  [click],
  [['snapshot']],
  [['snapshot', { cursor: '2' }]],
  [['snapshot', { mode: 'form', cursor: '2' }]],
  [['either', { value: ['a', 'b'], more: -1.5 }]],
  [click, click, ['look']],
  [['finish']],
])('allows %j %j', (...calls) => expect(allows(calls)).toBe(true))

test.each<Call[]>([
  [['click']],
  [['click', { target: '@8', force: true }]],
  [['snapshot', { mode: 'other' }]],
  [['either', { value: 'a' }]],
  [['pay']],
  [['look'], click],
  [click, ['finish']],
  Array.from({ length: 20 }, () => click),
])('forbids %j %j', (...calls) => expect(allows(calls)).toBe(false))

test('allows any text, written as JSON writes it', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 20 })
  fc.assert(
    fc.property(text, (typed) => allows([['click', { target: `${typed}\n"\\` }]], typed)),
    { seed: 7 },
  )
})
