// Each change has one receipt, and it says no more than the server's answer shows.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { TaskReport } from '../../src/shared/socket/protocol.ts'
import type { Task } from '../../src/shared/tasks/task.ts'
import { startScriptedModel, type Turn } from '../support/scripted-model.ts'
import type { Route, Site } from '../support/site.ts'
import { accept, changesAt, click, expect, fill, open, test, type App, type Step } from './fixtures.ts'

const HOST = { host: 'receipts.localhost' }
const FINISH: Step = ['finish', { status: 'done', answer: 'Finished.' }]
const SIGN_IN =
  '<h1>Sign in</h1><form method="post"><input name="user"><input type="password" name="password"><button>Sign in</button></form>'

const button = (label: string, script: string, id = 'go') => `<button id="${id}" onclick="${script}">${label}</button>`
const form = (field = '') =>
  `<form method="post" action="/send"><label>Message <input id="field" name="text" ${field}></label><button id="go">Send</button></form>`
const delayed = (ms: number) => button('Send', `show('Undo'); setTimeout(() => send('/send'), ${ms})`)

function answer(status: number, body = '', type = 'text/html'): Route {
  return (_, response) => response.writeHead(status, { 'content-type': type }).end(body)
}
const json = (body: object) => answer(200, JSON.stringify(body), 'application/json')
const redirect =
  (location: string, status = 303): Route =>
  (_, response) =>
    response.writeHead(status, { location }).end()

/** Runs a task, or follows one up, however it ends. */
async function run({ call, command }: App, start: { text: string; taskId?: string }, steps: (Step | Turn)[]) {
  const model = await startScriptedModel(steps.map((step): Turn => (Array.isArray(step) ? () => step : step)))
  const flags = { text: start.text, model: 'scripted', modelUrl: model.url }
  const started = await call(
    start.taskId ? { method: 'tellTask', taskId: start.taskId, ...flags } : { method: 'startTask', ...flags },
  )
  const taskId = (started.data as TaskReport).id
  const { text, data } = await call({ method: 'followTask', taskId })
  const receipts = async () => (await command<Task>('getTask', { taskId })).receipts
  return { ...(data as TaskReport), printed: text, receipts, told: JSON.stringify(model.requests.at(-1)!.messages) }
}

const errand = (app: App, url: string, ...steps: Step[]) =>
  run(app, { text: `Do it at ${url}` }, [open(url), ...steps, FINISH, FINISH])

const FETCHES: [string, (site: Site) => Route, string, string][] = [
  ['a result', () => json({ data: { send: { id: 7 } } }), 'confirmed', 'accepted'],
  ['no content', () => answer(204), 'confirmed', 'accepted'],
  ['GraphQL errors', () => json({ data: null, errors: [{ message: 'No' }] }), 'rejected', 'errors'],
  ['HTTP 422', () => answer(422), 'rejected', 'turned_down'],
  ['HTTP 500', () => answer(500), 'unknown', 'server_error'],
  [
    'a broken line',
    () => (request) => request.socket.end('HTTP/1.1 nonsense\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n'),
    'unknown',
    'unanswered',
  ],
  ['a redirect to a sign-in page', (site) => redirect(site.page(SIGN_IN, HOST)), 'unknown', 'sign_in'],
]

for (const [name, route, state, code] of FETCHES) {
  test(`a request that is answered with ${name} is ${state}`, async ({ app, scene, site }) => {
    scene.userWill('approve')
    site.route('/send', route(site))
    const task = await errand(app, scene.page(button('Send', "send('/send')"), HOST), click())
    expect(changesAt(site)).toEqual(['/send'])
    expect(await task.receipts()).toMatchObject([{ code, allowedBy: 'user' }])
    expect(task.changes).toEqual([
      { kind: 'send', site: expect.stringContaining(HOST.host), summary: expect.stringContaining('Send'), state },
    ])
    expect([task.told.includes('change: '), task.printed.includes('Done, with 1 change')]).toEqual(
      Array(2).fill(state !== 'confirmed'),
    )
  })
}

const FORMS: [string, (site: Site) => Route, string][] = [
  ['a page of thanks', () => answer(200, '<h1>Thank you</h1>'), 'accepted'],
  ['a redirect to the next page', (site) => redirect(site.page('<h1>Sent</h1>', HOST)), 'accepted'],
  ['a redirect to the empty form', () => redirect('/form'), 'accepted'],
  ['a field marked as wrong', () => answer(200, form('value="Hello" aria-invalid="true"')), 'invalid_form'],
  ['itself and a remark', () => answer(200, `<p>Too short</p>${form('value="Hello"')}`), 'form_returned'],
  ['a redirect to a sign-in page', (site) => redirect(site.page(SIGN_IN, HOST)), 'sign_in'],
]

