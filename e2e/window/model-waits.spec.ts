import type { ServerResponse } from 'node:http'
import { events } from '../../src/main/models/server/test-events.ts'
import { deferred } from '../../src/shared/deferred.ts'
import type { Site } from '../support/site.ts'
import { expect, openWindow, test } from '../support/window.ts'

type Turn = (response: ServerResponse, body: string) => unknown

const STREAM = { 'content-type': 'text/event-stream' }

function callEvents(name: string, args: object): string {
  const tool_calls = [{ index: 0, id: name, function: { name, arguments: JSON.stringify(args) } }]
  return events([{ choices: [{ delta: { tool_calls } }] }])
}

function calls(name: string, args: object): Turn {
  const end = events([{ choices: [{ delta: {}, finish_reason: 'tool_calls' }] }])
  return (response) => response.writeHead(200, STREAM).end(callEvents(name, args) + end)
}

/** A streaming model server that plays `turns` in order, and has nothing to say to a side question. */
function serveTurns(site: Site, turns: Turn[]): string {
  site.route('/v1/chat/completions', (_, response, body) =>
    'tools' in JSON.parse(body) ? turns.shift()!(response, body) : response.writeHead(400).end(),
  )
  return site.url('/v1')
}

test('a silence, a rate limit and a broken stream show as they happen, and nothing is lost', async ({ win, site }) => {
  const url = site.page('<title>Library</title><p>Open until 17:30</p><button onclick="record(1)">Ring</button>')
  const silenceSeen = deferred()
  const breaks: Turn = (response) =>
    response.writeHead(200, STREAM).write(callEvents('click', { target: 'Ring' }), () => response.destroy())
  const server = serveTurns(site, [
    (response) => silenceSeen.promise.then(() => response.writeHead(429, { 'retry-after': '4' }).end()),
    calls('navigate', { url }),
    breaks,
    breaks,
    breaks,
    calls('finish', { status: 'done', answer: 'It closes at 17:30.' }),
  ])
  await win.useServer(server)
  await win.button('Use it anyway').click()
  await win.button('Skip for now').click()
  const run = win.errand.begin(['run', `When does ${url} close?`])
  await win.ui.getByText('When does').first().click()
  await expect(win.task.getByRole('timer')).toContainText('No answer from the model for', { timeout: 30_000 })
  await win.picture('model-silent')
  await expect
    .poll(() => run.output.stderr)
    .toContain('No answer from the model for 10 s. Errand waits up to 10 minutes.')
  silenceSeen.resolve()
  await expect(win.task.getByRole('timer')).toContainText('rate limit. Trying again')
  await win.picture('model-rate-limit')

  const { code, stderr } = await run.ended
  expect(code).toBe(1)
  expect(stderr).toContain('The model has reached a rate limit. Trying again in 4 s (try 2 of 6).')
  expect(stderr).toContain("The model's reply broke off. Trying again (try 2 of 3).")
  await expect(win.task).toContainText('broke off its answer')
  await win.picture('model-broken')
  await win.button('Go on').click()
  await expect(win.task).toContainText('It closes at 17:30.')
  expect(site.requests.at(-1)!.body).toContain('Open until 17:30')
  expect(site.records()).toEqual([])
})

test("on a high-density screen, a long page's picture fits the model, in page pixels", async ({ errand, site }) => {
  const url = site.page(
    '<body style="margin:0;height:12000px"><div style="position:absolute;left:300px;top:1500px;width:20px;height:20px;background:blue">',
  )
  const pictures: string[] = []
  const seeing =
    (turn: Turn): Turn =>
    (response, body) => {
      pictures.push(/data:image[^"]+/.exec(body)![0])
      expect(body).toContain('The picture is cut to its first')
      return turn(response, body)
    }
  const tooLarge = 'At least one of the image dimensions exceed max allowed size for many-image requests: 2000 pixels'
  const server = serveTurns(site, [
    calls('navigate', { url }),
    calls('screenshot', { full: true }),
    seeing((response) => response.writeHead(400).end(JSON.stringify({ error: { message: tooLarge } }))),
    seeing(calls('finish', { status: 'done', answer: 'It is blue.' })),
  ])
  const win = await openWindow(errand, {}, ['--force-device-scale-factor=2'])
  await win.ui.evaluate(
    (address) => window.errand.call('chooseModel', { kind: 'server', url: address, name: '', sees: true }),
    server,
  )
  expect(await errand.cli(['run', `Take a screenshot of ${url}`])).toMatchObject({ code: 0 })
  const seen = await win.app.evaluate(
    ({ nativeImage }, urls) =>
      urls.map((each) => {
        const image = nativeImage.createFromDataURL(each)
        const [blue, , red] = image.crop({ x: 310, y: 1510, width: 1, height: 1 }).toBitmap()
        return { height: image.getSize().height, isBlue: blue! - red! > 200 }
      }),
    pictures,
  )
  expect(seen).toEqual([
    { height: 8000, isBlue: true },
    { height: 2000, isBlue: true },
  ])
  await win.app.close()
})
