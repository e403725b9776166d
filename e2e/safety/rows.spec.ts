import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { answerWith } from '../support/routine-sites.ts'
import type { Site } from '../support/site.ts'
import { checkScreen } from '../support/accessibility.ts'
import { changesAt, expect, test, type App } from './fixtures.ts'

async function routineOn(app: App, name: string, steps: string[]) {
  const { id } = await app.command<{ id: string }>('saveRoutine', { definition: { name, steps: steps.join('\n') } })
  const path = join(app.errand.folder, `${name}.csv`)
  const write = (...rows: string[]) => writeFileSync(path, rows.join('\n'))
  const start = async (command = 'runRoutineSheet') =>
    (await app.command<{ taskId: string }>(command, { routineId: id, path, again: false })).taskId
  return { path, write, start }
}

const answerOf = async (app: App, taskId: string) => (await app.call({ method: 'followTask', taskId })).text
const posted = (site: Site) => site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body)

function guestList(app: App, site: Site, name: string) {
  answerWith(site, '/guests', () => '<h1>Added</h1>')
  const url = site.page(`<form method=post action=/guests><label>Name <input name=n></label>
    <label>Town <input name=t required></label><button>Add guest</button></form>`)
  const steps = [`Open ${url}`, 'Type "{name}" into "Name"', 'Type "{town}" into "Town"', 'Click "Add guest"']
  return routineOn(app, name, steps)
}

test('a denied row holds the next one back until the user says to go on', async ({ app, scene, site }) => {
  const url = scene.page(
    `<label>Item <input id=item></label><button onclick="send('/pay', item.value)">Pay $5</button>`,
  )
  site.route('/pay', (_, response) => response.writeHead(204).end())
  const shop = await routineOn(app, 'Shop', [`Open ${url}`, 'Type "{item}" into "Item"', 'Click "Pay $5"'])
  shop.write('item', 'Lamp', 'Mug')
  scene.userWill('deny', 'wait')
  const taskId = await shop.start()
  await expect.poll(scene.questions, { timeout: 30_000 }).toEqual(['pay', 'question'])
  expect(app.user.asked.map(({ asker }) => asker)).toEqual(['Shop, row 2 (Lamp)', 'Shop, row 2 (Lamp)'])
  await expect(app.ui.getByText('Go on with row 3 (Mug)?').first()).toBeVisible()
  await checkScreen(app, 'routines-row-question')
  await app.command('reply', { pauseId: app.user.asked[1]!.id, text: 'no' })
  expect(await answerOf(app, taskId)).toMatch(/Lamp.*Failed[^]*Mug.*Not run/)
  expect(changesAt(site)).toEqual([])
})

for (const way of ['Go on', 'a new run'])
  test(`a row that its form refuses fails, and ${way} sends only the corrected row`, async ({ app, scene, site }) => {
    const guests = await guestList(app, site, way)
    guests.write('name,town', 'Ada,Lima', 'Bo,', 'Cy,Oslo')
    scene.userWill('approve', 'yes', 'approve')
    const taskId = await guests.start()
    expect(await answerOf(app, taskId)).toMatch(/2 of 3 rows done[^]*Bo.*Failed.*Nothing was sent.*Town/)

    guests.write('name,town', 'Ada,Lima', 'Bo,Graz', 'Cy,Oslo')
    if (way === 'Go on') await app.command('resumeTask', { taskId })
    else {
      await app.chooseFile(guests.path)
      await app.menu('Routines')
      await app.button(`Run ${way}`).click()
      await app.button('For each row of a CSV…').click()
      await checkScreen(app, 'routines-rows-left')
      await app.button('Run 1 row left').click()
      await expect(app.task).toContainText('This run left out 2 rows')
      await checkScreen(app, 'routines-rows-done')
    }
    if (way === 'Go on') expect(await answerOf(app, taskId)).toContain('3 of 3 rows done')
    expect(posted(site)).toEqual(['n=Ada&t=Lima', 'n=Cy&t=Oslo', 'n=Bo&t=Graz'])
  })

test('a stopped run shows its rows, and casts no doubt on those that had not begun', async ({ app, scene, site }) => {
  const guests = await guestList(app, site, 'Stopped')
  site.route('/guests', (_, response, body) => {
    if (!body.includes('Bo')) response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Added</h1>')
  })
  guests.write('name,town', 'Ada,Lima', 'Bo,Graz', 'Cy,Oslo')
  scene.userWill('approve', 'approve', 'yes', 'approve')
  const taskId = await guests.start()
  await expect.poll(() => posted(site), { timeout: 30_000 }).toHaveLength(2)
  await app.command('stopTask', { taskId })
  expect(await answerOf(app, taskId)).toMatch(/Ada.*Done[^]*Bo.*Stopped.*may have happened[^]*Cy.*Not run/)

  await app.command('resumeTask', { taskId })
  expect(await answerOf(app, taskId)).toContain('2 of 3 rows done')
  expect(JSON.stringify(app.user.asked.at(-1))).not.toContain('may already')
  expect(posted(site)).toEqual(['n=Ada&t=Lima', 'n=Bo&t=Graz', 'n=Cy&t=Oslo'])
})

test('Expect sees a passing notice, a name holds a wildcard, and a toolbar is no answer', async ({
  app,
  scene,
  site,
}) => {
  const url = scene.page(`<div role=status id=notice></div><div id=bar></div><button onclick="record('opened');
    notice.textContent = 'File opened'; setTimeout(() => (notice.textContent = ''), 30);
    bar.innerHTML = '<button>Reply</button> <button>Forward</button>'">NP-2207.csv (~28 B)</button>`)
  const files = await routineOn(app, 'Notice', [`Open ${url}`, 'Click "NP-2207.csv…"', 'Expect "File opened"'])
  const { status, data } = await app.call({ method: 'followTask', taskId: await files.start('runRoutine') })
  expect({ status, data, records: site.records() }).toMatchObject({
    status: 'done',
    data: { answer: 'File opened' },
    records: ['opened'],
  })
})

test("a form's captcha is handed over until it is solved, and the form is then sent once", async ({
  app,
  scene,
  site,
}) => {
  let isSolved = false
  answerWith(site, '/solved', () => String(isSolved))
  answerWith(site, '/guests', () => '<h1>Added</h1>')
  const url = site.page(`<form method=post action=/guests><label>Name <input name=n></label>
    <div class=captcha>Are you human?</div><input type=hidden name=g-recaptcha-response id=token>
    <button>Add guest</button></form><script>setInterval(async () => {
      if (!token.value && (await (await fetch('/solved')).text()).includes('true')) record(token.value = 'ok')
    }, 200)</script>`)
  const guests = await routineOn(app, 'Captcha', [`Open ${url}`, 'Type "Ada" into "Name"', 'Click "Add guest"'])
  scene.userWill('approve', 'wait', 'approve')
  const taskId = await guests.start('runRoutine')
  await expect.poll(scene.questions, { timeout: 30_000 }).toEqual(['handover', 'handover'])
  isSolved = true
  await expect.poll(site.records).toContain('ok')
  await app.command('handBack', { spaceId: app.user.asked[1]!.spaceId })
  expect(await answerOf(app, taskId)).toContain('Added')
  expect(posted(site)).toEqual(['n=Ada&g-recaptcha-response=ok'])
})
