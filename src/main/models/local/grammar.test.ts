import fc from 'fast-check'
import { getLlama } from 'node-llama-cpp'
import { expect, test } from 'vitest'
import { writeJsonReply } from '../replies/json-reply.ts'
import type { Tool, ToolCall } from '../model.ts'
import { tools } from '../test-support.ts'
import { replyGrammar } from './grammar.ts'

const properties = {
  value: { type: 'array', items: { type: 'string' } },
  more: { type: 'number' },
  whole: { type: 'integer' },
  flag: { type: 'boolean' },
  fields: { type: 'array', items: { type: 'object' } },
}
const others: Tool[] = [
  { name: 'typed', description: '', parameters: { type: 'object', properties, required: ['value'] } },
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
  [['typed', { value: ['a', 'b'], more: -1.5 }]],
  [['typed', { value: [], whole: 2, flag: true, fields: [{ target: '@8', value: null }] }]],
  [click, click, ['look']],
  [['finish']],
])('allows %j %j', (...calls) => expect(allows(calls)).toBe(true))

test.each<Call[]>([
  [['click']],
  [['click', { target: '@8', force: true }]],
  [['snapshot', { mode: 'other' }]],
  [['typed', { value: 'a' }]],
  [['typed', { value: [], whole: 1.5 }]],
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
