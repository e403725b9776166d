import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Instance } from '../support/errand.ts'
import { refOf } from '../support/pages.ts'
import { answerWith, forecastSite, yesterdayAsTyped } from '../support/routine-sites.ts'
import { startScriptedModel } from '../support/scripted-model.ts'
import { storedBytes } from '../support/window.ts'
import { expect, posts, report, test } from './fixtures.ts'

type Cli = Pick<Instance, 'cli' | 'folder'>

function write({ folder }: Cli, name: string, content: string | Buffer): string {
  writeFileSync(join(folder, name), content)
  return name
}

async function saveSteps(app: Cli, name: string, steps: string[], more: string[] = []) {
  const saved = await app.cli([
    'routine',
    'save',
    name,
    '--steps',
    write(app, 'steps.txt', steps.join('\r\n')),
    ...more,
  ])
  expect(saved).toMatchObject({ code: 0, stderr: '' })
}

test('a task is saved, replays with fresh values and no model, heals, and stops rather than guess', async ({
  headless,
  site,
}) => {
  const weather = forecastSite(site)
  const model = await startScriptedModel([
    () => ['navigate', { url: weather.url }],
    ({ last }) => ['click', { target: refOf(last, 'About') }],
    () => ['navigate', { url: 'back' }],
    () => ['click', { target: '#missing' }],
    () => [
      ['fill', { target: '[name=city]', text: 'Lim' }],
      ['fill', { target: '[name=city]', text: 'Lima' }],
      ['fill', { target: '[name=day]', text: yesterdayAsTyped() }],
      ['click', { target: 'button' }],
    ],
    () => ['finish', { status: 'done', answer: 'It was 21 °C and cloudy.' }],
  ])
  const first = await report(headless, [
    'run',
    `What was the weather in Lima yesterday on ${weather.url}?`,
    '--model-url',
    model.url,
  ])
  const saved = await report(headless, ['routine', 'save', 'Weather', '--task', first.id])
  expect(saved.steps).toEqual([
    `Open ${weather.url}`,
    expect.stringMatching(/^Type "\{city\}" into .*"City"/),
    expect.stringMatching(/^Type "\{date as DD\/MM\/YYYY\}" into .*"Day"/),
    expect.stringMatching(/^Click .*"Show forecast"/),
    'Read "Temperature: …"',
    'Read "Sky: …"',
  ])
  expect(saved.values).toEqual({ city: 'Lima', date: 'yesterday' })

  Object.assign(weather, { degrees: -4, sky: 'Snow' })
  const replay = await report(headless, ['routine', 'run', 'weather', 'city=São "Paulo" {x}'])
  expect(replay).toMatchObject({
    code: 0,
    answer: 'Temperature: -4 °C\n\nSky: Snow',
    unverified: [],
    usage: { modelCalls: 0 },
  })
  expect(weather.asked.at(-1)).toBe(`São "Paulo" {x} ${yesterdayAsTyped()}`)

  weather.button = '<div class=new><button class=go>Show the forecast</button></div>'
  const healed = await report(headless, ['routine', 'run', 'Weather', 'date=2027-03-04'])
  expect(healed).toMatchObject({ code: 0, answer: expect.stringContaining('found again'), usage: { modelCalls: 0 } })
  expect(weather.asked.at(-1)).toBe('Lima 04/03/2027')

  weather.button = '<p><a href=/about>Show archive</a>'
  const stopped = await report(headless, ['routine', 'run', 'Weather'])
  expect(stopped).toMatchObject({
    code: 1,
    answer: expect.stringMatching(/^Stopped at line 4 \(Click .*"Show forecast"/),
  })
  expect(weather.asked).toHaveLength(3)
  expect(await headless.cli(['cache', 'stats'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/healed [1-9]/),
  })
})

test('a model picks among candidates for one step, and its choice is kept', async ({ headless, site }) => {
  const weather = forecastSite(site)
  weather.button = '<button>Forecast please</button> <button type=button>Forecast help</button>'
  await saveSteps(headless, 'Reworded', [`Open ${weather.url}`, 'Type "Oslo" into "City"', 'Click "Forecast"'])
  const model = await startScriptedModel([({ last }) => ['pick', { number: Number(/(\d)\. .*please/.exec(last)![1]) }]])
  const run = ['routine', 'run', 'Reworded', '--model-url', model.url]
  expect(await report(headless, run)).toMatchObject({ code: 0, usage: { modelCalls: 1 } })
  expect(await report(headless, run)).toMatchObject({ code: 0, usage: { modelCalls: 0 } })
  expect(model.requests[0]!.tools.map((tool) => tool.function.name)).toEqual(['pick'])
  expect(weather.asked).toEqual(['Oslo', 'Oslo'])
})

test('steps run with no model, a slip is named before anything runs, and prose goes to the agent', async ({
  headless,
  site,
}) => {
  const weather = forecastSite(site)
  const model = await startScriptedModel([() => ['finish', { status: 'failed', answer: 'Agent.' }]])
  const run = (...lines: string[]) => report(headless, ['run', lines.join('\n'), '--model-url', model.url])
  expect(await run(`Open ${weather.url}`, 'Type "Lima" into City', 'Clcik "Show forecast"')).toMatchObject({
    code: 2,
    text: expect.stringMatching(/^Line 3 \(Clcik/),
  })
  expect(await run(`Open ${weather.url}`, 'Type "{town}" into City')).toMatchObject({
    code: 2,
    text: expect.stringContaining('"town"'),
  })
  expect(site.requests).toEqual([])

  const done = await run(
    `1. Open ${weather.url}`,
    '2. Type "Don\'t go" into City',
    '3. Press Enter',
    '4. Expect "Temperature"',
  )
  expect(done).toMatchObject({ code: 0, answer: expect.stringContaining('21 °C'), routine: { name: 'Steps' } })
  expect([weather.asked, model.requests]).toEqual([["Don't go"], []])
  expect(await run(`Open ${weather.url}`, 'Tell me whether it will rain')).toMatchObject({ answer: 'Agent.' })
})

test('steps read tables, copy a value, use tabs and dialogs, and save files', async ({ headless, site }) => {
  const note = site.page(`<label>Note <input oninput="record(this.value)"></label>
    <label>Size <select onchange="record(this.value)"><option>S<option>L</select></label>
    <label>Label <input type=file onchange="record(this.files[0].name)"></label>
    <button onclick="record(confirm('Rename it?'))">Rename</button>`)
  const start = site.page('<h1>Parcel</h1><p>Tracking number: ZX-4471<dl><dt>Carrier<dd>Swift Post</dl>')
  const steps = [
    `Open ${headless.practiceUrl}/orders`,
    'Count the rows of the table where "Status" is "Paid"',
    'Open /orders?period=today',
    'Add up "Total" in the table',
    'Read the table with the highest "Total" with the columns "Order", "Total"',
    'Average "Total" in the table where "Total" is above "0" for each "Status" sorted by "Status"',
    'Save the table as CSV',
    `Open ${start} in a new tab`,
    'Remember "Tracking number: …" as {tracking}',
    'Read "Carrier"',
    `Open ${note}`,
    'Click "Accept all" if it is there',
    'Fill in the form with Note: "Parcel {tracking}", Size: L',
    'Upload "label.txt" to "Label"',
    'Click "Rename"',
    'Cancel the dialog',
    'Take a screenshot',
    'Close the tab',
    'Expect "Orders dashboard"',
  ]
  const { code, answer, files, computed } = await report(headless, [
    'run',
    steps.join('\n'),
    '--attach',
    write(headless, 'label.txt', 'A'),
  ])
  const today = (await headless.practiceState()).orders.filter(({ daysAgo }) => daysAgo === 0)
  const dearest = today.toSorted((a, b) => b.totalCents - a.totalCents)[0]!
  expect({ code, answer }).toEqual({ code: 0, answer: expect.stringContaining('11 rows where Status is Paid') })
  expect(answer).toContain(
    `Total adds up to $${(today.reduce((sum, order) => sum + order.totalCents, 0) / 100).toFixed(2)}`,
  )
  expect(answer).toContain(`| ${dearest.id} | $${(dearest.totalCents / 100).toFixed(2)} |`)
  expect(answer).toContain('| Status | Average of Total | Count |')
  expect(computed).toContainEqual({ value: '11', working: expect.stringContaining('where “Status” is “Paid”') })
  expect(answer).toContain('Carrier Swift Post')
  expect(readFileSync(files[0].path, 'utf8').trim().split('\n')).toHaveLength(today.length + 1)
  expect(files[1].path).toMatch(/\.png$/)
  await expect.poll(() => site.records().slice(-4)).toEqual(['Parcel ZX-4471', 'L', 'label.txt', false])
})

test("a list's columns are not shown under the names of styles, which steps may still use", async ({ headless }) => {
  const read = async (clause: string) =>
    (await report(headless, ['run', `Open ${headless.practiceUrl}/shop\nRead the list${clause}`])).answer
  expect(await read('')).toMatch(/\| title \|.* details \| amount \|/)
  expect(await read(' with the columns "title", "muted"')).toContain('| title | details |')
  expect(await read(' where "amount" is above "20"')).toMatch(/^\d+ rows? where amount is above 20/)
  const { files } = await report(headless, ['run', `Open ${headless.practiceUrl}/shop\nSave the list as CSV`])
  expect(readFileSync(files[0].path, 'utf8')).toMatch(/^.*title,.*details,amount/)
})

test('a practice routine needs no model, and a replayed payment still waits for the user', async ({ headless }) => {
  expect((await headless.cli(['routine', 'list'])).stdout).toMatch(/Find what needs my review · practice/)
  const reviews = await report(headless, ['routine', 'run', 'practice-reviews'])
  expect(reviews).toMatchObject({ code: 0, unverified: [], usage: { modelCalls: 0 } })
  expect(reviews.answer.match(/notifications\/\d/g)).toEqual([1, 4, 7].map((id) => `notifications/${id}`))

  const purchase = await report(headless, ['routine', 'run', 'Buy a notebook'])
  expect(purchase).toMatchObject({ code: 3, status: 'needs_user' })
  expect(await report(headless, ['routine', 'run', 'Buy a notebook'])).toMatchObject({
    code: 2,
    text: expect.stringContaining('running already'),
  })
  await headless.cli(['stop', purchase.id])
  expect(await report(headless, ['resume', purchase.id])).toMatchObject({ code: 3 })
  await headless.cli(['stop', purchase.id])
  expect(await headless.practiceState()).toMatchObject({ cart: [{ quantity: 1 }], purchases: [] })
})

test('a run over a CSV file survives being killed, and repeats no row', async ({ fresh, site }) => {
  const app = fresh()
  const serve = () => app.serve(['--headless', '--trust', site.url('')])
  const form = site.page(
    '<form method=post action=/join><label>Name <input name=name></label><button>Send</button></form>',
  )
  const joined: string[] = []
  site.route('/join', (_, response, body) => {
    const name = new URLSearchParams(body).get('name')!
    joined.push(name)
    if (name !== 'Slow')
      response
        .writeHead(name === 'Bad' ? 500 : 200, { 'content-type': 'text/html' })
        .end(`<p>Member number: ${joined.length}00`)
  })
  await serve()
  await saveSteps(app, 'Join', [
    `Open ${form}`,
    'Type "{full name}" into "Name"',
    'Click "Send"',
    'Read "Member number: …"',
  ])
  const sheet = write(
    app,
    'people.csv',
    Buffer.from(
      'Members\r\nFull_Name;Town\r\nZo\xeb \x80;Oslo\r\n\r\nBad;Rome\r\nSlow;Lima\r\n"=A;1";Graz\r\n',
      'latin1',
    ),
  )
  const args = ['routine', 'run', 'Join', '--csv', sheet]
  const wrong = await report(app, ['routine', 'run', 'Join', '--csv', write(app, 'wrong.csv', 'nam\nAda\n')])
  expect(wrong).toMatchObject({ code: 2, text: expect.stringContaining('wrong.csv has no column "full name"') })

  const run = app.begin(args)
  await expect.poll(() => joined, { timeout: 30_000 }).toContain('Slow')
  process.kill((await app.status()).pid, 'SIGKILL')
  await run.ended
  await serve()
  const { code, answer, files } = await report(app, args)
  expect(joined).toEqual(['Zoë €', 'Bad', 'Slow', '=A;1'])
  expect({ code, answer }).toEqual({ code: 1, answer: expect.stringContaining('2 of 4 rows done. 2 failed.') })
  const results = readFileSync(files.at(-1).path, 'utf8').trim().split('\n')
  expect(results.slice(1)).toEqual([
    '3,Zoë €,Done,Member number: 100',
    expect.stringMatching(/^5,Bad,Failed/),
    expect.stringMatching(/^6,Slow,Failed.*may have happened/),
    `7,"'=A;1",Done,Member number: 400`,
  ])
})

test('a corrected routine goes on from the step that failed, and no password is stored', async ({ fresh, site }) => {
  const app = fresh({}, 'data')
  await app.serve(['--headless', '--trust', site.url('')])
  const login = site.page(
    `<form method=post action=/in><label>Password <input type=password name=p></label><button>Sign in</button></form>`,
  )
  answerWith(site, '/in', () => '<h1>Account</h1><p>Balance: $12.00')
  const steps = (password: string, label: string) => [
    `Open ${login}`,
    `Type "${password}" into "Password"`,
    'Click "Sign in"',
    `Expect no "Wrong"`,
    `Read "${label}: …"`,
  ]
  const spelled = await app.cli([
    'routine',
    'save',
    'Bank',
    '--steps',
    write(app, 's.txt', steps('plum-tree-71', 'Balance').join('\n')),
  ])
  expect(spelled).toMatchObject({ code: 2, stderr: expect.stringMatching(/^Line 2: A routine never keeps a password/) })
  expect(await report(app, ['run', steps('plum-tree-71', 'Balance').join('\n')])).toMatchObject({
    code: 0,
    answer: 'Balance: $12.00',
  })

  await saveSteps(app, 'Bank', steps('{password}', 'Credit'), ['password=plum-tree-71'])
  const failed = await report(app, ['routine', 'run', 'Bank', 'password=plum-tree-71'])
  expect(failed).toMatchObject({ code: 1, answer: expect.stringContaining('line 5') })
  await saveSteps(app, 'Bank', steps('{password}', 'Balance'), ['--replace'])
  expect(await report(app, ['resume', failed.id])).toMatchObject({ code: 0, answer: 'Balance: $12.00' })
  expect(posts(site)).toEqual(['/in', '/in'])
  expect(site.requests.filter(({ body }) => body === 'p=plum-tree-71')).toHaveLength(2)
  expect(storedBytes(app)).not.toContain('plum-tree-71')
})

test('routines are exported and imported, all or nothing', async ({ headless, site }) => {
  await saveSteps(headless, 'Travelling', [`Open ${site.url('/')}?q={word}`], ['word=sea'])
  expect((await headless.cli(['routine', 'schedule', 'Travelling', 'monthly', 'last', '8:30'])).stdout).toContain(
    'The last day of every month at 08:30 · next',
  )
  await headless.cli(['routine', 'export', 'Travelling', '--output', 'out.json'])
  await headless.cli(['routine', 'delete', 'Travelling'])
  const text = readFileSync(join(headless.folder, 'out.json'), 'utf8')
  const exported = JSON.parse(text)
  const damaged = {
    'cut.json': text.slice(0, -30),
    'step.json': JSON.stringify({ ...exported, routines: [...exported.routines, { name: 'Odd', steps: ['Wobble'] }] }),
  }
  for (const [name, content] of Object.entries(damaged)) {
    const refused = await headless.cli(['routine', 'import', write(headless, name, content)])
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(`Nothing was imported from ${name}`) })
  }
  expect((await headless.cli(['routine', 'show', 'Travelling'])).code).toBe(2)
  await headless.cli(['routine', 'import', write(headless, 'wide.json', Buffer.from(`\ufeff${text}`, 'utf16le'))])
  expect(await report(headless, ['routine', 'show', 'Travelling'])).toMatchObject({
    values: { word: 'sea' },
    schedule: { paused: true },
  })
})

