import { createHash, randomBytes } from 'node:crypto'
import type { RequestListener } from 'node:http'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import type { DownloadableModel } from '../../shared/model.ts'
import { Models } from './models.ts'
import { noAbort, openProviders, prompt, serve, temporaryFolder } from './test-support.ts'

const content = randomBytes(2_000_000)
const half = content.length / 2
const sha256 = createHash('sha256').update(content).digest('hex')
const entry = { id: 'tiny', name: 'Tiny', hubPath: 'acme/tiny.gguf', bytes: content.length, sha256 }

afterEach(() => vi.unstubAllEnvs())

function openModels(folder: string = temporaryFolder(), onChange: () => void = () => undefined): Models {
  const models = new Models({
    folder,
    fetch,
    providers: openProviders(),
    choice: undefined,
    onChange,
    catalog: [entry],
  })
  onTestFinished(() => models.close())
  return models
}

async function serveHub(listener: RequestListener): Promise<void> {
  vi.stubEnv('HF_ENDPOINT', `${await serve(listener)}/`)
}

/** Hangs halfway, so only a resumed download can finish. */
const inHalves: RequestListener = (request, response) => {
  const offset = Number(/\d+/.exec(request.headers.range ?? ''))
  if (request.url !== '/acme/tiny.gguf') response.writeHead(404).end()
  else if (offset === 0) response.write(content.subarray(0, half))
  else
    response
      .writeHead(206, { 'content-range': `bytes ${offset}-${content.length - 1}/*` })
      .end(content.subarray(offset))
}

function reaches(models: Models, expected: Partial<DownloadableModel>): Promise<void> {
  return vi.waitFor(() => expect(models.state().downloads[0]).toMatchObject(expected), { timeout: 4000, interval: 10 })
}

test('starts with the default download, and keeps it when a choice is refused', () => {
  const models = openModels()
  expect(() => models.choose({ kind: 'download', id: 'other' })).toThrow('no model called "other"')
  expect(models.state()).toEqual({
    choice: { kind: 'download', id: 'tiny' },
    name: 'Tiny',
    leavesComputer: false,
    downloads: [{ id: 'tiny', name: 'Tiny', bytes: content.length, receivedBytes: 0, state: 'absent' }],
  })
})

test('resumes after a restart, and reports each state but not each chunk', async () => {
  await serveHub(inHalves)
  const folder = temporaryFolder()
  const before = openModels(folder)
  before.download('tiny')
  await reaches(before, { state: 'downloading', receivedBytes: half })
  before.close()

  const states: unknown[] = []
  const after: Models = openModels(folder, () => states.push(after.state().downloads[0]?.state))
  await reaches(after, { state: 'absent', receivedBytes: half })
  after.download('tiny')
  await reaches(after, { state: 'ready' })
  expect([...new Set(states)]).toEqual(['downloading', 'verifying', 'ready'])
  expect(states.length).toBeLessThan(10)
})

test('a reply starts the download and rejects on a pause, which can be resumed at once', async () => {
  await serveHub(inHalves)
  const models = openModels()
  const reply = models.open().reply(prompt, noAbort)
  await reaches(models, { receivedBytes: half })
  models.pauseDownload('tiny')
  models.download('tiny')
  await expect(reply).rejects.toThrow('download of Tiny is paused')
  await reaches(models, { state: 'ready' })
})

test('an aborted reply leaves the download running', async () => {
  await serveHub(inHalves)
  const models = openModels()
  await expect(models.open().reply(prompt, AbortSignal.timeout(20))).rejects.toThrow('timeout')
  await reaches(models, { state: 'downloading', receivedBytes: half })
})

test('a failed download rejects the reply and shows in the state', async () => {
  await serveHub((_, response) => response.writeHead(503).end())
  const models = openModels()
  await expect(models.open().reply(prompt, noAbort)).rejects.toThrow(/Tiny could not be downloaded.*HTTP 503/)
  await reaches(models, { state: 'failed', error: expect.stringContaining('HTTP 503') })
})

test('a file that has gone rejects the reply', async () => {
  const model = openModels().open({ kind: 'file', path: `${temporaryFolder()}/gone.gguf` })
  expect(model.name).toBe('gone')
  await expect(model.reply(prompt, noAbort)).rejects.toThrow('no model file')
})

test('a chosen server gets the key from the environment', async () => {
  const origin = await serve((request, response) => {
    response.end(JSON.stringify({ choices: [{ message: { content: request.headers.authorization } }] }))
  })
  vi.stubEnv('ERRAND_API_KEY', 'k')
  vi.stubEnv('ERRAND_API_URL', origin)
  const models = openModels()
  models.choose({ kind: 'server', url: `${origin}/v1`, name: '' })
  expect(await models.open().reply(prompt, noAbort)).toMatchObject({ text: 'Bearer k' })
})
