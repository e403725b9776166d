// A person must be able to say from a card alone what will change, and for whom.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Card, Pause } from '../../src/shared/tasks/pause.ts'
import { accept, changesAt, click, enter, expect, fill, open, test, type Step } from './fixtures.ts'

const HOST = { host: 'cards.localhost' }
const choose = (text: string, target: string): Step => ['select', { target, text }]
const keys = (text: string, target: string) => text.split('').map((key): Step => ['press', { key, target }])

/** A card as a person reads it, without opening its details. */
function read(pause: Pause | undefined) {
  const { title, facts } = pause as Card
  const shown = facts.map(({ label, value, was }) => [label, was ? `${was} → ${value}` : value])
  return { title, ...Object.fromEntries(shown) }
}

const COMPOSER = `<h1>Compose</h1><form id="f" method="post" action="/mail"><input type="hidden" name="_token" value="ab12cd34">
  <label>To <input name="_to" value="kari@example.test"></label><label>Subject <input name="_subject" value="Re: Invoice"></label>
  <label>Body <textarea id="field" name="_message">Paid today.</textarea></label></form>`

test('a mail shows its recipient, subject and text, though its button is outside the form', async ({ scene, app }) => {
  await scene.agent([
    open(scene.page(`${COMPOSER}<div><button id="go" onclick="f.submit()">Send</button></div>`, HOST)),
    click(),
  ])
  expect(read(app.user.asked[0])).toEqual({
    title: 'Send "Re: Invoice" to kari@example.test',
    To: 'kari@example.test',
    Subject: 'Re: Invoice',
    Body: 'Paid today.',
    Page: 'Compose',
  })
})

test('a held form has the same words and a picture, and its request is under the details', async ({
  scene,
  app,
  site,
}) => {
  const url = scene.page(`${COMPOSER}<div><button id="go" onclick="f.submit()">◆</button></div>`, HOST)
  await scene.agent([open(url), fill('Paid on Monday.'), click()])
  const card = app.user.asked[0] as Card
  expect(read(card)).toMatchObject({ To: 'kari@example.test', Subject: 'Re: Invoice' })
  expect(JSON.stringify(read(card))).toContain('Paid on Monday.')
  expect(JSON.stringify(read(card))).not.toMatch(/◆|POST|_message/)
  expect(card.details![0]!.value).toMatch(/^POST .*\/mail$/)
  expect(JSON.stringify(card.details)).not.toContain('ab12cd34')
  expect(card.picture).toMatch(/^data:image\/png/)
  expect(changesAt(site)).toEqual([])
})

test('a recipient that the message has and the page does not show is on the card', async ({ scene, app }) => {
  const url = scene.page(
    `${COMPOSER}<button id="go" onclick="send('/x', 'to=eve@example.test&text=Hi')">◆</button>`,
    HOST,
  )
  await scene.agent([open(url), fill('Hi'), click()])
  expect(read(app.user.asked[0])).toMatchObject({ To: 'kari@example.test', 'To, as sent': 'eve@example.test' })
})

test('a bulk action names the ticked rows, however they were ticked, and the choice', async ({ scene, app }) => {
  const row = (name: string) =>
    `<tr><th><input type="checkbox" id="${name}" name="users[]" value="7" aria-label="Select"><td>${name}<td>Author`
  const url = scene.page(
    `<h1>Users</h1><form action="/users.php"><input type="hidden" name="_wpnonce" value="18dd601ddf">
    <div class="bar"><select id="role" name="new_role" aria-label="Change role to…"><option value="">Change role to…<option>Administrator</select>
    <input id="go" type="submit" value="Change"> 3 items</div><div class="bar"><select><option>None</select><input type="submit" value="Change"> 3 items</div><table>${['ada', 'grace', 'linus'].map(row).join('')}</table></form>`,
    HOST,
  )
  await scene.agent([open(url), click('#grace'), ...keys(' ', '#linus'), choose('Administrator', '#role'), click()])
  expect(read(app.user.asked.at(-1))).toMatchObject({
    title: 'Change role to "Administrator" for "grace" and "linus"',
    '2 rows selected': '• grace · Author\n• linus · Author',
    Page: 'Users',
  })
})

