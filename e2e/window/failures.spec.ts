import { PRACTICE_LOGIN } from '../../resources/practice-site/index.ts'
import { refOf } from '../support/pages.ts'
import type { Turn } from '../support/scripted-model.ts'
import { startSite } from '../support/site.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

/** The address of a server that this test has just closed. */
async function closedServer() {
  const site = await startSite()
  site.close()
  return site.url('')
}

const never: Turn = () => new Promise(() => {})

test('an empty or overlong task gets a message, and its text stays', async ({ win }) => {
  await win.withModel([])
  await win.run('   ')
  await expect(win.ui.getByRole('alert')).toContainText('The task is empty')
  await win.picture('empty-task')
  await win.run('x'.repeat(8001))
  await expect(win.ui.getByRole('alert')).toContainText('the limit is 8000')
  await expect(win.ui.getByRole('textbox', { name: 'Task', exact: true })).toHaveValue('x'.repeat(8001))
})

test('a model that cannot be reached fails the task, whose text can be tried again', async ({ win }) => {
  await win.useServer(`${await closedServer()}/v1`)
  await expect(win.ui.getByRole('alert')).toContainText('cannot be reached')
  await expect(win.ui.getByRole('group', { name: 'Chosen model' })).not.toContainText('scripted')
  await win.button('Use it anyway').click()
  await win.button('Skip for now').click()
  await win.run('Find the opening hours')
  await expect(win.status).toHaveText('Failed', { timeout: 20_000 })
  await expect(win.region('Result')).toContainText(/reach/)
  await win.picture('model-unreachable')
  await win.button('Edit and try again').click()
  await expect(win.ui.getByRole('textbox', { name: 'Task', exact: true })).toHaveValue('Find the opening hours')
})

test('a page that does not load is explained, to the model and to the user', async ({ win }) => {
  const url = await closedServer()
  await win.withModel([() => ['navigate', { url }], ({ last }) => ['finish', { status: 'failed', answer: last }]])
  await win.run(`Open ${url}`)
  await expect(win.region('Result')).toContainText('nothing answers at that address')

  await win.browseTo(url)
  await expect(win.ui.getByRole('main')).toContainText('Nothing answers at that address')
  await win.picture('load-error')
})

test('a malformed reply is never run: the model is told, and three in a row end the task', async ({ win, site }) => {
  const cutOff: Turn = () => ['navigate', `{"url": "${site.page('Hello')}`]
  const model = await win.withModel([
    cutOff,
    () => ['fly', {}],
    () => ['click', { button: 7 }],
    cutOff,
    () => 'Hm.',
    cutOff,
  ])
  await win.run('Say hello')
  await expect(win.region('Result')).toContainText("The model's replies could not be used")
  await expect(win.task).toContainText('Say hello')
  expect(site.requests).toEqual([])
  const told = model.requests.map(({ messages }) => messages.at(-1)!.content)
  expect(told[2]).toContain('There is no tool fly')
  expect(told[3]).toContain('target is missing')
})

test("a model's or a page's markup stays text", async ({ win, site }) => {
  const url = site.page(`<title>&lt;img src=x onerror=alert(1)></title>Hello`)
  const answer = `![pixel](${site.url('/pixel')}) <img src="${site.url('/pixel')}"> [run](javascript:alert(1))`
  await win.withModel([() => ['navigate', { url }], () => ['finish', { status: 'done', answer }]])
  await win.run('Say hello')
  await expect(win.status).toHaveText('Done')
  await expect(win.region('Result').locator('img, a[href^=javascript]')).toHaveCount(0)
  expect(site.requests.map(({ path }) => path)).not.toContain('/pixel')
})

test('a password in a task is typed, and is nowhere in the data folder', async ({ win }) => {
  const { email, password } = PRACTICE_LOGIN
  await win.withModel([
    () => ['navigate', { url: `${win.practiceUrl}/sign-in` }],
    ({ last }) => [
      ['fill', { target: refOf(last, 'Email'), text: email }],
      ['fill', { target: refOf(last, 'Password'), text: password }],
      ['press', { key: 'Enter' }],
    ],
    ({ last }) => ['fill', { target: refOf(last, 'One-time code'), text: '000000' }],
  ])
  await win.run(`Sign in to the practice site as ${email} with the password ${password}`)
  await expect(win.region('Handover')).toContainText('one-time code')

  await win.app.evaluate(({ session }) => session.defaultSession.flushStorageData())
  const bytes = storedBytes(win.errand)
  expect(bytes.includes(email)).toBe(true)
  expect(bytes.includes(password)).toBe(false)
})

test('tasks, the model and a draft survive a restart, and an interrupted task is not resumed', async ({
  errand,
  site,
}) => {
  const first = await openWindow(errand)
  const url = site.page('Open from 9 to 17')
  await first.withModel([() => ['navigate', { url }], () => ['finish', { status: 'done', answer: 'Until 17.' }], never])
  await first.run('Find the hours')
  await expect(first.status).toHaveText('Done')
  await first.run('Think for ever')
  await expect(first.status).toHaveText('Working')
  await first.picture('working')
  await first.ui.getByRole('textbox', { name: 'Task', exact: true }).fill('A draft')
  await first.app.close()

  const second = await openWindow(errand)
  await expect(second.ui.getByRole('textbox', { name: 'Task', exact: true })).toHaveValue('A draft')
  await expect(second.ui.getByRole('complementary', { name: 'Tasks' })).toContainText('scripted')
  const earlier = second.ui.getByRole('list', { name: 'Earlier tasks' })
  await expect(earlier.getByRole('listitem')).toHaveText([/Think for ever.*Stopped/s, /Find the hours.*Done/s])
  await second.picture('earlier-tasks')
  await earlier.getByText('Find the hours').click()
  await expect(second.region('Result')).toContainText('Open from 9 to 17')
  await second.app.close()
})
