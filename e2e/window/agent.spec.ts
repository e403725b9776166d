import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deferred } from '../../src/shared/deferred.ts'
import { DEFAULT_TASK_SETTINGS } from '../../src/shared/tasks/settings.ts'
import { commands } from '../support/commands.ts'
import { refOf } from '../support/pages.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

const finish =
  (answer: string): Turn =>
  () => ['finish', { status: 'done', answer }]

test('an unseen value goes back once, and done needs a page and the file that was asked for', async ({ win, site }) => {
  const { start, until } = commands(win)
  const url = site.page('Open from 9 to 17')
  const open: Turn = () => ['navigate', { url }]
  const model = await win.withModel([
    open,
    finish('Until 1845.'),
    finish('Until 17.'),
    open,
    finish('Until 1845.'),
    finish('Until 1845.'),
    finish('All done.'),
    finish('All done.'),
    open,
    finish('Saved.'),
    finish('Saved.'),
  ])
  expect((await until(await start('Find the hours'), 'done')).result).toMatchObject({
    answer: 'Until 17.',
    unverified: [],
  })
  expect(model.requests[2]!.messages.at(-1)!.content).toContain('No page showed: 1845')
  expect((await until(await start('Find the hours'), 'done')).result.unverified).toEqual(['1845'])
  expect((await until(await start('Find the hours'), 'failed')).result.answer).toContain('No page was read')
  expect((await until(await start('Download the hours as a CSV'), 'failed')).result.answer).toContain('none was saved')
})

test('a correction drops the calls made before it, and a stale ref brings a fresh snapshot', async ({ win, site }) => {
  const { start, until, call } = commands(win)
  const url = site.page(`<button onclick="record('red')">Red</button><button onclick="record('blue')">Blue</button>`)
  const [thinking, corrected] = [deferred(), deferred()]
  const model = await win.withModel([
    () => ['navigate', { url }],
    async ({ last }) => {
      thinking.resolve()
      await corrected.promise
      return ['click', { target: refOf(last, 'Red') }]
    },
    () => ['click', { target: '@99' }],
    ({ last }) => ['click', { target: refOf(last, 'Blue') }],
    finish('Picked blue.'),
  ])
  const taskId = await start('Pick red')
  await thinking.promise
  await call('tellTask', { taskId, text: "No, blue. Don't archive anything" })
  corrected.resolve()
  expect((await until(taskId, 'done')).limits).toContainEqual({
    kind: 'never',
    phrase: 'archive anything',
    verb: 'archive',
    object: '',
  })
  expect(model.requests[2]!.messages.at(-1)!.content).toContain('No, blue.')
  await expect.poll(site.records).toEqual(['blue'])
})

test('a task goes on after its model fails, takes a follow-up after a restart, and checks again', async ({
  errand,
  site,
}) => {
  const first = await openWindow(errand)
  let price = 12
  const url = site.route('/price', (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`Price: $${price} <button onclick="fetch('/archived')">Archive</button>`),
  )
  const model = await first.withModel([
    () => ['navigate', { url }],
    () => Promise.reject(new Error('Out of order')),
    finish('It costs $12.'),
    () => ['navigate', { url }],
    ({ last }) => ['click', { target: refOf(last, 'Archive') }],
    ({ last }) => ['finish', { status: 'failed', answer: last }],
    finish('It costs $12.'),
    finish('It costs $15.'),
  ])
  const taskId = await commands(first).start(`Find the price at ${url} and don't archive`)
  await commands(first).until(taskId, 'failed')
  await commands(first).call('resumeTask', { taskId })
  await commands(first).until(taskId, 'done')
  expect(site.requests).toHaveLength(1)
  await first.app.close()

  price = 15
  const second = await openWindow(errand)
  const { call, until } = commands(second)
  await call('tellTask', { taskId, text: 'Now tidy up' })
  expect((await until(taskId, 'failed')).result.answer).toContain('Refused')
  expect(JSON.stringify(model.requests[3])).toContain('You answered: It costs $12.')
  await call('recheckTask', { taskId })
  expect((await until(taskId, 'done')).result).toMatchObject({ answer: 'It costs $15.', unverified: [] })
  expect(site.requests.map(({ path }) => path)).not.toContain('/archived')

  expect(await call('searchTasks', { query: 'COSTS price' })).toHaveLength(1)
  await call('deleteTask', { taskId })
  expect(storedBytes(errand)).not.toContain('It costs')
  await second.app.close()
})