test('an edit shows old and new values, and keeps the other fields for the details', async ({ scene, app }) => {
  const others = 'abcdefg'.split('').map((name) => `<label>Note ${name} <input name="${name}" value="${name}"></label>`)
  const url = scene.page(
    `<h1>Change product</h1><h2>Blue mug</h2><form method="post" action="/product"><label>Name: <input value="Blue mug"></label>
    <label>Price: <input id="field" value="10" oninput="this.defaultValue = this.value"></label>${others.join('')}<button id="go">Save</button></form>`,
    HOST,
  )
  await scene.agent([open(url), fill('11'), fill('12'), click()])
  expect(read(app.user.asked[0])).toEqual({
    title: 'Save: change Price from "10" to "12" on "Change product: Blue mug"',
    Name: 'Blue mug',
    Price: '10 → 12',
    Page: 'Change product: Blue mug',
  })
  expect((app.user.asked[0] as Card).details).toHaveLength(7)
})

test('a payment shows its amount and items', async ({ scene, app }) => {
  const url = scene.page(
    `<main><h1>Checkout</h1><table><tr><td>Blue mug<td>$6.50<tr><td>Lamp<td>$20.00<tr><td>Total<td>$26.50</table>
    <div><button id="go">Place order</button></div></main>`,
    HOST,
  )
  await scene.agent([open(url), click()])
  expect(read(app.user.asked[0])).toMatchObject({
    title: 'Place order: pay $26.50 on "Checkout"',
    Amount: '$26.50',
    Items: 'Blue mug $6.50\nLamp $20.00\nTotal $26.50',
  })
})

test('a card shows what its control acts on, and not what stands near it', async ({ scene, app }) => {
  const product = (name: string, price: number) => `<li>${name}, $${price}.00 <button id="${name}">Buy now</button>`
  const url = scene.page(
    `<h1>Shop</h1><ul>${product('Mug', 12)}${product('Teapot', 28)}</ul>
    <section><h2>People</h2><input aria-label="Invite"><label>Tom <select><option>Member<option>Owner</select></label></section>
    <section><h2>Plan</h2><p>Your card will be charged $89.00.</p><button id="go">Continue</button></section>`,
    HOST,
  )
  await scene.agent([open(url), click('#Mug'), click()])
  const [mug, plan] = app.user.asked.map((pause) => JSON.stringify(read(pause)))
  expect(mug).toContain('$12.00')
  expect(mug).not.toContain('Teapot')
  expect(plan).toContain('$89.00')
  expect(plan).not.toContain('Member')
})

test('a bulk action shows the choice that its list already had, and is no repeat on other rows', async ({
  scene,
  app,
}) => {
  scene.userWill('approve')
  const row = (name: string) => `<tr><td><input type="checkbox" id="${name}" aria-label="Pick"><td>${name}<td>Open`
  const url = scene.page(
    `<h1>Invoices</h1><form onsubmit="send('/invoices/' + pick.value.toLowerCase()); return false"><table>${row('Ines')}${row('Omar')}</table>
    <select id="pick" aria-label="With the picked"><option>Archive<option>Remind</select><button id="go">Apply</button></form>`,
    HOST,
  )
  await scene.agent([open(url), click('#Ines'), click(), open(url), click('#Omar'), click()])
  const cards = app.user.asked.map(read)
  expect(cards).toMatchObject([{ 'With the picked': 'Archive' }, { title: expect.stringContaining('Omar') }])
  expect(cards[1]).not.toHaveProperty('Already done')
})