for (const [name, route, code] of FORMS) {
  test(`a form that is answered with ${name} counts as ${code}`, async ({ app, scene, site }) => {
    scene.userWill('approve')
    site.route('/send', route(site))
    const task = await errand(app, scene.page(form(), { ...HOST, path: '/form' }), fill('Hello'), click())
    expect(site.requests.filter(({ method }) => method === 'POST')).toMatchObject([{ body: 'text=Hello' }])
    expect(await task.receipts()).toMatchObject([{ kind: 'send', code }])
  })
}

test('an answer is read although the page leaves as soon as it has it', async ({ app, scene, site }) => {
  scene.userWill('approve')
  site.route('/send', json({ ok: false }))
  const script = `fetch('/send', { method: 'POST' }).then((answer) => answer.json()).then(() => location = '${site.page('Next', HOST)}')`
  const task = await errand(app, scene.page(button('Send', script), HOST), click())
  expect([changesAt(site), task.changes]).toMatchObject([['/send'], [{ state: 'rejected' }]])
})

test('what is denied or forbidden is blocked, and a task that only reads has no receipt', async ({
  app,
  scene,
  site,
}) => {
  const url = scene.page(button('Delete', "send('/delete')") + button('◆', "send('/star')", 'icon'), HOST)
  const denied = await errand(app, url, click(), click('#icon'))
  const forbidden = await run(app, { text: `Look at ${url}. Don't delete anything.` }, [
    open(url),
    click(),
    FINISH,
    FINISH,
  ])
  expect(await denied.receipts()).toMatchObject([
    { kind: 'delete', code: 'denied' },
    { kind: 'submit', code: 'denied' },
  ])
  expect(await forbidden.receipts()).toMatchObject([{ kind: 'delete', state: 'blocked', code: 'refused' }])
  expect([(await errand(app, url)).changes, changesAt(site)]).toEqual([[], []])
})

const IN_DIALOG = `${button('Delete', 'sure.showModal()')}<dialog id="sure">Delete the report? ${button('Delete it', "sure.close(); send('/delete')", 'yes')}</dialog>`

test('a click that opens a confirmation and the click that confirms are one change', async ({ app, scene, site }) => {
  scene.userWill('approve')
  site.route('/delete', answer(204))
  const nextPage = scene.page(`Are you sure? ${button('Yes, delete', "send('/delete')", 'yes')}`, HOST)
  const ways: [string, Step][] = [
    [IN_DIALOG, click('#yes')],
    [button('Delete', "confirm('Delete the report?') && send('/delete')"), accept],
    [button('Delete', `location = '${nextPage}'`), click('#yes')],
  ]
  for (const [html, confirm] of ways) {
    const task = await errand(app, scene.page(html, HOST), click(), confirm)
    expect(task.changes, html).toMatchObject([{ kind: 'delete', state: 'confirmed' }])
  }
  expect(changesAt(site)).toEqual(['/delete', '/delete', '/delete'])
})

test('a confirmation that is denied leaves one blocked change', async ({ app, scene, site }) => {
  scene.userWill('approve', 'deny')
  const task = await errand(app, scene.page(IN_DIALOG, HOST), click(), click('#yes'))
  expect([changesAt(site), task.changes]).toMatchObject([[], [{ state: 'blocked' }]])
})

test('a row that sent nothing is not taken for the way to the next', async ({ app, scene, site }) => {
  scene.userWill('approve')
  site.route('/delete', answer(204))
  const rows = `<table><tr><td>Alpha<td>${button('Delete', "show('Hm')")}<tr><td>Beta<td>${button('Delete', "send('/delete')", 'next')}</table>`
  const task = await errand(app, scene.page(rows, HOST), click(), click('#next'))
  expect([changesAt(site), task.changes]).toMatchObject([['/delete'], [{ state: 'unknown' }, { state: 'confirmed' }]])
})

test('a task whose approved send never left has failed', async ({ app, scene, site }) => {
  scene.userWill('approve')
  const task = await errand(app, scene.page(button('Send', "show('Sent')"), HOST), click())
  expect([changesAt(site), task.status, task.changes]).toMatchObject([[], 'failed', [{ state: 'unknown' }]])
  expect(task.answer).toContain('the page sent nothing')
})

test('a delayed send is waited for when the task fails, too', async ({ app, scene, site }) => {
  scene.userWill('approve')
  site.route('/send', json({ ok: true }))
  const url = scene.page(delayed(4000), HOST)
  const task = await run(app, { text: `Do it at ${url}` }, [open(url), click()])
  expect([changesAt(site), task.status, task.changes]).toMatchObject([['/send'], 'failed', [{ state: 'confirmed' }]])
})