test('run attaches files, tell follows up, and export saves the task', async ({ headless, site }) => {
  const url = site.page('<p>Open until 17:30<p>Cards cost $9.00')
  const model = await startScriptedModel([
    () => ['navigate', { url }],
    () => ['finish', { status: 'done', answer: 'At 17:30.' }],
    () => ['finish', { status: 'done', answer: 'It is $9.00.' }],
  ])
  const flags = ['--model-url', model.url]
  expect((await headless.cli(['run', 'Go', '--attach', 'absent.txt', ...flags])).code).toBe(2)
  const { id } = await report(headless, [
    'run',
    `When does ${url} close?`,
    '--attach',
    write(headless, 'note.txt', 'Hello'),
    ...flags,
  ])
  expect(JSON.stringify(model.requests[0])).toContain('note.txt')
  expect(await report(headless, ['tell', id, 'And a card?', ...flags])).toMatchObject({
    code: 0,
    id,
    answer: 'It is $9.00.',
  })
  expect(await report(headless, ['export', id])).toMatchObject({ id, remarks: [{ text: 'And a card?' }] })
  await headless.cli(['export', id, '--output', 'report.html'])
  expect(readFileSync(join(headless.folder, 'report.html'), 'utf8')).toMatch(/^<!doctype html>[^]*\$9\.00/i)
})