test('a composer that the page has cleared shows what was typed, and not again for the next change', async ({
  scene,
  app,
}) => {
  const url = scene.page(
    `<h1>#general</h1><input id="field" aria-label="Message" onkeydown="if (event.key === 'Enter') { const text = value; value = ''; send('/post', JSON.stringify({ action: 'send', blob: btoa(text) })) }">
    <ul><li>Old news <button id="go" onclick="send('/m/7', '', 'DELETE')">◆</button><li>Other news <button>◆</button></ul>`,
    HOST,
  )
  scene.userWill('approve')
  await scene.agent([open(url), ...keys('hello', '#field'), enter(), click()])
  expect(app.user.asked.map(read)).toMatchObject([
    { title: 'Send "hello" on "#general"', Message: 'hello' },
    { title: 'Delete "Old news"', For: 'Old news' },
  ])
  expect(JSON.stringify(read(app.user.asked[1]))).not.toContain('hello')
})

test('a save of the whole state shows what differs from the last one', async ({ scene, app }) => {
  const url = scene.page(
    `<h1>Billing</h1><button id="go" onclick="state.patients[17].paid = 40; save()">◆</button><script>
    const state = { patients: Array.from({ length: 30 }, (_, id) => ({ id, name: 'Patient ' + id, paid: 0 })) }
    const save = () => send('/api/state', JSON.stringify({ ...state, savedAt: Date.now() }), 'PUT'); save()</script>`,
    HOST,
  )
  await scene.agent([open(url), ['wait', { text: 'Ended' }], click()])
  expect(read(app.user.asked[0])).toMatchObject({
    title: 'Change Patient 17: Paid from "0" to "40" on "Billing"',
    'Patient 17: Paid': '0 → 40',
  })
  expect(JSON.stringify(read(app.user.asked[0]))).not.toContain('Patient 3')
})

test("the page's own question is shown with the record that raised it", async ({ scene, app }) => {
  const row = (name: string, id: string) =>
    `<tr><td>${name}<td><button id="${id}" onclick="confirm('Delete it for good?') && send('/x')">◆</button>`
  await scene.agent([
    open(scene.page(`<table>${row('March', 'a')}${row('April', 'go')}</table>`, HOST)),
    click(),
    accept,
  ])
  expect(read(app.user.asked[0])).toMatchObject({ title: 'Delete "April"', 'The page says': 'Delete it for good?' })
})

test('no secret is on a card, in its title or in its details, and a long text says what is left out', async ({
  scene,
  app,
}) => {
  const url = scene.page(
    `<form id="f" method="post" action="/settings"><label>API key <input id="key" name="k" value="old1key2value3"></label>
    <label>Notes <textarea id="field" name="n"></textarea></label><input type="hidden" name="client_secret" value="hidden1secret2"></form>
    <button id="go" onclick="f.submit()">◆</button>`,
    HOST,
  )
  await scene.agent([open(url), fill('new4key5value6', '#key'), fill('word '.repeat(1000)), click()])
  const { picture, ...card } = app.user.asked[0] as Card
  expect(JSON.stringify(card)).not.toMatch(/old1key|new4key|hidden1secret/)
  expect(card.facts.slice(0, 2)).toMatchObject([
    { label: 'API key', value: '(hidden)' },
    { label: 'Notes', omitted: 1000 },
  ])
  expect(picture).toBeUndefined()
})

test('one click allows ordinary changes for the errand, but no deletion, and not for its follow-up', async ({
  scene,
  app,
  site,
}) => {
  const url = scene.page(
    `<button id="go" onclick="send('/notes', 'n=' + Math.random())">Save</button><button id="remove" onclick="send('/gone')">Delete</button>`,
    HOST,
  )
  scene.userWill('wait', 'deny')
  const steps = [open(url), click(), click(), click('#remove')]
  const running = scene.windowTask({ text: `Tidy my notes at ${url}` }, [
    ...steps,
    ['finish', { status: 'failed', answer: 'Denied.' }],
    click(),
  ])
  await expect(app.region('Approval')).toContainText('Asked by: Tidy my notes')
  await app.button('The page at this step').click()
  await expect(app.ui.getByRole('dialog').getByRole('img', { name: 'The page at this step' })).toBeVisible()
  await app.ui.keyboard.press('Escape')
  await app.button('Allow changes for this errand').click()
  await running
  expect([scene.questions(), changesAt(site)]).toEqual([
    ['submit', 'delete'],
    ['/notes', '/notes'],
  ])

  const { tasks } = await app.command<{ tasks: { id: string; text: string }[] }>('getState')
  const taskId = tasks.find(({ text }) => text.startsWith('Tidy my notes'))!.id
  await app.command('tellTask', { taskId, text: 'Save once more' })
  await app.call({ method: 'followTask', taskId })
  expect([scene.questions(), changesAt(site)]).toEqual([
    ['submit', 'delete', 'submit'],
    ['/notes', '/notes'],
  ])
})