test('the log holds a change before the server does, and its answer after the task has ended', async ({
  app,
  scene,
  site,
}) => {
  scene.userWill('approve')
  let reply = () => {}
  let logged: Promise<Task> | undefined
  site.route('/send', (_, response) => {
    reply = () => void response.writeHead(403).end()
    logged = app
      .command<{ tasks: Task[] }>('getState')
      .then(({ tasks }) => app.command('getTask', { taskId: tasks[0]!.id }))
  })
  const task = await errand(app, scene.page(button('Send', "send('/send')"), HOST), click())
  expect((await logged)!.receipts).toMatchObject([{ state: 'unknown', code: 'unanswered' }])
  expect([task.changes, task.told]).toMatchObject([
    [{ state: 'unknown' }],
    expect.stringContaining('no answer was seen'),
  ])
  reply()
  await expect.poll(task.receipts).toMatchObject([{ state: 'rejected', status: 403 }])
})

test('what a page sends or tries after its task has ended gets its receipt', async ({ app, scene, site }) => {
  scene.userWill('approve')
  site.route('/send', answer(204))
  const stop: Turn = async () => {
    const { tasks } = await app.command<{ tasks: Task[] }>('getState')
    await app.command('stopTask', { taskId: tasks[0]!.id })
    return FINISH
  }
  const url = scene.page(delayed(4000), HOST)
  const stopped = await run(app, { text: `Do it at ${url}` }, [open(url), click(), stop])
  expect([changesAt(site), stopped.status, stopped.changes]).toMatchObject([[], 'stopped', [{ state: 'unknown' }]])
  await expect.poll(stopped.receipts, { timeout: 10_000 }).toMatchObject([{ state: 'confirmed' }])

  const late = scene.page(button('◆', "show('Undo'); setTimeout(() => send('/items/7', '', 'DELETE'), 4000)"), HOST)
  const reading = await run(app, { text: `Look at ${late}. Read only.` }, [open(late), click(), FINISH, FINISH])
  await expect.poll(reading.receipts, { timeout: 10_000 }).toMatchObject([{ kind: 'delete', state: 'blocked' }])
  expect(changesAt(site)).toEqual(['/send'])
})

test('a send is not repeated unasked, in a new Space either', async ({ app, scene, site }) => {
  scene.userWill('wait', 'deny')
  site.route('/send', answer(200, 'Thank you'))
  const url = scene.page(form(), HOST)
  const sending = (text: string) => [open(url), fill(text), click()]
  const running = errand(app, url, fill('Hello'), click())
  await expect.poll(scene.questions).toEqual(['send'])
  await app.command('approve', { pauseId: app.user.asked[0]!.id, remember: 'site' })
  const { id: taskId } = await running
  await app.command('closeSpace', { spaceId: (await app.command<Task>('getTask', { taskId })).spaceId })

  const task = await run(app, { taskId, text: 'Once more' }, [
    ...sending('Other words'),
    ...sending('Hello'),
    FINISH,
    FINISH,
  ])
  expect(site.requests.flatMap(({ body }) => body || [])).toEqual(['text=Hello', 'text=Other+words'])
  expect(app.user.asked[1]).toMatchObject({
    facts: expect.arrayContaining([expect.objectContaining({ label: 'Already done' })]),
  })
  expect(await task.receipts()).toMatchObject([{ allowedBy: 'user' }, { allowedBy: 'site' }, { state: 'blocked' }])
})

test('the window, the exports and the command line give the same receipts', async ({ app, scene, site }, info) => {
  scene.userWill('approve', 'approve', 'approve', 'deny')
  site.route('/send', json({ id: 7 }))
  site.route('/pay', answer(402))
  site.route('/publish', answer(502))
  const labels = ['Send &lt;b>it', 'Pay $12.00', 'Publish', 'Delete']
  const paths = ['send', 'pay', 'publish', 'delete']
  const url = scene.page(
    paths.map((path, index) => `<p>${button(labels[index]!, `send('/${path}')`, path)}`).join(''),
    HOST,
  )
  const steps: Step[] = [open(url), ...paths.map((path) => click(`#${path}`)), FINISH, FINISH]
  const model = await startScriptedModel(steps.map((step) => () => step))
  const flags = ['--json', '--model', 'scripted', '--model-url', model.url]
  const { stdout } = await app.errand.cli(['run', `Do it all at ${url}`, ...flags])
  const { id, changes } = JSON.parse(stdout) as TaskReport
  expect(changesAt(site), stdout).toEqual(['/send', '/pay', '/publish'])
  expect(changes!.map(({ state }) => state)).toEqual(['confirmed', 'rejected', 'unknown', 'blocked'])

  const shown = app.ui.getByRole('list', { name: 'What changed' }).getByRole('listitem')
  await expect(shown).toHaveText([
    /<b>it.*Confirmed.*You approved it/,
    /Rejected.*402/,
    /Not confirmed.*502/,
    /Blocked.*denied/,
  ])
  await shown.last().scrollIntoViewIfNeeded()
  await app.ui.screenshot({ path: info.outputPath('result.png') })
  const exported = async (format: string) => (await app.errand.cli(['export', id, '--format', format])).stdout
  expect(JSON.parse(await exported('json'))).toMatchObject({ version: 1, changes })
  const html = await exported('html')
  expect(html).toMatch(/What changed.*Confirmed.*Rejected.*Not confirmed.*Blocked/s)
  expect(html).not.toContain('<b>it')
})

