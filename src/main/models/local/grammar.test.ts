import { getLlama, type GbnfJsonSchema } from 'node-llama-cpp'
import { expect, test } from 'vitest'
import type { Tool } from '../model.ts'
import { tools } from '../test-support.ts'
import { replyGrammar } from './grammar.ts'

const many = Object.fromEntries(['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((name) => [name, { type: 'integer' }]))
const either = { anyOf: [{ type: 'boolean' }, { type: 'array', items: { type: 'string', maxLength: 100_000 } }] }
const unusual: Tool[] = [
  { name: 'many', description: '', parameters: { type: 'object', properties: many } },
  { name: 'either', description: '', parameters: { type: 'object', properties: { value: either } } },
]

// Creating the grammar also has llama.cpp parse it.
const llama = await getLlama({ build: 'never', gpu: false })
const grammar = await llama.createGrammarForJsonSchema<GbnfJsonSchema>(replyGrammar([...tools, ...unusual]))

function parse(name: string, args: object): unknown {
  return grammar.parse(JSON.stringify({ thought: '', calls: [{ name, arguments: args }] }))
}

test.each([
  ['click', { target: '@8' }],
  ['snapshot', {}],
  ['snapshot', { cursor: '2' }],
  ['snapshot', { mode: 'form', cursor: '2' }],
  ['many', { b: 1, g: null }],
  ['either', { value: ['a'] }],
])('allows %s %j', (name, args) => expect(() => parse(name, args)).not.toThrow())

test.each([
  ['click', {}],
  ['click', { target: '@8', force: true }],
  ['snapshot', { mode: 'other' }],
  ['pay', {}],
])('forbids %s %j', (name, args) => expect(() => parse(name, args)).toThrow())