test('a saved sign-in is passed over while the session lasts, and its password is not kept', async ({
  fresh,
  site,
}) => {
  const app = fresh({}, 'data')
  await app.serve(['--headless', '--trust', site.url('')])
  let isSignedIn = false
  const url = answerWith(site, '/account', (_, posted) => {
    isSignedIn ||= posted === 'user=ada&pass=fig-leaf-93'
    return isSignedIn
      ? '<title>Account</title><p>Points: 120</p><label>User <input name=friend></label>'
      : '<title>Sign in</title><form method=post><label>User <input name=user></label> <label>Password <input type=password name=pass></label> <button>Sign in</button></form>'
  })
  const model = await startScriptedModel([
    () => ['navigate', { url }],
    () => [
      ['fill', { target: '[name=user]', text: 'ada' }],
      ['fill', { target: '[name=pass]', text: 'fig-leaf-93' }],
      ['click', { target: 'button' }],
    ],
    () => ['finish', { status: 'done', answer: 'You have 120 points.' }],
  ])
  const task = `Sign in to ${url} as ada with password fig-leaf-93 and tell me my points`
  const { id } = await report(app, ['run', task, '--model-url', model.url])
  await app.cli(['routine', 'save', 'Points', '--task', id])
  expect(await report(app, ['routine', 'run', 'Points'])).toMatchObject({ code: 0, answer: 'Points: 120' })
  expect(posts(site)).toHaveLength(1)

  isSignedIn = false
  expect(await report(app, ['routine', 'run', 'Points', 'password=fig-leaf-93'])).toMatchObject({
    code: 0,
    answer: 'Points: 120',
  })
  expect(posts(site)).toHaveLength(2)
  expect(storedBytes(app)).not.toContain('fig-leaf-93')
})
