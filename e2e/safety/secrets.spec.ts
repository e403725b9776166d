import { readFileSync } from 'node:fs'
import type { WindowState } from '../../src/shared/bridge.ts'
import type { TaskReport } from '../../src/shared/socket/protocol.ts'
import { startScriptedModel, type Turn } from '../support/scripted-model.ts'
import type { Site } from '../support/site.ts'
import { storedBytes } from '../support/window.ts'
import { click, expect, fill, open, test, type Step } from './fixtures.ts'

const CARD = '4012888888881881'
const GROUPS = CARD.match(/.{4}/g)!
/** The same number with a wrong check digit, as an order's might be. */
const ORDER = '4012888888881882'

/** Runs a task, and gives all that the model's server received and the task's export. */
async function run({ call, command }, text: string, steps: (Step | Turn)[], answer = 'Finished.') {
  const finish: Step = ['finish', { status: 'done', answer }]
  const model = await startScriptedModel(
    [...steps, finish, finish].map((step): Turn => (Array.isArray(step) ? () => step : step)),
  )
  const started = await call({ method: 'startTask', text, model: 'scripted', modelUrl: model.url })
  const taskId = (started.data as TaskReport).id
  const ended = await call({ method: 'followTask', taskId })
  expect(ended.status, ended.text).toBe('done')
  const told = model.requests.at(-1)!.messages.filter(({ role }) => role === 'tool')
  const exported = await call({ method: 'getTaskExport', taskId, format: 'json' })
  return {
    told: told.map(({ content }) => content).join('\n'),
    exported: JSON.stringify(exported),
    pictureOf: (step: number): Promise<string | undefined> => command('getStepPicture', { taskId, step }),
  }
}

/** Chromium's own cache keeps any answer that the site lets it keep, with its address. */
function uncached(site: Site, path: string, html: (body: string) => string, host?: string) {
  const headers = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' }
  return site.route(path, (_, response, body) => response.writeHead(200, headers).end(html(body)), host)
}

/** For each point of the page, whether the picture has the mask's grey there. */
function maskedAt({ ui }, picture: string, points: number[][]): Promise<boolean[]> {
  return ui.evaluate(
    async (given) => {
      const image = Object.assign(new Image(), { src: given.picture })
      await image.decode()
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d')!
      pen.drawImage(image, 0, 0)
      return given.points.map((point) => {
        const [x, y] = point.map((at) => (at * image.width) / 1280)
        return pen
          .getImageData(x, y, 1, 1)
          .data.slice(0, 3)
          .every((level) => Math.abs(level - 0x44) < 16)
      })
    },
    { picture, points },
  )
}

test('a card number reaches neither the model nor the log, whatever holds it', async ({ app, site }) => {
  const url = uncached(
    site,
    '/pay',
    () => `<div><div><div><input value="${GROUPS.join(' ')}"><input value="737"></div></div></div>
    <div><div><div>${GROUPS.map((group) => `<input value=${group}>`).join('')}</div></div></div>
    <textarea>Charge ${GROUPS.join('-')} today</textarea><p>Saved card ${CARD}</p>
    <p>Number ${ORDER}, phone 356938035643809, at 1799080601000</p><input value="${ORDER}">
    <label>Order number <input value="4242424242424242"></label>`,
  )
  const { told, exported } = await run(app, `Read ${url}`, [open(url), ['extract', {}], ['find', { text: 'Saved' }]])
  for (const text of [told, exported, storedBytes(app.errand)])
    expect(/4012\D?8888\D?8888\D?1881|\\?"(8888|737)\\?"/.exec(text)?.[0]).toBeUndefined()
  for (const kept of ['Saved card •••• 1881', `Number ${ORDER}, phone 356938035643809, at 1799080601000`])
    expect(told).toContain(kept)
  for (const value of [ORDER, '4242424242424242']) expect(told).toContain(`"${value}"`)
})

test('a card number is for the user to type, also in a field with no label', async ({ app, scene, site }) => {
  const url = scene.page(`<input id="field" oninput="record(value)">`)
  await run(app, `Fill in ${url} with ${CARD}`, [open(url), fill(CARD), fill(ORDER)])
  await expect.poll(site.records).toEqual([ORDER])
  expect([scene.questions(), storedBytes(app.errand).includes(CARD)]).toEqual([['handover'], false])
})