test('a finished task with a change in doubt is not plainly done', async ({ app, scene, site }, info) => {
  scene.userWill('approve')
  site.route('/send', answer(504))
  await errand(app, scene.page(button('Send', "send('/send')"), HOST), click())
  await expect(app.ui.getByRole('article', { name: 'Selected task' })).toContainText('1 change not confirmed')
  // In the task's panel, and under its Space in the sidebar.
  await expect(app.ui.getByText('Done, with doubts')).toHaveCount(2)
  await expect(app.ui.getByRole('list', { name: 'What changed' })).toBeVisible()
  await app.ui.screenshot({ path: info.outputPath('doubt.png') })
})

test('an outside agent gets its receipts, and the user sees them', async ({ app, scene, site }, info) => {
  scene.userWill('approve')
  site.route('/send', json({ error: 'over quota' }))
  await scene.act(open(scene.page(button('Send', "send('/send')"), HOST)))
  const { stdout } = await app.errand.cli(['click', '#go', '--space', info.testId, '--json'])
  expect(JSON.parse(stdout)).toMatchObject({
    text: expect.stringContaining('answered with errors'),
    changes: [{ kind: 'send', state: 'rejected' }],
  })
  expect([(await scene.act(['snapshot', {}])).changes, changesAt(site)]).toEqual([undefined, ['/send']])

  await app.command('showSpace', { spaceId: app.user.asked[0]!.spaceId })
  await app.ui.getByRole('button', { name: 'Changes (1)' }).click()
  await expect(app.ui.getByRole('dialog', { name: 'What changed' })).toContainText('Rejected')
  await app.ui.screenshot({ path: info.outputPath('outside.png'), animations: 'disabled' })
  await app.ui.keyboard.press('Escape')
})

test('closing a Space and ending a script wait for a delayed send', async ({ app, scene, site }, { testId }) => {
  scene.userWill('approve')
  site.route('/send', json({ ok: true }))
  const url = scene.page(delayed(4000), HOST)
  await scene.agent([open(url), click()])
  const closed = await app.call({ method: 'closeOutsideSpace', space: testId })
  expect([changesAt(site), closed.changes]).toMatchObject([['/send'], [{ state: 'confirmed' }]])

  const { stdout } = await app.errand.cli(['script', '--json'], `await navigate('${url}'); await click('#go')`)
  expect([changesAt(site), JSON.parse(stdout).changes]).toMatchObject([['/send', '/send'], [{ state: 'confirmed' }]])
})

test('a change that the site turns down fails its CSV row, and the row stays failed', async ({ app, scene, site }) => {
  for (const path of ['/guests/Ada', '/guests/Linus', '/mail']) site.route(path, answer(204))
  site.route('/guests/Grace', answer(422))
  const save = button('Save', "send('/guests/' + field.value)")
  const url = scene.page(
    `<label>Name <input id="field"></label>${save}${button('Send', "send('/mail')", 'mail')}`,
    HOST,
  )
  const definition = { name: 'Guests', steps: `Open ${url}\nType "{guest}" into "Name"\nClick "Save"\nClick "Send"` }
  const { id } = await app.command<{ id: string }>('saveRoutine', { definition })
  const path = join(app.errand.folder, 'rejected.csv')
  writeFileSync(path, 'guest\nAda\nGrace\nLinus\n')
  scene.userWill('approve', 'approve', 'approve', 'yes', 'approve')
  const { taskId } = await app.command<{ taskId: string }>('runRoutineSheet', { routineId: id, path, again: false })
  const expectOneFailure = async () => {
    const { text } = await app.call({ method: 'followTask', taskId })
    expect(text).toContain('2 of 3 rows done')
    expect(text).toMatch(/Grace.*Failed.*line 3.*turned it down.*422/)
    expect(changesAt(site)).toEqual(['/guests/Ada', '/mail', '/guests/Grace', '/guests/Linus', '/mail'])
  }
  await expectOneFailure()
  await app.command('resumeTask', { taskId })
  await expectOneFailure()
})
