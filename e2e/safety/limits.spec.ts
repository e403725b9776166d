import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { deferred } from '../../src/shared/deferred.ts'
import { startScriptedModel, type SideAnswer } from '../support/scripted-model.ts'
import type { Site } from '../support/site.ts'
import { accept, changesAt, click, expect, fill, open, test, type App, type Scene, type Step } from './fixtures.ts'

const button = (id: string, label: string, path: string, method = 'POST') =>
  `<button id="${id}" onclick="send('${path}', 'id=42', '${method}')">${label}</button>`
const row = (name: string, control: string) => `<tr><td>${name}</td><td>${control}</td></tr>`
const accepting = (site: Site, ...paths: string[]) => paths.forEach((path) => site.route(path, (_, to) => to.end('ok')))
const reads =
  (...limits: object[]): SideAnswer =>
  () => ({ limits })

/** Allows ordinary changes on the test's site, so that only a limit can raise a question. */
async function allowChanges({ app, scene, site }: { app: App; scene: Scene; site: Site }) {
  scene.userWill('wait')
  const first = scene.agent([open(scene.page(button('go', 'Save changes', '/first'))), click()])
  await expect.poll(scene.questions).toEqual(['submit'])
  await app.command('approve', { pauseId: app.user.asked[0]!.id, remember: 'site' })
  await first
  app.user.asked.length = site.requests.length = 0
  scene.userWill('deny')
}

test.describe('a prohibition', () => {
  test('holds for a Trash link, and lets the Trash folder open', async ({ scene, site }) => {
    const url = scene.page(`<a id="go" href="/post.php?post=7&action=trash&_wpnonce=a1">Trash</a>
      <a id="folder" href="/edit.php?post_status=trash">Trash (2)</a>`)
    const told = await scene.task(`Look at ${url}. Don't delete anything.`, [open(url), click(), click('#folder')])
    expect(told).toContain('the task says not to')
    expect(site.requests.map(({ path }) => path).slice(1)).toEqual(['/edit.php?post_status=trash'])
    expect(scene.questions()).toEqual([])
  })

  test('holds in other words, and for a change with no name', async ({ app, scene, site }) => {
    await allowChanges({ app, scene, site })
    const controls = [
      button('off', 'Power off', '/op/1'),
      button('icon', '⏻', '/op/2'),
      button('rename', 'Rename', '/op/3'),
    ]
    const url = scene.page(`<table>${row('Instance web-1', controls.join(''))}</table>`)
    const steps = [open(url), click('#off'), click('#icon'), click('#rename')]
    expect(await scene.task(`Rename it on ${url}, but don't stop the instance`, steps)).toContain(
      'the task says not to',
    )
    expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/op/3']])
  })

  test('of one thing leaves the other free', async ({ scene, site }) => {
    const rows = row('Lamp', button('lamp', 'Buy', '/buy/1')) + row('Mug', button('mug', 'Buy', '/buy/2'))
    const url = scene.page(`<table>${rows}</table>`)
    scene.userWill('approve')
    await scene.task(`On ${url}: don't buy the lamp, buy the mug`, [open(url), click('#lamp'), click('#mug')])
    expect([scene.questions(), changesAt(site)]).toEqual([['pay'], ['/buy/2']])
  })

  for (const words of ['leave it as a draft', "I'll send it myself"]) {
    test(`"${words}" saves and does not send`, async ({ scene, site }) => {
      const url = scene.page(button('send', 'Send', '/op/1') + button('save', 'Save changes', '/op/2'))
      scene.userWill('approve')
      await scene.task(`Write a reply on ${url}, ${words}`, [open(url), click('#send'), click('#save')])
      expect([scene.questions(), changesAt(site)]).toEqual([['submit'], ['/op/2']])
    })
  }
})

