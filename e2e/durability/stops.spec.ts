import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, posts, report, test } from '../outside/fixtures.ts'

test('a task that was stopped while its form had no answer goes on, and sends nothing twice', async ({
  fresh,
  site,
}) => {
  test.slow()
  const app = fresh()
  await app.serve(['--headless', '--trust', site.url('')])
  const url = site.page('<form method=post action=/join><button>Send</button></form>')
  site.route('/join', () => {})
  const model = await startScriptedModel([
    () => ['navigate', { url }],
    () => ['click', { target: 'button' }],
    () => ['snapshot', {}],
    () => ['finish', { status: 'failed', answer: 'The site did not answer.' }],
  ])
  const run = app.begin(['run', `Join on ${url}`, '--model-url', model.url])
  await expect.poll(() => posts(site)).toEqual(['/join'])
  const [{ id }] = JSON.parse((await app.cli(['tasks', '--json'])).stdout)
  await app.cli(['stop', id])
  await run.ended
  expect(await app.cli(['resume', id])).toMatchObject({ code: 2, stderr: expect.stringContaining('Name the one') })
  await app.cli(['resume', id, '--model-url', model.url])
  const { steps } = await report(app, ['export', id])
  expect(steps.at(-1)).toMatchObject({ state: 'ok', output: expect.stringContaining('[button] "Send"') })
  expect(posts(site)).toEqual(['/join'])
})
