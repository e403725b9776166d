import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deferred } from '../../src/shared/deferred.ts'
import { checkScreen } from '../support/accessibility.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, test } from '../support/window.ts'

const HOURS = '<title>Hours</title><h1>Hours</h1><p>Monday: until 17:30<p>Sunday: until 13:00'
const never: Turn = () => new Promise(() => {})
const finish =
  (answer: string): Turn =>
  () => ['finish', { status: 'done', answer }]

test('a task is corrected, followed up, checked again, found and deleted', async ({ win, site }) => {
  const url = site.page(HOURS)
  const corrected = deferred()
  const model = await win.withModel([
    () => corrected.promise.then(() => ['navigate', { url }]),
    ({ all }) => (all.includes('13:00') ? ['snapshot', {}] : ['navigate', { url }]),
    finish('On Sunday it closes at 1 pm.'),
    finish('On Monday it closes at 5:30 pm.'),
    finish('It is still 5:30 pm.'),
  ])
  await win.resize(1024, 700)
  const field = (name: string) => win.ui.getByRole('textbox', { name, exact: true })
  await win.run(`When does ${url} close?`)
  await expect(win.ui.getByRole('radio', { name: 'New task' })).toBeChecked()
  await win.ui.getByRole('radio', { name: 'Correct this one' }).check()
  await expect(field('Correction')).toBeFocused()
  await win.ui.keyboard.type('I meant on Sunday\n')
  const steps = win.ui.getByRole('list', { name: 'Steps' })
  await expect(steps).toContainText('I meant on Sunday')
  await win.picture('panel-correction')
  corrected.resolve()

  await expect(win.region('Result')).toContainText('On Sunday')
  expect(JSON.stringify(model.requests.at(-1))).toContain('I meant on Sunday')
  await field('Follow-up').fill('And on Monday?')
  await win.button('Send').click()
  await expect(win.region('Result')).toContainText('On Monday')
  await checkScreen(win, 'panel-follow-up')
  await win.button('Check again').click()
  await expect(win.button('5:30 pm: Seen on a page').last()).toBeVisible()
  await expect(win.region('Result')).toContainText('It is still')
  await expect(steps).toContainText(/I meant.*Open.*On Sunday.*And on Monday.*On Monday.*Check again.*Look at/s)

  await win.button('All tasks').click()
  await expect(field('Task')).toBeVisible()
  const search = win.ui.getByRole('searchbox', { name: 'Search tasks' })
  await search.fill('kettle')
  await expect(win.ui.getByText('No task matches')).toBeVisible()
  await search.fill('sunday')
  await win.picture('panel-search')
  await win.ui.getByRole('list', { name: 'Earlier tasks' }).getByRole('button').press('Enter')
  await expect(win.button('All tasks')).toBeFocused()
  await win.button('More for this task').click()
  await win.ui.getByRole('menuitem', { name: 'Delete task' }).click()
  await win.button('Delete').click()
  await expect(win.ui.getByText('No tasks yet')).toBeVisible()
  expect(JSON.parse((await win.errand.cli(['tasks', '--json'])).stdout)).toEqual([])
})

test('the composer helps to write a task, and gives it files and the current tab', async ({ win, site }) => {
  const model = await win.withModel([finish('Part 7731 is ready until 17:30.')])
  await win.resize(1024, 700)
  await expect(win.button('Use the current tab')).toBeDisabled()
  await win.ui.mouse.move(10, 10)
  await win.browseTo(site.page(HOURS))
  await win.button('New task').click()
  const field = win.ui.getByRole('textbox', { name: 'Task', exact: true })
  await field.fill('When can I fetch these parts')
  await win.button('Help me write it').click()
  await win.button('Limits').click()
  await win.button('+ Don’t delete anything.').click()
  await win.ui.keyboard.type('archive')
  await expect(field).toHaveValue('When can I fetch these parts. Don’t archive anything.')

  const [chosen, dropped] = ['parts.csv', 'notes.txt'].map((name) => join(win.errand.folder, name)) as [string, string]
  writeFileSync(chosen, 'Part;Count\n7731;2\n')
  writeFileSync(dropped, 'Ask at the counter')
  await win.chooseFile(chosen)
  await win.button('Attach files').click()
  const box = (await field.boundingBox())!
  const session = await win.app.context().newCDPSession(win.ui)
  const drag = { x: box.x + 20, y: box.y + 10, data: { items: [], files: [dropped], dragOperationsMask: 1 } }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, ...drag })
  await win.button('Use the current tab').click()
  await expect(win.ui.getByRole('list', { name: 'With this task' }).getByRole('listitem')).toHaveText([
    'Hours',
    'parts.csv',
    'notes.txt',
  ])
  await expect(win.ui.getByRole('list', { name: 'Limits of this task' })).toHaveText('Never: archive anything')
  await checkScreen(win, 'panel-composer')

  await win.button('Run').click()
  await expect(win.button('7731: From you')).toBeVisible()
  await expect(win.button('17:30: Seen on a page')).toBeVisible()
  await expect(win.ui.getByRole('list', { name: 'Attached' })).toHaveText(/parts.csv.*notes.txt/)
  await expect(win.ui.getByRole('list', { name: 'With this task' })).toHaveCount(0)
  expect(model.requests).toHaveLength(1)
})

test('tasks beyond the set number wait, and a stopped one can go on', async ({ win, site }) => {
  const url = site.page(HOURS)
  const model = await win.withModel([never, () => ['navigate', { url }], finish('Until 17:30.'), never])
  await win.openSettings('Tasks')
  const atOnce = win.ui.getByRole('spinbutton', { name: 'Tasks at once' })
  await atOnce.fill('0')
  await atOnce.press('Enter')
  await expect(win.ui.getByRole('alert')).toContainText('from 1 to 16')
  await atOnce.fill('1')
  await atOnce.press('Enter')
  await expect(win.ui.getByRole('alert')).toHaveCount(0)

  await win.run('Think for ever')
  await expect.poll(() => model.requests).toHaveLength(1)
  await win.run(`Read ${url}`)
  await expect(win.status).toHaveText('Waiting')
  await win.picture('panel-waiting')
  await win.button('All tasks').click()
  const tasks = win.ui.getByRole('list', { name: 'Earlier tasks' }).getByRole('button')
  await expect(tasks).toHaveText([/Waiting/, /Working/])
  await tasks.last().click()
  await win.button('Stop').click()
  await expect.poll(() => model.requests).toHaveLength(3)
  await win.picture('panel-stopped')
  await win.button('Go on').click()
  await expect(win.status).toHaveText('Working')
  await expect.poll(() => JSON.stringify(model.requests[3])).toContain('Think for ever')
})