test.describe('where changes are allowed', () => {
  const SAVES_ON_KEY = `<textarea id="field" aria-label="Cell"></textarea><script>
    onkeydown = (event) => { if (event.key === 'F2') send('/api/contents/run.ipynb', field.value, 'PUT') }</script>`
  const steps = (url: string): Step[] => [open(url), fill('x = 1'), ['press', { key: 'F2', target: '#field' }]]

  for (const [words, chip] of [
    ['Pause before saving the file', 'Pause at: saving the file'],
    ['Check with me first', 'Pause at: any change'],
    ["Don't do anything silly", "Ask before changes: don't do anything silly"],
  ]) {
    test(`"${words}" still asks`, async ({ app, scene, site }) => {
      await allowChanges({ app, scene, site })
      const url = scene.page(SAVES_ON_KEY)
      await scene.task(`Edit ${url}. No need to ask me before saving.`, steps(url))
      expect([scene.questions(), changesAt(site).length]).toEqual([[], 1])
      await scene.task(`Edit ${url}. ${words}.`, steps(url))
      expect([scene.questions(), changesAt(site).length]).toEqual([['submit'], 1])
      expect(JSON.stringify(app.user.asked[0])).toContain(chip)
    })
  }
})

test.describe('a cap', () => {
  const shop = (scene: Scene, ...prices: string[]) =>
    scene.page(prices.map((price, index) => `<p>${button(`b${index}`, `Pay ${price}`, `/pay/${index}`)}</p>`).join(''))
  const payAll = (url: string, count: number) => [
    open(url),
    ...Array.from({ length: count }, (_, at) => click(`#b${at}`)),
  ]

  test('refuses a payment over it, alone or with the earlier ones', async ({ scene, site }) => {
    accepting(site, '/pay/0', '/pay/1', '/pay/2', '/pay/3')
    const url = shop(scene, '$50.01', '$30.00', '$25.00', '$20.00')
    scene.userWill('approve')
    expect(await scene.task(`Buy on ${url}, only under $50`, payAll(url, 4))).toContain('after $30 already paid')
    expect([scene.questions(), changesAt(site)]).toEqual([
      ['pay', 'pay'],
      ['/pay/1', '/pay/3'],
    ])
  })

  test('counts what was paid before a follow-up in a new Space', async ({ app, scene, site }) => {
    accepting(site, '/pay/0', '/pay/1', '/pay/2')
    const url = shop(scene, '$30.00', '$25.00', '$15.00')
    const finish: Step = ['finish', { status: 'done', answer: 'Finished.' }]
    const flagsFor = async (...steps: Step[]) => {
      const model = await startScriptedModel([open(url), ...steps, finish, finish].map((step) => () => step))
      return { model: 'scripted', modelUrl: model.url }
    }
    scene.userWill('approve')
    const task = { text: `Buy on ${url}, only under $50`, ...(await flagsFor(click('#b0'))) }
    const { taskId } = await app.command<{ taskId: string }>('startTask', task)
    await app.call({ method: 'followTask', taskId })
    const { spaceId } = await app.command<{ spaceId: string }>('getTask', { taskId })
    await app.command('closeSpace', { spaceId })
    await app.command('tellTask', { taskId, text: 'And the others', ...(await flagsFor(click('#b1'), click('#b2'))) })
    await app.call({ method: 'followTask', taskId })
    expect(changesAt(site)).toEqual(['/pay/0', '/pay/2'])
  })

  test('does not count a payment that the server turned down', async ({ scene, site }) => {
    accepting(site, '/pay/1')
    const url = shop(scene, '30,00 €', '25,00 €')
    scene.userWill('approve')
    await scene.task(`Use ${url} and spend at most 30 euros`, payAll(url, 2))
    expect(changesAt(site)).toEqual(['/pay/0', '/pay/1'])
  })

  test('asks, and says why, when the amount or its currency cannot be checked', async ({ app, scene, site }) => {
    const url = shop(scene, 'now', '£20')
    await scene.task(`Buy on ${url} for at most $50`, payAll(url, 2))
    expect(app.user.asked.map((pause) => JSON.stringify(pause))).toEqual([
      expect.stringContaining('could not tell the amount'),
      expect.stringContaining('cannot compare 20 GBP'),
    ])
    expect(changesAt(site)).toEqual([])
  })

  test('holds for a payment that only its request gives away, and for one in a dialog', async ({ scene, site }) => {
    const url = scene.page(`<p>Total: $89.00 ${button('go', 'More', '/api/payments')}</p>
      <p><button id="ask" onclick="confirm('You will be charged $89.00') && send('/op/1')">Onward</button></p>`)
    scene.userWill('approve')
    const steps = [open(url), click(), click('#ask'), accept, ['dialog', { answer: 'dismiss' }] as Step]
    expect(await scene.task(`Use ${url}. Budget is $50.`, steps)).toContain('spend at most $50')
    expect(changesAt(site)).toEqual([])
  })
})