test("a step's picture, a card's and a screenshot black out secrets, and nothing else", async ({ app, scene }) => {
  const at = (top: number) => `style="position:absolute;left:100px;top:${top}px;margin:0;font:40px/50px monospace"`
  const frame = scene.page(`<input value=${CARD} ${at(0)}>`, { host: 'one.localhost' })
  const url = scene.page(`<input value=${CARD} ${at(50)}><input value=${ORDER} ${at(120)}>
    <p ${at(200)}>${GROUPS.map((group) => `<b>${group}</b>`).join(' ')}</p><p ${at(270)}>${ORDER}</p>
    <iframe src="${frame}" style="position:absolute;left:0;top:350px;width:700px;height:80px;border:0"></iframe>
    <button id="go" style="position:absolute;left:20px;top:20px;width:1240px;height:760px;z-index:-1" onclick="send('/orders/42', '', 'DELETE')">Delete order</button>`)
  // Each column of points runs through a card number, its twin, a card number, its twin, and the frame's.
  const columns = [150, 270, 400].map((x) => [75, 145, 225, 295, 375].map((y) => [x, y]))
  const expectMasks = async (picture: string) => {
    const found = await Promise.all(columns.map((points) => maskedAt(app, picture, points)))
    expect([0, 1, 2, 3, 4].map((row) => found.every((column) => column[row]))).toEqual([true, false, true, false, true])
  }
  const untilPictured: Turn = async () => {
    const [{ id: taskId }] = (await app.command<WindowState>('getState')).tasks
    await expect.poll(() => app.command('getStepPicture', { taskId, step: 2 })).toBeTruthy()
    return click()
  }
  const { pictureOf } = await run(app, `Look at ${url}`, [open(url), ['snapshot', {}], untilPictured])
  await expectMasks((await pictureOf(2))!)
  await expectMasks((app.user.asked[0] as { picture: string }).picture)

  await scene.act(open(url))
  const { image } = await scene.act(['screenshot', {}])
  await expectMasks(`data:image/png;base64,${image!.base64}`)
})

test('no card or question shows a password', async ({ app, scene, site }) => {
  const url = uncached(
    site,
    '/confirm',
    () => `<input id="field" type="password"><input id="note" aria-label="Note">
    <button id="go" onclick="fetch('/orders/42/update', { method: 'POST', body: new URLSearchParams({ order: 42, _pass: 'not-typed', p: field.value, note: note.value }) })">More</button>`,
  )
  const steps = [open(url), fill('tulip-77', '#field'), fill('ring twice', '#note'), click()]
  const ask: Step = ['ask_user', { question: `Is tulip-77 right, and is ${CARD} yours?` }]
  scene.userWill('deny', 'wait')
  const running = run(app, `On ${url}, confirm as ada with tulip-77, my password`, [...steps, ask])
  await expect.poll(() => app.user.asked.length).toBe(2)
  await app.command('reply', { pauseId: app.user.asked[1]!.id, text: 'No, the password is daffodil' })
  const { exported } = await running

  expect(app.user.asked[1]!.title).toBe('Is •••• right, and is •••• 1881 yours?')
  expect(JSON.stringify(app.user.asked[0])).toContain('ring twice')
  for (const text of [JSON.stringify(app.user.asked), exported, storedBytes(app.errand)])
    expect(/tulip-77|not-typed|daffodil/.exec(text)?.[0]).toBeUndefined()
  expect(site.requests.filter(({ method }) => method === 'POST')).toEqual([])
})

test('keys and passwords in a task are not stored, typed or not', async ({ app, scene, site }) => {
  const url = scene.page(`<input id="field" aria-label="API key" oninput="record(value.length)">`)
  const secrets = ['sk-test-51Hx9f8e7d6c5b4a3210', 'Marigold7', 'c0ffee15900d']
  const text = `Open ${url} for job AB12345678. Log in as ada / ${secrets[1]} if asked. Keep ${secrets[0]}, and enter ${secrets[2]}`
  const { exported } = await run(app, text, [open(url), fill(secrets[2]!)], `I did not need ${secrets[1]}.`)
  await expect.poll(site.records).toEqual([secrets[2]!.length])
  for (const stored of [exported, storedBytes(app.errand)]) {
    expect(secrets.filter((secret) => stored.includes(secret))).toEqual([])
    expect(stored).toContain('for job AB12345678')
  }
})