test('the agent reads and uploads an attached file, and no other', async ({ win, site }) => {
  const { start, until } = commands(win)
  const [attached, other] = ['cities.csv', 'diary.txt'].map((name) => join(win.errand.folder, name))
  writeFileSync(attached!, Buffer.from('City;Code\r\nSão Paulo;7\r\n', 'latin1'))
  writeFileSync(other!, 'Private')
  const url = site.page(`<label>List <input type=file onchange="record(this.files[0].name)"></label>`)
  const model = await win.withModel([
    () => ['read_file', { name: 'cities.csv' }],
    () => ['navigate', { url }],
    ({ all }) => ['upload', { target: refOf(all, 'List'), files: [other] }],
    ({ all }) => ['upload', { target: refOf(all, 'List'), files: ['cities.csv'] }],
    finish('Attached.'),
  ])
  const task = await until(await start(`Give my list to ${url}`, { files: [attached] }), 'done')
  expect(model.requests[1]!.messages.at(-1)!.content).toContain('|São Paulo|7|')
  expect(model.requests[3]!.messages.at(-1)!.content).toContain('only these files')
  expect(task.pauses).toEqual([])
  await expect.poll(site.records).toEqual(['cities.csv'])
})

test("a task works in the user's own tab as it stands, gives it back, and saves the picture asked for", async ({
  win,
  site,
}) => {
  const { start, until, call } = commands(win)
  await win.withModel([({ last }) => ['fill', { target: refOf(last, 'Town'), text: 'Lima' }], finish('Filled in.')])
  await win.browseTo(site.page(`<label>Name <input></label><label>Town <input></label>`))
  const page = await win.tab('/page-1')
  await page.getByLabel('Name').fill('Half done')
  const [{ id: spaceId, activeTabId: tabId }] = (await call('getState')).spaces

  const task = await until(await start('Fill in the town and take a screenshot', { tabId }), 'done')
  await expect(page.getByLabel('Name')).toHaveValue('Half done')
  await expect(page.getByLabel('Town')).toHaveValue('Lima')
  expect(await call('getState')).toMatchObject({ activeSpaceId: spaceId, spaces: [{ activeTabId: tabId }] })
  expect(readFileSync(task.files[0].path).subarray(1, 4).toString()).toBe('PNG')
  await expect
    .poll(() => call('getStepPicture', { taskId: task.id, step: 2 }))
    .toMatch(/^data:image\/jpeg;base64,.{500}/)
})

test('tasks beyond the set number wait their turn, and one that reaches its limit can go on', async ({ win, site }) => {
  const { start, until, call, task } = commands(win)
  const release = deferred()
  const open: Turn = () => ['navigate', { url: site.page('Hello') }]
  const model = await win.withModel([
    async () => (await release.promise, ['ask_user', { question: 'Which one?' }]),
    open,
    open,
    finish('Hello.'),
  ])
  await call('changeTaskSettings', { ...DEFAULT_TASK_SETTINGS, atOnce: 1, steps: 2 })
  const [asking, waiting] = [await start('Ask me'), await start('Say hello')]
  await expect.poll(() => model.requests.length).toBe(1)
  expect(await task(waiting)).toMatchObject({ status: 'running', queued: true })

  release.resolve()
  await until(asking, 'needs_user')
  expect((await until(waiting, 'stopped')).result.answer).toContain('limit of 2 steps')
  await call('resumeTask', { taskId: waiting })
  await until(waiting, 'done')
})

test('a follow-up never sees where the user has since gone, and a password found out late leaves the log', async ({
  win,
  site,
}) => {
  const { start, until, call } = commands(win)
  const model = await win.withModel([
    ({ last }) => ['fill', { target: refOf(last, 'Key'), text: 'walnut-42x' }],
    finish('Typed.'),
    finish('Nothing more.'),
  ])
  await win.browseTo(site.page(`<label>Key <input type="password"></label>`))
  await win.tab('/page-1')
  const [{ activeTabId: tabId }] = (await call('getState')).spaces
  const taskId = await start('Sign in with walnut-42x', { tabId })
  await until(taskId, 'done')
  expect(storedBytes(win.errand).includes('walnut-42x')).toBe(false)

  await win.browseTo(site.page('A private letter', { host: 'one.localhost' }))
  await win.tab('/page-2')
  await call('tellTask', { taskId, text: 'Anything else?' })
  await expect.poll(() => model.requests.length).toBe(3)
  expect(JSON.stringify(model.requests)).not.toContain('private letter')
})
