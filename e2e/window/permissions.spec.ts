import { deferred } from '../../src/shared/deferred.ts'
import type { Site } from '../support/site.ts'
import { expect, openWindow, test, type ErrandWindow } from '../support/window.ts'

const PAGE = `<button id=save onclick="fetch('/notes', { method: 'POST', body: 'text=hi' })">Save</button>
  <button id=remove onclick="fetch('/notes', { method: 'DELETE' })">Delete</button>
  <button id=more onclick="fetch('/x7', { method: 'POST', body: 'k=1' })">More</button>
  <button id=pay onclick="fetch('/pay', { method: 'POST' })">Pay $5</button>`

const sent = (site: Site) =>
  site.requests.filter(({ method }) => method !== 'GET').map(({ method, path }) => `${method} ${path}`)

/** Clicks as an outside agent, and answers the card that must come. */
async function clickAndAnswer(win: ErrandWindow, target: string, button: string) {
  const click = win.errand.cli(['click', target])
  await win.picture(`card-${target.slice(1)}`)
  await win.button(button).click()
  return (await click).code
}

test('an approval can be remembered for a site and kind, survives a restart, and can be revoked', async ({
  errand,
  site,
}) => {
  const url = site.page(PAGE)
  const first = await openWindow(errand)
  await first.button('Skip for now').click()
  await errand.cli(['navigate', url])
  expect(await clickAndAnswer(first, '#more', 'This only reads')).toBe(0)
  expect((await errand.cli(['click', '#more'])).code).toBe(0)
  expect(await clickAndAnswer(first, '#save', 'Always on this site')).toBe(0)
  await first.app.close()

  const win = await openWindow(errand)
  await errand.cli(['navigate', url])
  expect((await errand.cli(['click', '#save'])).code).toBe(0)
  expect(await clickAndAnswer(win, '#remove', 'Deny')).toBe(1)
  await win.openSettings('Permissions')
  const permissions = win.region('Remembered permissions').getByRole('listitem')
  await expect(permissions).toHaveText([/Only reads: POST \/x7/, /May make ordinary changes/])
  await permissions.last().scrollIntoViewIfNeeded()
  await win.picture('permissions')
  await permissions.last().getByRole('button', { name: 'Revoke' }).click()
  await expect(permissions).toHaveCount(1)
  expect(await clickAndAnswer(win, '#save', 'Deny')).toBe(1)
  expect(sent(site)).toEqual(['POST /x7', 'POST /x7', 'POST /notes', 'POST /notes'])
  await win.app.close()
})

test('a payment cannot be remembered, and a keystroke meant for something else approves nothing', async ({
  win,
  site,
}) => {
  await win.button('Skip for now').click()
  await win.errand.cli(['navigate', site.page(PAGE)])
  const composer = win.ui.getByRole('textbox', { name: 'Task', exact: true })
  await composer.focus()
  const click = win.errand.cli(['click', '#pay'])
  const approve = win.button('Approve')
  await expect(approve).toBeEnabled()
  await expect(win.region('Approval').getByRole('button', { name: /Allow|Always|only reads/ })).toHaveCount(0)
  await win.ui.keyboard.type('y ')
  await expect(composer).toHaveValue('y ')
  expect(sent(site)).toEqual([])

  await approve.focus()
  await win.ui.keyboard.press('Enter')
  expect((await click).code).toBe(0)
  expect(sent(site)).toEqual(['POST /pay'])
})

test("the user changes a running task's limits, and they bind its next step", async ({ win, site }) => {
  const url = site.page(
    `<button id=one onclick="record('one')">Show one</button><button id=two onclick="record('two')">Expand two</button>`,
  )
  const edited = deferred()
  await win.withModel([
    () => edited.promise.then(() => ['navigate', { url }]),
    () => ['click', { target: '#one' }],
    () => ['click', { target: '#two' }],
    ({ last }) => ['finish', { status: 'done', answer: last }],
  ])
  await win.run(`Open ${url}. Never show anything.`)
  await win.button('Remove Never: show anything').click()
  const field = win.ui.getByRole('textbox', { name: 'Add a limit' })
  await field.fill('be nice')
  await field.press('Enter')
  await expect(win.task.getByRole('alert')).toContainText('Write a limit such as')
  await field.fill("don't expand")
  await field.press('Enter')
  await expect(win.ui.getByRole('list', { name: 'Limits' })).toHaveText(/^Site: 127.0.0.1Never: expand$/)
  await win.picture('limits')
  edited.resolve()
  await expect(win.region('Result')).toContainText('the task says not to "expand"')
  await expect.poll(site.records).toEqual(['one'])
})

test("a page reaches nothing of Errand's, and the window checks what it is sent", async ({ win, site }) => {
  await win.button('Skip for now').click()
  const url =
    site.page(`<script>record([typeof errand, typeof require, typeof process, navigator.userAgent.includes('Electron')])
    navigator.geolocation.getCurrentPosition(() => record('granted'), () => record('refused'))</script>`)
  await win.browseTo(url)
  await win.button('Block').click()
  await expect.poll(site.records).toEqual([['undefined', 'undefined', 'undefined', false], 'refused'])

  const call = (name: string, input: unknown) =>
    win.ui.evaluate(`window.errand.call(${JSON.stringify(name)}, ${JSON.stringify(input)})`)
  await expect(call('constructor', {})).rejects.toThrow('Not allowed')
  await expect(call('approve', { pauseId: 7 })).rejects.toThrow('expected string')
  await expect(call('approve', { pauseId: 'made-up' })).rejects.toThrow('no longer waiting')
  await expect(win.ui.evaluate(`fetch('${site.url('/from-window')}')`)).rejects.toThrow('Failed to fetch')
  expect(site.requests.map(({ path }) => path)).not.toContain('/from-window')
})
