import { reviewSteps } from '../../src/main/routines/language/program.ts'
import { recordTask } from '../../src/main/routines/record/record.ts'
import { exportedTask } from '../../src/main/tasks/export/json-export.ts'
import type { Task } from '../../src/shared/tasks/task.ts'
import { expect, htmlTable, test } from '../support/tasks.ts'

/** The routine's lines after the one that opens the page. */
const linesOf = (task: Task) => recordTask(task).steps.split('\n').slice(1)
const field = (label: string, id: string, more = '') => `<p><input aria-label="${label}" id="${id}" ${more}></p>`
/** A button that adds HTML to the page. */
const button = (label: string, id: string, html: string) =>
  `<p><button id="${id}" onclick="document.body.insertAdjacentHTML('beforeend', '${html}')">${label}</button></p>`

test('links that a step brought up are no sign that it worked', async ({ startTask }) => {
  const { open, act, end } = await startTask('Add the note')
  await open(`<body onkeydown="filters.hidden = false"><h1>Notes</h1>
    <p id="filters" hidden><a href="/all">All</a> <a href="/completed">Completed</a></p>`)
  await act('press', { key: 'Enter' })
  expect(linesOf(end())).toEqual(['Press Enter'])
})

test('values of the task become parameters, dates stay relative, and limits stay', async ({ startTask, site }) => {
  const { act, end, context } = await startTask("Export last month's red socks orders from yesterday. Don't refund")
  const url = site.page(`${field('Search red socks', 'q', 'oninput="found.hidden = false"')}
    <p id="found" hidden><button onclick="this.remove()">Red socks, wool</button></p>${field('Day', 'day')}${field('Note', 'note')}`)
  await act('navigate', { url: `${url}?q=red+socks&from=01%2F02%2F2026&to=2026-02-28&v=2` })
  await act('fill', { target: '#q', text: 'red socks' })
  await act('click', { target: 'button' })
  await act('fill', { target: '#day', text: 'March 9, 2026' })
  await act('fill', { target: '#note', text: '{not a parameter}' })
  context.record({
    type: 'limits_changed',
    limits: [
      { kind: 'never', phrase: 'refund', verb: 'refund', object: '' },
      { kind: 'pause_at', phrase: 'export', verb: 'export', object: '' },
      { kind: 'cap', amount: 12.5, currency: 'EUR' },
      { kind: 'unclear', phrase: 'be careful' },
    ],
  })

  const routine = recordTask(end())
  expect(routine.steps.split('\n')).toEqual([
    `Open ${url}?q={search}&from={start of last month as DD/MM/YYYY}&to={end of last month as YYYY-MM-DD}&v=2`,
    'Type "{search}" into "Search red socks"',
    'Click "{search}, wool"',
    'Type "{date as MMMM D, YYYY}" into "Day"',
    'Type "{{not a parameter}}" into "Note"',
  ])
  expect(routine.values).toEqual({ search: 'red socks', date: 'yesterday' })
  expect(routine.task).toBe(
    "Pause at export. Spend at most 12.50 EUR. Pause at any change. Export last month's {search} orders from {date}. Don't refund",
  )
  expect(reviewSteps(routine.steps).problems).toEqual([])
})

test('a sign-in and a cookie banner are done only when they are there, and no secret is kept', async ({
  startTask,
  site,
}) => {
  const { open, act, end } = await startTask('Sign in as ada with the password tulip-42')
  const next = site.page(`<title>Orders</title>${field('Card number', 'card', 'type="password"')}`)
  await open(
    `<p>We use cookies. <button id="accept" onclick="this.parentNode.remove()">Accept all</button></p>
    ${field('User', 'user')}${field('Password', 'pass', 'type="password"')}<a href="${next}">Sign in</a>`,
    { title: 'Sign in', path: '/login' },
  )
  await act('click', { target: '#accept' })
  await act('fill', { target: '#user', text: 'ada' })
  await act('fill', { target: '#pass', text: 'tulip-42' })
  await act('click', { target: 'a' })
  const task = end()
  // Only a Space with saved logins and a user could take these two steps: one types a handle, and one a card's number.
  const typing = task.steps[3]!
  const withHandle = { ...typing, recorded: { target: typing.recorded!.target, args: { text: '{{password:3}}' } } }
  const card = { ...typing, number: 6, recorded: { ...typing.recorded!, target: { name: 'Card number' } } }

  const signIn = [
    'If it is there, click "Accept all"',
    'If "Password" is there, type "{user}" into "User"',
    'If it is there, type "{password}" into "Password"',
    'If "Password" is there, click "Sign in"',
  ]
  expect(linesOf(task)).toEqual(signIn)
  expect(JSON.stringify(recordTask(task))).not.toContain('tulip-42')
  expect(linesOf({ ...task, steps: [...task.steps.with(3, withHandle), card] })).toEqual([
    ...signIn,
    'Type "{secret card number}" into "Card number"',
  ])
})

