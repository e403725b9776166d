import { DEFAULT_TASK_SETTINGS } from '../../src/shared/tasks/settings.ts'
import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, paymentPage, posts, test } from './fixtures.ts'

/** Any program that runs as the user can call these, so a new one is added here on purpose. */
const ON_THE_SOCKET = `action awaitChanges closeOutsideSpace status show quit listCache clearCache
  startTask tellTask resumeTask stopTask followTask tasks getTaskExport
  routines showRoutine runRoutine runRoutineSheet saveRoutineFromFile saveTaskAsRoutine scheduleRoutine deleteRoutine
  getRoutinesExport importRoutinesFromFile`.split(/\s+/)

test('the socket offers its own commands and no others, even when there is a window', async ({ windowed }) => {
  const { socket, call } = await windowed.connect()
  const { status, text } = await call({ method: 'constructor' })
  socket.destroy()
  expect(status).toBe('usage')
  expect(/one of (.*)\.$/.exec(text)![1].split(', ').toSorted()).toEqual(ON_THE_SOCKET.toSorted())
})

test('the socket cannot answer a pause, save a password or change a setting', async ({ windowed, site }) => {
  const state = () => windowed.window.evaluate(() => window.errand.call('getState', undefined))
  const { socket, call } = await windowed.connect()
  const act = (action: string, args: object) => call({ method: 'action', action, args, space: 'powers', cwd: '' })
  await act('navigate', { url: paymentPage(site) })
  const paying = act('click', { target: '#pay' })
  await expect.poll(async () => (await state()).pauses).toHaveLength(1)
  const { pauses, logins, model, taskSettings, permissions } = await state()
  const [{ id: pauseId, spaceId }] = pauses

  for (const request of [
    { method: 'approve', pauseId, remember: 'site' },
    { method: 'takeOver', spaceId },
    { method: 'saveLogin', site: site.url('/'), username: 'ada', password: 'walnut-42x' },
    { method: 'chooseModel', kind: 'server', url: site.url('/v1'), name: 'other' },
    { method: 'changeTaskSettings', ...DEFAULT_TASK_SETTINGS, atOnce: 1 },
    { method: 'getState' },
  ])
    expect(await call(request), request.method).toMatchObject({
      status: 'usage',
      text: expect.stringMatching(/^method/),
    })
  expect(await state()).toMatchObject({ pauses, logins, model, taskSettings, permissions })
  expect(posts(site)).toEqual([])

  await windowed.window.getByRole('region', { name: 'Approval' }).getByRole('button', { name: 'Approve' }).click()
  await paying
  socket.destroy()
  expect(posts(site)).toEqual(['/pay'])
})

test("a task from the socket never works in the user's tab", async ({ windowed, site }) => {
  const inWindow = (name: string, input?: object) =>
    windowed.window.evaluate(([command, given]) => window.errand.call(command, given), [name, input])
  const url = site.page('My own page')
  await inWindow('newTab', { address: url })
  const findTab = async () =>
    (await inWindow('getState')).spaces.flatMap(({ tabs }) => tabs).find((tab) => tab.url === url)
  await expect.poll(findTab).toBeDefined()

  const model = await startScriptedModel([() => ['finish', { status: 'failed', answer: 'No page.' }]])
  const { socket, call } = await windowed.connect()
  const request = { text: 'Read this page', tabId: (await findTab()).id, model: 'scripted', modelUrl: model.url }
  expect(await call({ method: 'startTaskInTab', ...request })).toMatchObject({ status: 'usage' })
  const { data } = await call({ method: 'startTask', ...request })
  await call({ method: 'followTask', taskId: data.id })
  socket.destroy()
  expect((await inWindow('getTask', { taskId: data.id })).tabId).toBeUndefined()
  expect(JSON.stringify(model.requests)).not.toContain('My own page')
})