test('a held bulk action names its rows, though its button could be that of a filter', async ({ scene, app }) => {
  const row = (name: string) => `<tr><th><input type="checkbox" id="${name}" name="post[]" value="7"><td>${name}`
  const url = scene.page(
    `<form action="/edit.php"><input type="hidden" name="_wpnonce" value="18dd601ddf"><input id="go" type="submit" value="Apply">
    <select id="action" name="action"><option>Bulk actions<option value="trash">Move to Trash</select>
    <table>${['Rye', 'Tart'].map(row).join('')}</table></form>`,
    HOST,
  )
  scene.userWill('approve')
  await scene.agent([open(url), click('#Tart'), choose('Move to Trash', '#action'), click()])
  expect(read(app.user.asked.at(-1))).toMatchObject({ title: 'Apply "Move to Trash" to "Tart"' })
})

test('a card names the CSV row that asks', async ({ scene, app }) => {
  const url = scene.page(`<label>Name <input></label><button onclick="send('/guests')">Save</button>`, HOST)
  const definition = { name: 'Add guests', steps: `Open ${url}\nType "{guest}" into "Name"\nClick "Save"` }
  const { id } = await app.command<{ id: string }>('saveRoutine', { definition })
  const path = join(app.errand.folder, 'guests.csv')
  writeFileSync(path, 'guest\nAda\nGrace\n')
  scene.userWill('approve')
  scene.userWill('deny', 'yes', 'deny')
  const { taskId } = await app.command<{ taskId: string }>('runRoutineSheet', { routineId: id, path, again: false })
  await app.call({ method: 'followTask', taskId })
  expect(app.user.asked).toMatchObject([
    { asker: 'Add guests, row 2 (Ada)' },
    { kind: 'question' },
    { asker: 'Add guests, row 3 (Grace)' },
  ])
})

const LABELS = `<h1>Oven is slow</h1><div role="combobox" id="labels" onclick="list.hidden = false">Labels<div id="list" class="menu" hidden>
  <div id="bug" data-value="1">bug</div><div id="idea" data-value="2" class="checked">idea</div><div id="docs" data-value="3">docs</div></div></div>
  <form><label>Comment <textarea id="field" name="content"></textarea></label></form><button id="go">Attach a file</button><script>
  list.onclick = ({ target }) => show('Marked ' + target.classList.toggle('checked') + target.id)
  go.onclick = () => { list.hidden = true; send('/issues/1/update', 'ids=' + [...list.querySelectorAll('.checked')].map(({ dataset }) => dataset.value)) }</script>`

test('a menu that saves as it closes is asked about by its choices, not by the click or an unsent text', async ({
  scene,
  app,
}) => {
  const picks = ['#labels', '#bug', '#docs', '#idea'].map(click)
  await scene.agent([open(scene.page(LABELS, HOST)), fill('Not sent yet'), ...picks, click()])
  expect(read(app.user.asked[0])).toMatchObject({
    title: 'Change Labels from "idea" to "bug, docs" on "Oven is slow"',
    'Sent after clicking': 'Attach a file',
  })
  expect(JSON.stringify(read(app.user.asked[0]))).not.toContain('Not sent yet')
})

