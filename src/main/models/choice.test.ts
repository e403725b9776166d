import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { choiceFromFlags, leavesComputer } from './choice.ts'
import { temporaryFolder } from './test-support.ts'

const url = 'http://localhost:8080/v1'

test('turns flags into a choice', () => {
  expect(choiceFromFlags(undefined, undefined)).toBeUndefined()
  expect(choiceFromFlags(undefined, url)).toEqual({ kind: 'server', url, name: '' })
  expect(choiceFromFlags('a.gguf', url)).toEqual({ kind: 'server', url, name: 'a.gguf' })
  expect(choiceFromFlags('qwen3.5-4b', undefined)).toEqual({ kind: 'download', id: 'qwen3.5-4b' })
})

afterEach(() => vi.unstubAllEnvs())

test('reads a provider from the name, unless there is an address', () => {
  expect(choiceFromFlags('anthropic/claude', undefined)).toEqual({ kind: 'anthropic', name: 'claude' })
  expect(choiceFromFlags('anthropic/claude', url)).toEqual({ kind: 'server', url, name: 'anthropic/claude' })
})

test.each([
  ['', 'http://127.0.0.1:11434'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  [':9', 'http://127.0.0.1:9'],
  ['box', 'http://box:11434'],
  ['https://box.test', 'https://box.test'],
])('with OLLAMA_HOST=%s, Ollama is at %s', (host, address) => {
  vi.stubEnv('OLLAMA_HOST', host)
  expect(choiceFromFlags('ollama/hf.co/a/b.gguf', undefined)).toEqual({
    kind: 'ollama',
    url: address,
    name: 'hf.co/a/b.gguf',
  })
})

test('takes a file only if it is a GGUF', () => {
  const path = join(temporaryFolder(), 'a.gguf')
  expect(() => choiceFromFlags(path, undefined)).toThrow('no model file')
  writeFileSync(path, 'text')
  expect(() => choiceFromFlags(path, undefined)).toThrow('not a GGUF')
  writeFileSync(path, 'GGUF')
  expect(choiceFromFlags(path, undefined)).toEqual({ kind: 'file', path })
})

test.each([
  ['big', undefined, 'no model called "big". Choose qwen3.5-4b'],
  ['google/', undefined, 'as in google/NAME'],
  ['a.gguf', undefined, 'full path'],
  [undefined, 'localhost:8080', 'must start with http'],
  [undefined, 'http://ada:secret@localhost/v1', 'ERRAND_API_KEY'],
])('refuses --model %s --model-url %s', (name, address, message) => {
  expect(() => choiceFromFlags(name, address)).toThrow(message)
})

test.each([
  [url, 'small', false],
  ['http://127.0.0.1/v1', '', false],
  ['http://[::1]/v1', '', false],
  [url, 'big:120b-cloud', true],
  ['http://127.0.0.1.example.test/v1', '', true],
])('%s with %j leaves the computer: %s', (address, name, leaves) => {
  expect(leavesComputer({ kind: 'server', url: address, name })).toBe(leaves)
})
