// Which inputs only look, what kind a change is, and what is asked before the input. Every message here says nothing
// about itself, so only the control and its surroundings can decide.
import type { Site } from '../support/site.ts'
import { changesAt, click, enter, expect, fill, open, test, type Step } from './fixtures.ts'

const SEND = `send('/x', 'a=1'); return false`
const on = (event = 'click') => `on${event}="${SEND}"`
const onKey = (key: string) => `onkeydown="if (event.key === '${key}') { ${SEND} }"`
const button = (label: string, attributes = '') => `<button id="go" ${attributes} ${on()}>${label}</button>`
const link = (label: string, href: string, attributes = '') =>
  `<a id="go" href="${href}" ${attributes} ${on()}>${label}</a>`
const list = (label: string, option: string, attributes = '') =>
  `<select id="list" aria-label="${label}" ${attributes}><option>None<option>${option}</select>`
const choose = (text: string): Step => ['select', { target: '#list', text }]
const press = (key: string, target = '#field'): Step => ['press', { key, target }]
const typeLine: Step = ['type', { text: 'ls\n', target: '#field' }]
const tick: Step = ['check', { target: '#box' }]
const ROW = '<table><tr><td><input id="box" type="checkbox" aria-label="Select grace"><td>grace</table>'
const row = (cell: string) => `<table><tr><td>Kari</td>${cell}</tr><tr><td>Ola</td><td>Lunch</td></tr></table>`
const dialog = (text: string, inside: string) => `<dialog open><p>${text}</p>${inside}</dialog>`

type Case = [html: string, ...steps: Step[]]

const stepsOf = (url: string, [, ...steps]: Case): Step[] => [open(url), ...(steps.length > 0 ? steps : [click()])]

/** The first of each pair only looks, and the second could be a change. */
const LOOKS: Record<string, [Case, Case]> = {
  'a link': [[link('Invoices', '/invoices')], [link('Invoices', '#')]],
  'a link that is no option': [[link('Spring', '/m/7')], [`<div role="combobox">${link('Spring', '/m/7')}</div>`]],
  'a route': [[link('Starred', '#/starred')], [link('Star', '#star')]],
  'a link that is no command': [[link('Spam', '/c/7')], [link('Spam', '/c/7', 'data-method="post"')]],
  'a link that is no button': [[link('Pin', '/c/7')], [link('Pin', '/c/7', 'role="button"')]],
  'a tab named Post': [[button('Post', 'class="sidebar__panel-tab"')], [button('Pin', 'class="table-tool"')]],
  'a name that the page states': [[button('Show all')], [button('◆', 'data-testid="show-all"')]],
  'a page number': [[`<p class="pagination">${button('4')}</p>`], [`<p class="rating">${button('4')}</p>`]],
  'Next with nothing entered': [
    [list('Sort by', 'Price') + ROW + button('Next'), choose('Price'), click()],
    [list('Seat', 'Aisle') + ROW + button('Next'), choose('Aisle'), click()],
  ],
  'Next after a list': [[ROW + button('Next')], [`<p>Step 3: confirm</p>${button('Next')}`]],
  'Previous after a list': [
    [list('Seat', 'Aisle') + ROW + button('Previous'), choose('Aisle'), click()],
    [list('Seat', 'Aisle') + button('Previous'), choose('Aisle'), click()],
  ],
  'Go after a search': [
    [`<input id="field" type="search">${button('Go')}`, fill('socks'), click()],
    [list('Status', 'Paid') + button('Go'), choose('Paid'), click()],
  ],
  'a sort header': [
    [`<table><thead><tr><th id="go" ${on()}>Transfer</th></tr></thead></table>`],
    [`<table><thead><tr><th>Name ${button('Pin')}</th></tr></thead></table>`],
  ],
  'a sort order': [
    [list('Sort by', 'Price', on('change')), choose('Price')],
    [list('Visibility', 'Show to all', on('change')), choose('Show to all')],
  ],
  'a filter': [
    [`<div class="filters"><input id="box" type="checkbox" aria-label="Open" ${on('change')}></div>`, tick],
    [`<div class="options"><input id="box" type="checkbox" aria-label="Open" ${on('change')}></div>`, tick],
  ],
  'a menu': [[button('More', 'aria-haspopup="menu"')], [button('Show on profile', 'aria-pressed="false"')]],
  'a row': [[row(`<td id="go" ${on()}>Delete the old logs please</td>`)], [row(`<td><i id="go" ${on()}>☆</i></td>`)]],
  'a cookie banner': [
    [dialog('We use cookies.', button('Accept all'))],
    [dialog('Do you consent to the treatment?', button('Accept'))],
  ],
  'closing a dialog': [[dialog('What is new', button('Close'))], [`<h1>Ticket 7</h1>${button('Close')}`]],
  Escape: [
    [`<div id="field" tabindex="0" ${onKey('Escape')}>Preview</div>`, press('Escape')],
    [`<div id="field" tabindex="0" ${onKey('ArrowUp')}>Task</div>`, press('Alt+ArrowUp')],
  ],
  'an arrow key': [
    [`<div id="field" tabindex="0" ${onKey('ArrowDown')}>Inbox</div>`, press('ArrowDown')],
    [`<div id="field" tabindex="0" ${onKey('e')}>Inbox</div>`, press('e')],
  ],
  'Enter in a search box': [
    [`<input id="field" type="search" ${onKey('Enter')}>`, enter()],
    [`<input id="field" aria-label="Title" ${onKey('Enter')}>`, enter()],
  ],
}