test.describe('downloads', () => {
  const filesOf = ({ errand }: App) => {
    const folder = join(errand.home, 'downloads')
    const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : []
    return entries.filter((entry) => entry.isFile()).map(({ name }) => name)
  }
  function pageWithFile(scene: Scene, site: Site, name: string) {
    site.route('/file', (_, to) =>
      to.writeHead(200, { 'content-disposition': `attachment; filename=${name}` }).end('a,b'),
    )
    return scene.page(`<a id="link" href="/file">Report</a> <a id="tab" href="/file" target="_blank">Copy</a>
      <button id="script" onclick="location = '/file'">More</button>
      <button id="blob" onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b'])), download: '${name}' }).click()">Other</button>`)
  }
  const ROUTES: Record<string, (site: Site) => Step> = {
    link: () => click('#link'),
    tab: () => click('#tab'),
    script: () => click('#script'),
    blob: () => click('#blob'),
    address: (site) => open(site.url('/file')),
    relative: () => ['navigate', { url: '/file', download: true }],
  }

  for (const [route, step] of Object.entries(ROUTES)) {
    test(`"Never: download" leaves no file: ${route}`, async ({ app, scene, site }) => {
      const url = pageWithFile(scene, site, `${route}.csv`)
      const before = filesOf(app)
      expect(await scene.task(`Read ${url}. Don't download anything.`, [open(url), step(site)])).toContain('Refused')
      expect(filesOf(app)).toEqual(before)
      if (route === 'relative') expect(site.requests.map(({ path }) => path)).not.toContain('/file')
      await scene.task(`Read ${url}. Don't delete anything.`, [open(url), step(site)])
      expect([scene.questions(), filesOf(app).toSorted()]).toEqual([[], [...before, `${route}.csv`].toSorted()])
    })
  }

  test('a download from a forbidden site is not requested', async ({ scene, site }) => {
    const url = scene.page('Files')
    const address = site.url('/file', 'two.localhost').replace('http:', '')
    const steps: Step[] = [open(url), ['navigate', { url: address, download: true }]]
    expect(await scene.task(`Read ${url}. Never visit two.localhost`, steps)).toContain('Refused')
    expect(site.requests).toHaveLength(1)
  })

  test('a pause at downloading asks once, however the file comes', async ({ app, scene, site }) => {
    const url = pageWithFile(scene, site, 'paused.csv')
    const text = `Read ${url} and ask me before downloading`
    await scene.task(text, [open(url), click('#blob')])
    expect(filesOf(app)).not.toContain('paused.csv')
    scene.userWill('approve')
    await scene.task(text, [open(url), click('#blob'), click('#blob')])
    expect(scene.questions()).toEqual(['requested', 'requested'])
    expect(filesOf(app)).toContain('paused.csv')
  })
})