test('a value that was copied from a page is read again, and a commit is checked', async ({ startTask }) => {
  const { open, act, end } = await startTask('Pass the tracking number on')
  await open(
    `<p>Tracking number: ZX-4471</p>${field('Note', 'note')}${button('Send', 'send', '<p>Message sent at 10:42</p>')}`,
  )
  await act('fill', { target: '#note', text: 'ZX-4471' })
  await act('click', { target: '#send' })
  expect(linesOf(end())).toEqual([
    'Remember "Tracking number: …" as {copied}',
    'Type "{copied}" into "Note"',
    'Click "Send"',
    'Expect "Message sent at"',
  ])
})

test("a new page's heading is expected only after a step that the user approved", async ({ startTask, site }) => {
  const { open, act, end } = await startTask('Book it')
  await open(`<a href="${site.page('<h1>Your ticket</h1><p>The user approved this.</p>')}">Continue</a>`)
  await act('click', { target: 'a' })
  const task = end()
  expect(linesOf(task)).toEqual(['Click "Continue"'])
  task.steps[1]!.items.unshift({ kind: 'approved' })
  expect(linesOf(task)).toEqual(['Click "Continue"', 'Expect "Your ticket"'])
})

test('what cannot be put in words is a line to correct', async ({ startTask }) => {
  const { open, act, end } = await startTask('Book tomorrow')
  await open(`<div style="height: 150px"></div><script>onclick = ({ x, y }) => x === 30 && y === 40 && document.body.append('March')</script>
    ${button('11', 'day', '<p>Wednesday</p>')}<button id="idle">Idle</button>`)
  await act('click', { target: '30,40' })
  await act('click', { target: '#day' })
  await act('click', { target: '#idle' })
  expect(reviewSteps(recordTask(end()).steps)).toMatchObject({ steps: 1, problems: [{ line: 2 }, { line: 3 }] })
})

test('looking, failing, a wrong turn and a retyped value are left out', async ({ startTask, site }) => {
  const { open, act, attempt, end } = await startTask('Fill it in')
  await open(`<a href="${site.page('<h1>About</h1>')}">About us</a>${field('City', 'city')}`)
  await act('click', { target: 'a' })
  await act('navigate', { url: 'back' })
  await act('snapshot')
  await act('scroll', { direction: 'up' })
  await attempt('click', { target: '#missing' })
  await act('fill', { target: '#city', text: 'Lim' })
  await act('fill', { target: '#city', text: 'Lima' })
  expect(linesOf(end())).toEqual(['Type "Lima" into "City"'])
})

for (const words of [
  'Nothing changed.',
  'download: saved /tmp/a.csv (3 bytes)',
  'v2 &quot;Next&quot; http://a.test/',
]) {
  test(`a page that says ${words} is taken at its effect, not at its word`, async ({ startTask }) => {
    const { open, act, end } = await startTask('Keep the draft')
    await open(button('Keep', 'keep', `<p>Draft saved</p><p>${words}</p>`))
    await act('click', { target: '#keep' })
    expect(linesOf(end())).toEqual(['Click "Keep"', 'Expect "Draft saved"'])
  })
}

test('an element is logged as a query, and exported in words', async ({ startTask }) => {
  const { open, act, end } = await startTask('Greet her')
  const row = (name: string) => `${name}|<button onclick="this.remove()">Say "hi" in the dialog</button>`
  await open(htmlTable('Guest|', row('Ada'), row('Grace')))
  await act('click', { target: 'tr:nth-child(3) button' })
  const task = end()
  const words = String.raw`"Say \"hi\" in the dialog" in the row for "Grace"`
  expect(task.steps[1]!.recorded!.target).toEqual({ name: 'Say "hi" in the dialog', quoted: true, row: 'Grace' })
  expect(exportedTask(task, () => undefined).steps[1]!.deed!.target).toBe(words)
  expect(linesOf(task)).toEqual([`Click ${words}`])
})
