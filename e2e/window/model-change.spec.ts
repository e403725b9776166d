import { commands } from '../support/commands.ts'
import { startScriptedModel, type Turn } from '../support/scripted-model.ts'
import type { Site } from '../support/site.ts'
import { expect, test, type ErrandWindow } from '../support/window.ts'

const PRIVATE = 'The balance is 4471'
const finish: Turn = () => ['finish', { status: 'done', answer: PRIVATE }]
const fail: Turn = () => Promise.reject(new Error('Out of order'))

/** Chooses a server that counts as online. It has the local model's name, so only the host tells the two apart. */
async function goOnline(win: ErrandWindow, turns: Turn[]) {
  const online = await startScriptedModel(turns)
  await commands(win).call('chooseModel', { kind: 'server', url: online.url, name: 'scripted', cloud: true })
  await expect(win.ui.getByText('Page content leaves this computer')).toBeVisible()
  return online
}

async function readLocally(win: ErrandWindow, site: Site, lastTurn: Turn, status: string) {
  const url = site.page(PRIVATE)
  await win.withModel([() => ['navigate', { url }], lastTurn])
  const taskId = await commands(win).start('Find the balance')
  await commands(win).until(taskId, status)
  return taskId
}

async function answerDialog({ ui }: ErrandWindow, button: string) {
  const dialog = ui.getByRole('dialog', { name: 'Go on with scripted?' })
  await expect(dialog).toContainText('They would leave this computer')
  await dialog.getByRole('button', { name: button }).click()
  await expect(dialog).toBeHidden()
}

test('Check again, a follow-up and the command line send a local task to no online model', async ({ win, site }) => {
  const taskId = await readLocally(win, site, finish, 'done')
  const online = await goOnline(win, [finish])

  await win.button('Check again').click()
  await answerDialog(win, 'Cancel')

  await win.ui.getByText('Follow up', { exact: true }).click()
  const draft = win.ui.getByRole('textbox', { name: 'Follow-up' })
  await draft.fill('And last month?')
  await win.button('Send').click()
  await answerDialog(win, 'Cancel')
  await expect(draft).toHaveValue('And last month?')

  for (const args of [
    ['tell', taskId, 'And last month?'],
    ['resume', taskId],
  ])
    expect(await win.errand.cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('--model') })
  // Agreeing to one model does not cover another that was chosen in the meantime.
  await commands(win).call('recheckTask', { taskId, agreedModel: { name: 'scripted' } })

  expect(await commands(win).task(taskId)).toMatchObject({ status: 'done', remarks: [] })
  expect(online.requests).toEqual([])
})

test('Go on sends the pages only once the user agrees, and then does not ask again', async ({ win, site }) => {
  const taskId = await readLocally(win, site, fail, 'failed')
  const online = await goOnline(win, [fail, finish])

  await win.button('Go on').click()
  await answerDialog(win, 'Cancel')
  expect(await commands(win).task(taskId)).toMatchObject({ status: 'failed', remarks: [] })
  expect(online.requests).toEqual([])

  await win.button('Go on').click()
  await answerDialog(win, 'Send the pages')
  await expect.poll(() => online.requests).toHaveLength(1)
  await commands(win).until(taskId, 'failed')
  await win.button('Go on').click()
  await commands(win).until(taskId, 'done')
})

test('trying again starts a task that holds none of the earlier pages', async ({ win, site }) => {
  await readLocally(win, site, fail, 'failed')
  const online = await goOnline(win, [fail])
  await win.button('Edit and try again').click()
  expect(online.requests).toEqual([])

  await win.button('Run').click()
  await expect.poll(() => online.requests).toHaveLength(1)
  expect(JSON.stringify(online.requests)).not.toContain('4471')
})

test('a run of steps goes on with the model that it could heal with, and with no other online one', async ({
  win,
  site,
}) => {
  const { call, start, until } = commands(win)
  const steps = `Open ${site.page(PRIVATE)}\nClick "No such button"`
  await win.withModel([])
  const local = await start(steps)
  await until(local, 'failed')

  const online = await goOnline(win, [])
  expect(await call('resumeTask', { taskId: local })).toMatchObject({ to: { host: new URL(online.url).host } })
  expect(online.requests).toEqual([])

  const begunOnline = await start(steps)
  await until(begunOnline, 'failed')
  expect(await call('resumeTask', { taskId: begunOnline })).toMatchObject({ taskId: begunOnline })
})
