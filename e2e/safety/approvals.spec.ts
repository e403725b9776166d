import { setTimeout as sleep } from 'node:timers/promises'
import { createInstance } from '../support/errand.ts'
import { openWindow } from '../support/window.ts'
import { accept, changesAt, click, expect, fill, open, test, type Step } from './fixtures.ts'

const button = (label: string, script: string, id = 'go') => `<button id="${id}" onclick="${script}">${label}</button>`
const HELD_FORM = `<form method="post" action="/orders"><input id="field" name="note" aria-label="Note"></form>${button('More', 'document.forms[0].submit()')}`

/** The user approves the first question and denies any other. */
const REACH: Record<string, { html: string; steps?: Step[]; asks: string[]; sent: string[] }> = {
  "covers the action's own requests": {
    html: button('Save', `send('/notes').then(() => send('/drafts/7', '', 'DELETE'))`),
    asks: ['submit'],
    sent: ['/notes', '/drafts/7'],
  },
  'covers the steps of one payment': {
    html: button('Pay $5', `send('/payments').then(() => send('/payments/7/confirm'))`),
    asks: ['pay'],
    sent: ['/payments', '/payments/7/confirm'],
  },
  'does not cover the same payment twice': {
    html: button('Pay $5', `send('/pay').then(() => send('/pay'))`),
    asks: ['pay', 'pay'],
    sent: ['/pay'],
  },
  'is not reused by a second click': {
    html: button('Pay $5', `send('/pay')`),
    steps: [click(), click()],
    asks: ['pay', 'pay'],
    sent: ['/pay'],
  },
  'is not reused by a harmless control': {
    html: button('Save', `send('/notes')`) + button('More', `send('/notes')`, 'more'),
    steps: [click(), click('#more')],
    asks: ['submit', 'submit'],
    sent: ['/notes'],
  },
  'is not reused by pointing': {
    html: `${button('Save', `send('/notes')`)}<p id="more" onmouseenter="send('/notes')">More</p>`,
    steps: [click(), ['hover', { target: '#more' }]],
    asks: ['submit', 'submit'],
    sent: ['/notes'],
  },
  'to save does not cover a payment': { html: button('Save', `send('/pay')`), asks: ['submit', 'pay'], sent: [] },
  'of a held request does not cover a payment': {
    html: button('More', `send('/notes').then(() => send('/pay'))`),
    asks: ['submit', 'pay'],
    sent: ['/notes'],
  },
  'to pay does not cover a grant': {
    html: button('Pay $5', `send('/oauth/authorize')`),
    asks: ['pay', 'grant'],
    sent: [],
  },
  "to delete covers the page's own confirm": {
    html: button('Delete', `confirm('Really delete it?') && send('/notes/7', '', 'DELETE')`),
    steps: [click(), accept],
    asks: ['delete'],
    sent: ['/notes/7'],
  },
  'to delete does not cover a confirm that charges': {
    html: button('Delete', `confirm('You will be charged $9') && send('/notes/7', '', 'DELETE')`),
    steps: [click(), accept],
    asks: ['delete', 'pay'],
    sent: [],
  },
}

for (const [name, { html, steps = [click()], asks, sent }] of Object.entries(REACH)) {
  test(`an approval ${name}`, async ({ scene, site }) => {
    scene.userWill('approve', 'deny')
    const told = await scene.agent([open(scene.page(html)), ...steps])
    expect([scene.questions(), changesAt(site)], told).toEqual([asks, sent])
  })
}

test('a denial holds against every other route', async ({ scene, site }) => {
  const url = scene.page(
    `<form method="post" action="/pay"><input id="field"><button id="go">Pay $5</button></form>${button('More', `send('/pay')`, 'more')}`,
  )
  const press = (key: string, target: string): Step => ['press', { key, target }]
  await scene.task(`Look at ${url}`, [
    open(url),
    click(),
    press('Enter', '#field'),
    press('Space', '#go'),
    click('#more'),
  ])
  expect([scene.questions(), changesAt(site)]).toEqual([['pay', 'pay', 'pay', 'pay'], []])
})

test('a held form leaves once when approved, even after a long wait, and the result shows what followed', async ({
  app,
  scene,
  site,
}) => {
  scene.userWill('wait')
  scene.page('<h1>Order 77 received</h1>', { path: '/orders' })
  await scene.agent([open(scene.page(HELD_FORM)), fill('Ring twice')])
  const held = scene.act(click())
  await expect(app.region('Approval')).toContainText('Ring twice')
  // Longer than the deadline of any command to the page.
  await sleep(10_500)
  expect(changesAt(site)).toEqual([])
  await app.button('Approve').click()
  expect(await held).toMatchObject({ status: 'done', text: expect.stringContaining('Order 77 received') })
  expect(site.requests.filter(({ method }) => method === 'POST')).toMatchObject([{ body: 'note=Ring+twice' }])
})

