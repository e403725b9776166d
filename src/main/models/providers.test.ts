import { afterEach, expect, test, vi } from 'vitest'
import { type Service, SERVICES } from '../../shared/model.ts'
import { openProviders, serveAnswers, stoppedServer } from './test-support.ts'

afterEach(() => vi.unstubAllEnvs())

const one = { kind: 'server', url: 'http://127.0.0.1:1/v1' } as const
const another = { kind: 'server', url: 'http://127.0.0.1:2/v1' } as const

test('a key is given out for its own origin only', () => {
  const { keys } = openProviders()
  vi.stubEnv('ERRAND_API_KEY', 'from-environment')
  vi.stubEnv('ERRAND_API_URL', '')
  keys.save(one, ' saved\n')
  expect([keys.keyFor(one), keys.keyFor(another)]).toEqual(['saved', undefined])
  vi.stubEnv('ERRAND_API_URL', another.url)
  keys.remove(one)
  expect([keys.keyFor(one), keys.keyFor(another)]).toEqual([undefined, 'from-environment'])
})

test("a service's saved key does not follow a change of its address", () => {
  const providers = openProviders()
  vi.stubEnv('OPENAI_API_KEY', '')
  vi.stubEnv('OPENAI_BASE_URL', one.url)
  providers.keys.save({ kind: 'openai' }, 'saved')
  vi.stubEnv('OPENAI_BASE_URL', another.url)
  expect(() => providers.endpoint({ kind: 'openai' })).toThrow('OpenAI needs an API key')
})

test('refuses to save without a keyring, or what cannot be a key', () => {
  const { keys } = openProviders({ isAvailable: false })
  expect(() => keys.save({ kind: 'google' }, 'key')).toThrow(/not saved.*GEMINI_API_KEY/)
  expect(() => keys.save(one, 'sk-…')).toThrow('not an API key')
  expect(keys.sourceFor(one)).toBe('none')
})

test('finds the servers that answer, and tells Ollama from the others', async () => {
  const models = [
    { name: 'mine', digest: 'a', remote_host: 'https://ollama.com:443' },
    { name: 'small', digest: 'b' },
  ]
  const ollama = await serveAnswers([{ body: { models } }])
  const llama = await serveAnswers([
    {
      body: {
        models: [{ name: 'a', digest: '' }],
        data: [{ id: 'a', owned_by: 'llamacpp' }, { id: 'text-embedding' }],
      },
    },
  ])
  const site = await serveAnswers([{ body: '<html>' }])
  vi.stubEnv('ERRAND_LOCAL_SERVERS', [ollama.origin, llama.origin, site.origin, await stoppedServer()].join())
  expect(await openProviders().findLocal()).toMatchObject([
    {
      provider: { kind: 'ollama', url: ollama.origin },
      models: [{ model: { name: 'small', cloud: false } }, { model: { name: 'mine', cloud: true } }],
    },
    { provider: { kind: 'server', url: `${llama.origin}/v1` }, title: 'llama.cpp', models: [{ label: 'a' }] },
  ])
})

const generates = { supportedGenerationMethods: ['generateContent'] }

test.each<[Service, string, object, object[]]>([
  [
    'anthropic',
    'x-api-key',
    { data: [{ id: 'claude-a', display_name: 'A', max_input_tokens: 200_000 }] },
    [{ name: 'claude-a', contextTokens: 200_000 }],
  ],
  [
    'openai',
    'authorization',
    { data: [{ id: 'gpt-a', created: 1 }, { id: 'gpt-realtime' }, { id: 'gpt-b', created: 2 }] },
    [{ name: 'gpt-b' }, { name: 'gpt-a' }],
  ],
  [
    'google',
    'x-goog-api-key',
    {
      models: [
        { name: 'models/gemini-a', ...generates },
        { name: 'models/gemini-2.5-flash', ...generates },
        { name: 'models/gemini-3.8-flash', ...generates },
        { name: 'models/gemini-a-tts', ...generates },
        { name: 'models/veo' },
      ],
    },
    [{ name: 'gemini-3.8-flash' }, { name: 'gemini-2.5-flash' }, { name: 'gemini-a' }],
  ],
])('lists the chat models of %s', async (kind, header, body, expected) => {
  const { origin, seen } = await serveAnswers([{ body }])
  vi.stubEnv(SERVICES[kind].urlVariable, origin)
  vi.stubEnv(SERVICES[kind].keyVariable, 'secret')
  const { models } = await openProviders().list({ kind })
  expect(models.map(({ model }) => model)).toEqual(expected)
  expect(seen[0]?.headers[header]).toContain('secret')
})
