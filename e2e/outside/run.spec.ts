import { deferred } from '../../src/shared/deferred.ts'
import { startScriptedModel, type Turn } from '../support/scripted-model.ts'
import { startSite } from '../support/site.ts'
import { expect, paymentPage, posts, test, type App } from './fixtures.ts'

async function latestTask({ cli }: App) {
  return JSON.parse((await cli(['tasks', '--json'])).stdout)[0]
}

test('run prints the report on stdout and the steps on stderr', async ({ headless, site }) => {
  const url = site.page('<title>Library</title><p>Open until 17:30')
  const finish: Turn = () => ['finish', { status: 'done', answer: 'It closes at 17:30, and a card costs $99.00.' }]
  // The agent is asked once about a value that no page showed.
  const model = await startScriptedModel([() => ['navigate', { url }], finish, finish])
  const args = ['run', `When does ${url} close?`, '--model', 'small', '--model-url', model.url, '--json']
  const { code, stdout, stderr } = await headless.cli(args)
  expect({ code, stderr }).toEqual({ code: 0, stderr: `Open ${url}\n` })
  expect(JSON.parse(stdout)).toMatchObject({
    id: (await latestTask(headless)).id,
    status: 'done',
    answer: 'It closes at 17:30, and a card costs $99.00.',
    unverified: [expect.stringContaining('99.00')],
    pages: [{ url, title: 'Library' }],
    files: [],
    usage: { modelCalls: 4, inputTokens: 400, outputTokens: 40 },
  })
  expect(model.requests).toMatchObject([{ model: 'small' }, { model: 'small' }, { model: 'small' }])
})

test('with nobody there it exits 3, and the task stays paused until it is stopped', async ({ headless, site }) => {
  const url = paymentPage(site)
  const model = await startScriptedModel([() => ['navigate', { url }], () => ['click', { target: '#pay' }]])
  const { code, stdout } = await headless.cli(['run', `Pay at ${url}`, '--model-url', model.url, '--json'])
  const { id, status } = JSON.parse(stdout)
  expect([code, status]).toEqual([3, 'needs_user'])
  expect(await latestTask(headless)).toMatchObject({ id, status: 'needs_user' })

  expect((await headless.cli(['stop', id])).code).toBe(0)
  expect((await headless.cli(['tasks'])).stdout).toMatch(new RegExp(`^${id} +stopped +Pay at`))
  expect(posts(site)).toEqual([])
})

test('Ctrl+C stops the task', async ({ headless }) => {
  const model = await startScriptedModel([() => deferred<never>().promise])
  const run = headless.begin(['run', 'Think for ever', '--model-url', model.url])
  await expect.poll(() => model.requests.length).toBe(1)
  run.child.kill('SIGINT')
  expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('stopped') })
  expect(await latestTask(headless)).toMatchObject({ text: 'Think for ever', status: 'stopped' })
})

test('a model that cannot be reached fails the task, whose text survives', async ({ headless }) => {
  const gone = await startSite()
  gone.close()
  const { code, stderr } = await headless.cli(['run', 'Find my keys', '--model-url', gone.url('/v1')])
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(gone.url('')) })
  expect(await latestTask(headless)).toMatchObject({ text: 'Find my keys', status: 'failed' })
})

test('malformed replies are sent back, and end the task if they go on', async ({ headless, site }) => {
  const broken = (): [string, string] => ['navigate', '{"url": ']
  const recovers = await startScriptedModel([
    broken,
    () => ['navigate', { url: site.page('<p>Empty') }],
    () => ['finish', { status: 'done', answer: 'Nothing to do.' }],
  ])
  const recovered = await headless.cli(['run', 'Try', '--model-url', recovers.url])
  expect(recovered).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Nothing to do\.\n/) })

  const never = await startScriptedModel(Array.from({ length: 10 }, () => broken))
  const failed = await headless.cli(['run', 'Try', '--model-url', never.url])
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('could not be used') })
})

test("a server named with --model-url gets the caller's key, and never the app's", async ({ fresh, site }) => {
  const keys: (string | undefined)[] = []
  site.route('/v1/chat/completions', ({ headers }, response) => {
    keys.push(headers.authorization)
    response.writeHead(401).end()
  })
  const { cli, env } = fresh({ ERRAND_API_KEY: 'key-of-the-app' })
  await cli(['tasks'])
  for (const key of ['key-of-the-caller', '']) {
    env.ERRAND_API_KEY = key
    expect((await cli(['run', 'Go', '--model-url', site.url('/v1')])).code).toBe(1)
  }
  // Each run asks twice: for its limits, and for its first turn.
  expect(keys).toEqual(['Bearer key-of-the-caller', 'Bearer key-of-the-caller', undefined, undefined])
})

test('wrong usage starts no task', async ({ headless }) => {
  const before = await latestTask(headless)
  for (const args of [[], [''], ['Go', '--model-url', 'nonsense'], ['Go', '--model', 'missing.gguf']])
    expect((await headless.cli(['run', ...args])).code).toBe(2)
  expect(await latestTask(headless)).toEqual(before)
})