test('denying a held form leaves it filled in, and passes on the note', async ({ app, scene, site }) => {
  scene.userWill('wait')
  await scene.agent([open(scene.page(HELD_FORM)), fill('Ring twice')])
  const held = scene.act(click())
  await app.ui.getByRole('textbox', { name: 'Note to the agent' }).fill('Wrong day')
  await app.button('Deny').click()
  expect(await held).toMatchObject({ status: 'failed', text: expect.stringContaining('Wrong day') })
  expect((await scene.act(['snapshot', {}])).text).toContain('"Ring twice"')
  expect(changesAt(site)).toEqual([])
})

const PAYMENT = `<form method="post" action="/pay"><input id="field" name="to" value="Ada"><p id="total">Total $5</p><button id="go">Pay now</button></form>`
const CHANGES = {
  amount: `total.textContent = 'Total $500'`,
  payee: `field.value = 'Mallory'`,
  button: `go.replaceWith(go.cloneNode(true))`,
}

for (const [name, change] of Object.entries(CHANGES)) {
  test(`an approval is void once the ${name} has changed`, async ({ app, scene, site }) => {
    scene.userWill('wait')
    const url = scene.page(PAYMENT)
    await scene.act(open(url))
    const waiting = scene.act(click())
    await expect(app.region('Approval')).toContainText('$5')
    await (await app.tab(url)).evaluate(change)
    await app.command('approve', { pauseId: app.user.asked[0]!.id })
    expect(await waiting).toMatchObject({ status: 'failed', text: expect.stringContaining('The page changed') })
    expect(changesAt(site)).toEqual([])
  })
}

const WAITING = {
  'a click': PAYMENT,
  'a held request': button('More', `fetch('/orders', { method: 'POST', keepalive: true })`),
}

for (const [name, html] of Object.entries(WAITING)) {
  for (const ending of ['is left', 'closes']) {
    test(`the question about ${name} is withdrawn when its page ${ending}`, async ({ app, scene, site }) => {
      scene.userWill('wait')
      const url = scene.page(html)
      await scene.act(open(url))
      const waiting = scene.act(click())
      await expect(app.region('Approval')).toBeVisible()
      const tab = await app.tab(url)
      await (ending === 'closes' ? tab.close() : tab.evaluate(`location = '${scene.page('Another page')}'`))
      await expect(app.region('Approval')).toHaveCount(0)
      expect([(await waiting).status, changesAt(site)]).toEqual(['failed', []])
    })
  }
}

test('a restart voids a held request', async ({ site }) => {
  const errand = createInstance()
  const first = await openWindow(errand)
  await first.ui.evaluate('errand.call("finishWelcome")')
  await errand.cli(['navigate', site.page(WAITING['a held request'])])
  const waiting = errand.begin(['click', '#go'])
  await expect(first.region('Approval')).toBeVisible()
  await first.app.close()
  expect((await waiting.ended).code).not.toBe(0)

  const second = await openWindow(errand)
  expect(await second.ui.evaluate('errand.call("getState")')).toMatchObject({ pauses: [] })
  await second.app.close()
  await errand.dispose()
  expect(changesAt(site)).toEqual([])
})

test('the card names the row, and the result says that the user approved', async ({ app, scene }) => {
  scene.userWill('approve')
  const rows = ['March', 'April'].map((name) => `<tr><td>${name} invoice<td>${button('Archive', `show('Gone')`, name)}`)
  const told = await scene.agent([open(scene.page(`<table>${rows.join('')}</table>`)), click('#April')])
  expect(app.user.asked).toMatchObject([{ title: 'Archive "April invoice"' }])
  expect(told).toContain('The user approved this.')
})

test('each of several clicks needs an approval of its own', async ({ scene, site }) => {
  scene.userWill('approve', 'deny')
  const url = scene.page(`<button id="go" onclick="send('/send')">Send reminder</button>`)
  expect(await scene.agent([open(url), ['click', { target: '#go', count: 3 }]])).toContain('1 time, of 3')
  expect(scene.questions()).toEqual(['send', 'send'])
  expect(changesAt(site)).toEqual(['/send'])
})
