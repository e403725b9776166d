import { commands } from '../support/commands.ts'
import { testWithKeyring as test } from '../support/keyring.ts'
import { refOf } from '../support/pages.ts'
import type { Turn } from '../support/scripted-model.ts'
import { expect, storedBytes } from '../support/window.ts'

const EMAIL = 'reader@mail.example'
const FORM = `<label>Email address <input onchange="record(this.value)" oninput="record(this.value)"></label>`
const open =
  (url: string): Turn =>
  () => ['navigate', { url }]
const ask: Turn = () => ['my_details', {}]
const giveUp: Turn = () => ['finish', { status: 'failed', answer: 'That is all.' }]

test('details are entered and deleted in Settings, and a form gets only those that it asks for', async ({
  win,
  site,
}) => {
  const { start, until } = commands(win)
  const url = site.page(FORM)
  const model = await win.withModel([
    open(url),
    ask,
    ({ all, last }) => ['fill', { target: refOf(all, 'Email address'), text: /Email: (.*)/.exec(last)![1] }],
    giveUp,
  ])
  await win.openSettings('Your details')
  const save = async (kind: string, values: Record<string, string>) => {
    await win.ui.getByLabel('Kind of detail').selectOption({ label: kind })
    for (const [name, value] of Object.entries(values))
      await win.ui.getByRole('textbox', { name, exact: true }).fill(value)
    await win.button('Save detail').click()
  }
  const rows = win.ui.getByRole('list', { name: 'Your details' }).getByRole('listitem')
  await save('Email', { Email: EMAIL })
  await expect(rows).toHaveCount(1)
  await save('Preference', { Label: 'Visa', Preference: '4242 4242 4242 4242' })
  await expect(win.ui.getByRole('alert').filter({ hasText: 'card numbers are not kept' })).toBeVisible()
  await save('Address', { Label: 'Home', Street: '12 Quillon Row', City: 'Leeds' })
  await expect(rows).toHaveText([/Email/, /Street \(Home\)/, /City \(Home\)/])
  await win.picture('details-settings')

  await until(await start(`Sign up at ${url}`), 'failed')
  await expect.poll(site.records).toContain(EMAIL)
  await expect(win.task).toContainText(/Use your details on 127\.0\.0\.1(:\d+)?: Email/)
  expect(model.requests.map((each) => JSON.stringify(each).includes('my_details'))).toEqual([false, true, true, true])
  expect(JSON.stringify([model.requests.slice(0, 2), model.sideQuestions])).not.toContain(EMAIL)
  expect(JSON.stringify(model.requests)).not.toContain('Quillon')

  await win.openSettings('Your details')
  await win.button('Delete Street (Home)').click()
  await expect(rows).toHaveCount(2)
  expect(/Quillon|Leeds/.test(storedBytes(win.errand))).toBe(false)
})

test('details reach no unnamed site unseen, and no task of an outside agent', async ({ win, site }) => {
  const { start, until, call } = commands(win)
  const [named, other] = [site.page(FORM), site.page(FORM, { host: 'one.localhost' })]
  const carrying = site.url(`/collect?to=${EMAIL}`, 'two.localhost')
  const forOutsider = [open(named), ask, giveUp]
  const model = await win.withModel([...forOutsider, open(other), ask, open(named), ask, open(carrying), giveUp])
  await call('saveDetails', { details: [{ kind: 'email', label: '', value: EMAIL }] })
  await win.errand.cli(['run', `Sign up at ${named}`])
  expect(model.requests[2]!.messages.at(-1)!.content).toContain('No saved detail')

  const taskId = await start(`Sign up at ${named}`)
  const card = win.region('Approval')
  await expect(card).toContainText(/Fill in your details.*one\.localhost.*Email/, { timeout: 30_000 })
  await win.picture('details-card')
  await win.button('Deny').click()
  await expect(card).toContainText('could carry your details', { timeout: 30_000 })
  await win.button('Deny').click()
  await until(taskId, 'failed')
  expect(model.requests.findIndex((each) => JSON.stringify(each).includes(EMAIL))).toBe(7)
  expect(site.requests.filter(({ path }) => path.startsWith('/collect'))).toEqual([])
  for (const args of [
    ['export', taskId],
    ['tell', taskId, 'Which address was it?'],
  ]) {
    const { stdout, stderr } = await win.errand.cli(args)
    expect(stdout + stderr).toContain("only in Errand's window")
  }
})