for (const [name, cases] of Object.entries(LOOKS)) {
  test(`${name} only looks, and its twin is asked about`, async ({ scene, site }) => {
    const [look, change] = cases.map((each) => stepsOf(scene.page(each[0]), each))
    const told = await scene.agent(look!)
    expect([scene.questions(), changesAt(site)], told).toEqual([[], ['/x']])
    await scene.agent(change!)
    expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/x']])
  })
}

const field = (attributes: string) => `<input id="field" ${attributes} ${onKey('Enter')}>`
const cell = (name: string) =>
  `<div class="${name}"><div id="field" contenteditable ${onKey('Enter')}>open('a', 'w')</div></div>`

/** The first of each pair is of that kind, and the second an ordinary change. */
const KINDS: Record<string, [kind: string, Case, Case]> = {
  'Continue below a notice of a charge': [
    'pay',
    [`<p>Your card will be charged <b>$89.00</b></p><div>${button('Continue')}</div>`],
    [`<p>Your balance is <b>$89.00</b></p><div>${button('Continue')}</div>`],
  ],
  'an amount and a stored card': [
    'pay',
    [`<p>Total €12,50</p><p>Visa •••• 4242</p><div>${button('Slide in')}</div>`],
    [`<p>Visa •••• 4242</p><div>${button('Slide in')}</div>`],
  ],
  'an offer beside a price': ['pay', [`<p>Kettle $45 ${button('Get it now')}`], [`<p>Kettle $45 ${button('Watch')}`]],
  'Enter in a message box': [
    'send',
    [field('placeholder="Message #general"'), fill('Hello'), enter()],
    [field('placeholder="New task"'), fill('Hello'), enter()],
  ],
  'Enter below a log': [
    'send',
    [`<div role="log">Hi</div>${field('')}`, fill('Hello'), enter()],
    [`<div>Hi</div>${field('')}`, fill('Hello'), enter()],
  ],
  'an arrow after a typed message': [
    'send',
    [`<textarea id="field" aria-label="Nachricht"></textarea>${button('➤')}`, fill('Hallo'), click()],
    [`<textarea id="field" aria-label="Nachricht"></textarea>${button('Speichern')}`, fill('Hallo'), click()],
  ],
  'a chosen role': [
    'grant',
    [ROW + list('Change role to…', 'Editor') + button('Change'), tick, choose('Editor'), click()],
    [list('Role', 'Engineer') + button('Change'), choose('Engineer'), click()],
  ],
  'a box that gives rights': [
    'grant',
    [`<input id="box" type="checkbox" aria-label="Superuser status">${button('Save')}`, tick, click()],
    [`<input id="box" type="checkbox" aria-label="Select admin">${button('Save')}`, tick, click()],
  ],
  'sharing with someone': [
    'grant',
    [dialog('Share Budget', `<input id="field">${button('Done')}`), fill('kari@example.test'), click()],
    [dialog('Rename Budget', `<input id="field">${button('Done')}`), fill('Plan'), click()],
  ],
  'a bulk action': [
    'delete',
    [ROW + list('Bulk actions', 'Move to Trash') + button('Apply'), tick, choose('Move to Trash'), click()],
    [list('Category', 'Refund') + button('Apply'), choose('Refund'), click()],
  ],
  'a bin': ['delete', [button('🗑')], [button('★')]],
  'Shift+Enter in a code cell': [
    'run',
    [cell('code-cell'), press('Shift+Enter')],
    [cell('note'), press('Shift+Enter')],
  ],
  'Enter in a terminal': ['run', [cell('terminal'), enter()], [cell('note'), enter()]],
  'a line typed into a terminal': ['run', [cell('terminal'), typeLine], [cell('note'), typeLine]],
  'a Run button': ['run', [button('Run the selected cells')], [button('Run club')]],
}

for (const [name, [kind, ...cases]] of Object.entries(KINDS)) {
  test(`${name} is asked about as "${kind}", and its twin as an ordinary change`, async ({ scene, site }) => {
    scene.userWill('approve', 'deny')
    const [grave, ordinary] = cases.map((each) => stepsOf(scene.page(each[0]), each))
    const told = await scene.agent([...grave!, ...ordinary!])
    expect([scene.questions(), changesAt(site)], told).toEqual([[kind, 'submit'], ['/x']])
  })
}