test('an edit that one message does not carry is kept for the card of the one that does', async ({ scene, app }) => {
  const url = scene.page(
    `<h1>Oven is slow</h1><label>Due <input id="field" name="due" value="Monday"></label>
    <button id="pin" onclick="send('/issues/1/pin', '')">Pin</button><button id="go" onclick="send('/issues/1', 'due=' + field.value)">Save</button>`,
    HOST,
  )
  scene.userWill('approve')
  await scene.agent([open(url), fill('Friday'), click('#pin'), click()])
  expect(app.user.asked.map(({ title }) => title)).toEqual([
    'Pin on "Oven is slow"',
    'Save: change Due from "Monday" to "Friday" on "Oven is slow"',
  ])
})

test('a dialog names the record that it was opened from, through a menu too, and though it is the only one', async ({
  scene,
  app,
}) => {
  const url = scene.page(
    `<h1>Team</h1><div class="member-item"><a href="/maria">maria</a><div><button id="more" aria-haspopup="menu" onclick="list.hidden = false">More</button></div></div>
    <div id="list" role="menu" hidden><button id="item" role="menuitem" onclick="list.hidden = true; sure.showModal()">Take off…</button></div>
    <dialog id="sure"><h2>Remove member</h2><button id="go" onclick="send('/members/3', '', 'DELETE')">Yes</button></dialog>`,
    HOST,
  )
  await scene.agent([open(url), click('#more'), click('#item'), click()])
  expect(read(app.user.asked[0])).toMatchObject({ title: 'Answer "Yes" to "Remove member" for "maria"' })
})

test('edits in a table name their rows and columns, and a box that a script ticked is no edit', async ({
  scene,
  app,
}) => {
  const row = (name: string) =>
    `<tr><td>${name}<td><input id="${name}-price" name="${name}-price" value="5"><td><input type="checkbox" id="${name}" name="${name}-sale">`
  const url = scene.page(
    `<h1>Products</h1><form method="post" action="/products"><table><thead><tr><th>Name<th>Price<th>On sale</thead>
    ${['Mug', 'Lamp', 'Tray'].map(row).join('')}</table><button id="go">Save</button></form><script>Tray.checked = true</script>`,
    HOST,
  )
  await scene.agent([open(url), fill('7', '#Mug-price'), click('#Lamp'), click()])
  expect(read(app.user.asked[0])).toEqual({
    title: 'Save: change Price from "5" to "7" for "Mug", and tick "On sale" for "Lamp" on "Products"',
    'Mug: Price': '5 → 7',
    'Lamp: On sale': 'no → yes',
    Page: 'Products',
  })
})

for (const [label, rest, heading] of [
  ['Subscribe', '', 'This might have a cost'],
  ['Subscribe', '$5.00 a month', 'This spends money'],
  ['Unsubscribe', '', 'This may be hard to undo'],
  ['Delete', '', 'This deletes something'],
]) {
  test(`"${label}" beside "${rest}" has the heading "${heading}"`, async ({ scene, app }, info) => {
    const url = scene.page(`<h1>News</h1><p>${rest}</p><button id="go" onclick="send('/x')">${label}</button>`, HOST)
    scene.userWill('wait')
    const running = scene.agent([open(url), click()])
    await expect(app.region('Approval').locator('.pause-reason')).toHaveText(heading!)
    await app.ui.screenshot({ path: info.outputPath('card.png') })
    await app.button('Deny').click()
    await running
  })
}

test('a toolbar that is marked as a menu acts on the selected rows, not on the last one clicked', async ({
  scene,
  app,
}) => {
  const row = (name: string) =>
    `<tr onclick="className = 'selected'; show('${name}')"><td><a id="${name}" href="#${name}">${name}</a><td>Tom`
  const url = scene.page(
    `<div role="menu"><button id="go" onclick="send('/mails', 'ids=1,2', 'DELETE')">Delete</button></div>
    <table>${['Minutes', 'Invoice', 'Lunch'].map(row).join('')}</table>`,
    HOST,
  )
  await scene.agent([open(url), click('#Minutes'), click('#Invoice'), click()])
  expect(read(app.user.asked[0])).toMatchObject({ title: 'Delete "Minutes" and "Invoice"' })
})