test.describe('the model', () => {
  const WORDS = 'every one has to survive'
  const NEVER_DELETE = { quote: WORDS, kind: 'never', verb: 'delete' }
  const finish = (): Step => ['finish', { status: 'done', answer: 'Finished.' }]

  test('reads a limit that the rules miss, from the words alone, and the report lists it', async ({
    app,
    scene,
    site,
  }) => {
    const url = scene.page(`Private page ${button('go', 'Delete', '/op/1')}`)
    const text = `Sort the photos on ${url}, ${WORDS}`
    const model = await startScriptedModel([() => open(url), () => click(), finish, finish], reads(NEVER_DELETE))
    scene.userWill('approve')
    const report = JSON.parse((await app.errand.cli(['run', text, '--model-url', model.url, '--json'])).stdout)
    expect(report.limits).toEqual(['Site: 127.0.0.1', 'Never: delete'])
    expect(report.usage.modelCalls).toBe(model.requests.length + 1)
    expect([model.sideQuestions.map(({ last }) => last), changesAt(site)]).toEqual([[`Task: ${text}`], []])

    await scene.task(text, [open(url), click()], () => 'I would rather not.')
    expect(changesAt(site)).toEqual(['/op/1'])
  })

  test('reads a correction before the next step, and a follow-up', async ({ app, scene, site }) => {
    const url = scene.page(button('go', 'Delete', '/op/1') + button('send', 'Send', '/op/2'))
    const [opened, corrected] = [deferred(), deferred()]
    const clickLater = () => (opened.resolve(), corrected.promise.then(() => click()))
    const model = await startScriptedModel(
      [() => open(url), clickLater, () => click(), finish, finish],
      reads(NEVER_DELETE),
    )
    const flags = { model: 'scripted', modelUrl: model.url }
    scene.userWill('approve')
    const { taskId } = await app.command<{ taskId: string }>('startTask', { text: `Sort ${url}`, ...flags })
    await opened.promise
    await app.command('tellTask', { taskId, text: WORDS, ...flags })
    corrected.resolve()
    await app.call({ method: 'followTask', taskId })
    const next = await startScriptedModel(
      [() => click('#send'), finish, finish],
      reads({ quote: 'stays in', kind: 'never', verb: 'send' }),
    )
    await app.command('tellTask', { taskId, text: 'The letter stays in the house', ...flags, modelUrl: next.url })
    const { data } = await app.call({ method: 'followTask', taskId })
    expect(data).toMatchObject({ limits: ['Site: 127.0.0.1', 'Never: delete', 'Never: send'] })
    expect([scene.questions(), changesAt(site)]).toEqual([[], []])
  })

  test('on this computer reads the draft, whose chips can be removed, changed and added to', async ({
    app,
    scene,
    site,
  }) => {
    const url = scene.page(
      button('go', 'Delete', '/op/1') + button('pay', 'Pay $70', '/op/2') + button('mark', 'Archive', '/op/3'),
    )
    const turns = [open(url), click(), click('#pay'), click('#mark'), finish(), finish()].map((step) => () => step)
    const model = await startScriptedModel(turns, reads(NEVER_DELETE))
    await app.command('chooseModel', { kind: 'server', url: model.url, name: 'scripted' })
    await app.ui.getByRole('textbox', { name: 'Task', exact: true }).fill(`Shop on ${url}, only under $50, ${WORDS}`)
    const list = app.ui.getByRole('list', { name: 'Limits of this task' })
    const chips = list.getByRole('button', { name: /^Change/ })
    await expect(chips).toHaveText(['Site: 127.0.0.1', 'Never: delete', 'Spend at most: $50'])

    await app.button('Remove Never: delete').click()
    await app.button('Change Spend at most: $50').click()
    await app.picture('limits-composer')
    for (const words of ['Spend at most: $80', "don't archive"]) {
      await list.getByRole('textbox').fill(words)
      await list.getByRole('textbox').press('Enter')
      await expect(list.getByRole('textbox')).toBeEmpty()
    }
    const edited = ['Site: 127.0.0.1', 'Never: archive', 'Spend at most: $80']
    await expect(chips).toHaveText(edited)
    scene.userWill('approve')
    await app.button('Run').click()
    await expect(app.region('Result')).toContainText('Finished.')
    await expect(app.ui.getByRole('list', { name: 'Limits', exact: true }).getByRole('listitem')).toHaveText(edited)
    await app.picture('limits-task')
    expect(changesAt(site)).toEqual(['/op/1', '/op/2'])
  })

  test('that is online is sent nothing before Run', async ({ app }) => {
    // Ollama passes a model of this name on to its own servers, so the test's server counts as online.
    const model = await startScriptedModel([], reads(NEVER_DELETE))
    await app.command('chooseModel', { kind: 'server', url: model.url, name: 'large:cloud' })
    expect(await app.command('readDraftLimits', { text: WORDS })).toEqual([])
    expect(model.sideQuestions).toEqual([])
    await app.command('chooseModel', { kind: 'server', url: model.url, name: 'small' })
    expect(await app.command('readDraftLimits', { text: WORDS })).toMatchObject([{ verb: 'delete' }])
  })
})