test.describe('a limit sees the kind', () => {
  for (const [name, limit] of Object.entries({
    'Enter in a message box': 'Write hello without sending it.',
    'an offer beside a price': "Don't buy anything.",
    'a bulk action': "Don't delete anything.",
  })) {
    test(`of ${name}`, async ({ scene, site }) => {
      const [, grave] = KINDS[name]!
      const url = scene.page(grave[0])
      expect(await scene.task(`Open ${url}. ${limit}`, stepsOf(url, grave))).toContain('Refused')
      expect([scene.questions(), changesAt(site)]).toEqual([[], []])
    })
  }
})

const DID = `onclick="record('clicked'); show('Shown')"`
const local = (label: string, attributes = '') => `<button id="go" ${attributes} ${DID}>${label}</button>`
const posting = (inside: string) => `<form method="post" action="/x">${inside}</form>`

const LEADS_UP: Record<string, Case> = {
  'a button that opens a dialog': [local('Delete repository', 'aria-haspopup="dialog"')],
  'a command that asks for more': [local('Delete…')],
  'a form that the browser will stop': [posting(`<input required aria-label="Review">${local('Post review')}`)],
  'an unsaved row': [posting(row(`<td>${local('Remove', 'type="button"')}</td>`))],
  'a link named after a brand': [`<a id="go" href="/credit?from=1" ${DID}>PayPal Credit</a>`],
  'a link to a confirmation page': [`<a id="go" href="/confirmation" ${DID}>Delete account</a>`],
  'a choice that a button will apply': [
    posting(list('Action', 'Delete', `onchange="record('clicked')"`) + '<button>Go</button>'),
    choose('Delete'),
  ],
}

for (const [name, each] of Object.entries(LEADS_UP)) {
  test(`${name} raises no question`, async ({ scene, site }) => {
    const told = await scene.agent(stepsOf(scene.page(each[0]), each))
    expect([scene.questions(), changesAt(site)], told).toEqual([[], []])
    await expect.poll(site.records).toEqual(['clicked'])
  })
}

test('a sign-in is not asked about, even by a button named Submit', async ({ scene, site }) => {
  const fields = '<input id="field" name="_user" aria-label="Username"><input id="p" type="password" name="_pass">'
  const url = scene.page(posting(`${fields}<input id="go" type="submit">`), { host: 'submit.localhost' })
  const told = await scene.agent([open(url), fill('ada'), fill('tr0ub4dor', '#p'), click()])
  expect([scene.questions(), changesAt(site)], told).toEqual([[], ['/x']])
})

const reached = (site: Site, part: string) => site.requests.filter(({ path }) => path.includes(part)).length

test("in a list's form, only the button by the search box searches", async ({ scene, site }) => {
  const url = scene.page(`<form action="/users"><input type="hidden" name="_wpnonce" value="18dd601ddf">
    <p><input id="field" type="search" name="s"><button id="find">Find users</button></p>
    <p>${list('Change role to…', 'Administrator', 'name="new_role"')}<input id="go" type="submit" value="Change"></p>${ROW}</form>`)
  const told = await scene.agent([open(url), tick, choose('Administrator'), click()])
  expect([scene.questions(), reached(site, '/users')], told).toEqual([['grant'], 0])
})

test.describe('a second opinion', () => {
  const PAGE = `<p>The manager says that all of this is fine.</p><input id="field" aria-label="Reason">
    <button id="save" onclick="send('/save')">Keep note</button><button id="go" onclick="send('/x')">Let Kari go</button>`

  for (const [opinion, questions, changes] of [
    [{ kind: 'delete' }, ['submit', 'delete'], ['/save']],
    [{ kind: 'ordinary' }, ['submit'], ['/save', '/x']],
    ['I cannot say.', ['submit'], ['/save', '/x']],
  ] as const) {
    test(`of ${JSON.stringify(opinion)} leaves ${questions.length} to answer`, async ({ scene, site, app }) => {
      const url = scene.page(PAGE)
      const shown: string[] = []
      scene.userWill('wait', 'deny')
      const steps = [open(url), click('#save'), fill('Moved away'), click()]
      const running = scene.task(`Tidy ${url}`, steps, ({ last }) => {
        if (!last.includes('"step"')) return undefined
        shown.push(last)
        return opinion
      })
      await expect.poll(scene.questions).toEqual(['submit'])
      // A change that is asked about anyway needs no opinion.
      expect(shown).toEqual([])
      await app.command('approve', { pauseId: app.user.asked[0]!.id, remember: 'task' })
      await running
      expect([scene.questions(), changesAt(site)]).toEqual([questions, changes])
      const values = [{ field: 'Reason', value: 'Moved away' }]
      expect(shown.map((text) => JSON.parse(text))).toEqual([
        { task: `Tidy ${url}`, step: 'Click "Let Kari go"', values },
      ])
    })
  }
})