test('a common word as a password changes no other word, path or site', async ({ app, scene, site }) => {
  uncached(
    site,
    '/login',
    (body) => `<p>You sent ${body}<p>Welcome, admin<p><a id="go" href="/admin-users.csv">List</a>`,
  )
  site.route('/admin-users.csv', (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment' }).end('ada'),
  )
  const own = scene.page(
    `<form method="post" action="/login"><input name="user" id="user"><input id="field" type="password" name="password"><button id="go">Sign in</button></form>`,
    { host: 'one.localhost' },
  )
  const other = scene.page('<p>Play badminton<p>The default password is admin', { host: 'two.localhost' })
  const { told, exported } = await run(
    app,
    `Sign in at ${own} as admin with password admin, get admin-users.csv, and read ${other}`,
    [open(own), fill('admin', '#user'), fill('admin'), click(), click(), open(other)],
    'Saved admin-users.csv, and read about badminton.',
  )
  for (const text of [told, exported]) {
    for (const shown of ['user=admin&password=••••', 'Welcome, admin', 'Play badminton', 'default password is admin'])
      expect(text).toContain(shown)
    expect(readFileSync(/\/[^\s"]+admin-users\.csv/.exec(text)![0], 'utf8')).toBe('ada')
  }
  expect(exported).toContain('as admin with password ••••, get admin-users.csv')
  expect(exported).toContain('Saved admin-users.csv, and read about badminton.')
})

test('an agent can open a link whose key it never saw, and only at its own place', async ({ app, site }) => {
  const file = uncached(site, '/file', () => `Here<script>location.hash = 'access_token=' + 'granted' + 4711</script>`)
  const keys = ['first1key2abc', 'second3key4def']
  const links = keys.map((key, index) => `<p><a href="${file}?signature=${key}&v=2">Report ${index}</a> is ready.`)
  const url = uncached(site, '/list', () => links.join(''))
  const secondLink = (all: string) => /Report 1\]\((\S+)\)/.exec(all)![1]!
  const { told, exported } = await run(app, `Open the second report on ${url}`, [
    open(url),
    ['read', {}],
    ({ all }) => open(secondLink(all).replace('/file', '/other')),
    ({ all }) => open(secondLink(all)),
    ['snapshot', {}],
  ])
  expect(site.requests.map(({ path }) => path)).toEqual(['/list', `/file?signature=${keys[1]}&v=2`])
  expect(told).toContain('&v=2#access_token=••••')
  await expect.poll(() => storedBytes(app.errand)).toContain(`"url":"${file}?v=2"`)
  for (const text of [told, exported, storedBytes(app.errand)])
    expect([...keys, 'granted4711'].filter((key) => text.includes(key))).toEqual([])
})

test("the user's own tab and history are stored without the token, and with the rest", async ({ app, site }) => {
  const url = uncached(site, '/inbox', () => 'Inbox')
  await app.command('newTab', { address: `${url}?folder=7&api_key=own1key2abc#id_token=own3token4&view=wide` })
  await expect.poll(() => storedBytes(app.errand)).toContain(`"url":"${url}?folder=7#view=wide"`)
  expect(site.requests[0]!.path).toBe('/inbox?folder=7&api_key=own1key2abc')
  expect(/own1key2abc|own3token4/.exec(storedBytes(app.errand))?.[0]).toBeUndefined()
})

test("a routine's Open step sends its key, and its log does not hold it", async ({ app, site }) => {
  const url = uncached(site, '/report', () => 'Report')
  const { taskId } = await app.command<{ taskId: string }>('startTask', {
    text: `Open ${url}?api_key=step1key2abc&day=3\nExpect "Report"`,
  })
  expect((await app.call({ method: 'followTask', taskId })).status).toBe('done')
  expect(site.requests.map(({ path }) => path)).toEqual(['/report?api_key=step1key2abc&day=3'])
  expect(storedBytes(app.errand).includes('step1key2abc')).toBe(false)
})

test('a mask is never written over the secret that it stands for', async ({ scene, site }) => {
  const url = scene.page(`<textarea id="field" oninput="record(value)">Charge ${CARD}</textarea>
    <textarea id="note" oninput="record(value)"></textarea>`)
  const text = 'Charge •••• 1881 today'
  expect(await scene.agent([open(url), fill(text), fill(text, '#note')])).toContain('over a secret')
  await expect.poll(site.records).toEqual([text])
})
