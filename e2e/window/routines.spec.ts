import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { VOUCHER_CODE } from '../../resources/practice-site/index.ts'
import { deferred } from '../../src/shared/deferred.ts'
import { checkScreen } from '../support/accessibility.ts'
import { solveCaptcha } from '../support/browsing.ts'
import { startKeyring } from '../support/keyring.ts'
import { answerWith, forecastSite } from '../support/routine-sites.ts'
import { startService } from '../support/session-bus.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

test('the practice routines run from the first screen, with no model and with every pause', async ({ win }) => {
  const practise = async (name: string) => {
    await win.button('All tasks').click()
    await win.button(`${name} Routine`).click()
  }
  await win.button("Export yesterday's orders Routine").click()
  await win.button('Approve').click()
  await expect(win.status).toHaveText('Done')
  await expect(win.task).toContainText('orders-yesterday.csv')
  expect((await win.practiceState()).exports).toMatchObject([{ period: 'yesterday' }])

  await practise('Buy a notebook')
  await expect(win.button('Deny')).toBeVisible()
  expect((await win.practiceState()).purchases).toEqual([])
  await win.button('Deny').click()
  await expect(win.task).toContainText('You did not approve it.')
  await win.button('Go on').click()
  await win.button('Approve').click()
  await expect(win.task).toContainText('Your order number is FW-7301')
  expect((await win.practiceState()).purchases).toMatchObject([{ items: [{ quantity: 1 }] }])

  await practise('Get a voucher behind a captcha')
  await win.takeOver('Handover')
  await win.handBack('Handover')
  await win.takeOver('Handover')
  await solveCaptcha(win)
  await win.handBack('Handover')
  await expect(win.task).toContainText(`Your voucher code is ${VOUCHER_CODE}`)
})

test('a task is saved in one click, edited, offered and run for each row', async ({ win, site }) => {
  const { ui } = win
  const weather = forecastSite(site)
  const model = await win.withModel([
    () => ['navigate', { url: weather.url }],
    () => [
      ['fill', { target: '[name=city]', text: 'Lima' }],
      ['click', { target: 'button' }],
    ],
    () => ['finish', { status: 'done', answer: 'It is 21 °C.' }],
  ])
  await win.run(`Get the temperature in Lima from ${weather.url}`)
  await win.button('Save as routine').click()
  const steps = ui.getByRole('textbox', { name: 'Steps' })
  await expect(steps).toHaveValue(
    /^Open .*\nType "\{city\}" into "City"\nClick "Show forecast"\nRead "Temperature: …"$/,
  )
  await expect(ui.getByRole('textbox', { name: 'city', exact: true })).toHaveValue('Lima')

  const saved = await steps.inputValue()
  await steps.fill(`${saved}\nReed "Sky: …"`)
  await ui.getByRole('textbox', { name: 'Name', exact: true }).fill('Temperature')
  await ui.getByRole('combobox', { name: 'How often' }).selectOption('Every week')
  await expect(ui.getByRole('list', { name: 'Problems' })).toContainText('Line 5')
  await checkScreen(win, 'routines-editor')
  await win.button('Save').click()
  await expect(win.region('Routine').getByRole('alert')).toContainText('Line 5')
  await ui.getByRole('button', { name: /^Line 5/ }).click()
  await ui.keyboard.type('Read "Sky: …"')
  await ui.keyboard.press('Control+Enter')
  await ui.getByRole('dialog').getByRole('textbox').fill('Quito')
  await ui.keyboard.press('Enter')
  await expect(win.task).toContainText('Sky: Cloudy')

  weather.degrees = 30
  await ui
    .getByRole('textbox', { name: 'Task', exact: true })
    .fill(`please get the temperature in New York from ${weather.url}.`)
  await expect(win.region('Matching routine')).toContainText('city: New York')
  await checkScreen(win, 'routines-offer')
  await win.button('Run routine').click()
  await expect(win.task).toContainText('Temperature: 30 °C')

  const sheet = join(win.errand.folder, 'cities.csv')
  writeFileSync(sheet, Buffer.from('\ufeffCity\tNote\r\nKraków\tx\r\nÅre\ty\r\n', 'utf16le'))
  await win.chooseFile(sheet)
  await win.button('All routines').click()
  await win.button('Run Temperature').click()
  await win.button('For each row of a CSV…').click()
  await checkScreen(win, 'routines-sheet')
  await win.button('Run 2 rows').click()
  await expect(win.task).toContainText('2 of 2 rows done')
  await checkScreen(win, 'routines-list')
  expect(weather.asked).toEqual(['Lima', 'Quito', 'New York', 'Kraków', 'Åre'])
  expect(model.requests).toHaveLength(3)
})

test('unsaved edits survive a quit, without their password', async ({ errand }) => {
  const openEditor = async (win: Awaited<ReturnType<typeof openWindow>>) => {
    await win.menu('Routines')
    await win.button('New routine').click()
    return win.ui.getByRole('textbox', { name: 'Steps' })
  }
  const first = await openWindow(errand)
  await first.button('Skip for now').click()
  await (await openEditor(first)).fill('Open a.test\nType "plum-tree-71" into "Password"')
  await first.app.close()
  expect(storedBytes(errand)).not.toContain('plum-tree-71')

  const second = await openWindow(errand)
  await expect(await openEditor(second)).toHaveValue(/^Open a.test\nType .* into "Password"$/)
  await second.app.close()
})

test('a secret is asked for when its step comes, and is stored nowhere', async ({ win, site }) => {
  await win.button('Skip for now').click()
  const url = site.page(
    '<label>Access code <input type=password onchange="fetch(`/got?` + this.value.length)"></label><button>Next</button>',
  )
  await win.run(`Open ${url}\nType "{secret code}" into "Access code"\nPress Tab`)
  await win.ui.getByRole('textbox', { name: /reply|answer/i }).fill('otter-5512')
  await win.ui.keyboard.press('Enter')
  await expect(win.status).toHaveText('Done')
  await expect.poll(() => site.requests.map(({ path }) => path)).toContain('/got?10')
  expect(storedBytes(win.errand)).not.toContain('otter-5512')
})

test('missed runs are made up once at the next start, and a changed result is announced', async ({ errand, site }) => {
  test.skip(process.platform !== 'linux', 'It needs D-Bus.')
  const weather = forecastSite(site)
  const dunst = await startService('org.freedesktop.Notifications', ['dunst', '-print'])
  try {
    const first = await openWindow(errand, dunst.env)
    await first.button('Skip for now').click()
    writeFileSync(
      join(errand.folder, 'steps.txt'),
      `Open ${site.url('/forecast')}?city=Lima&day=\nRead "Temperature: …"`,
    )
    await errand.cli(['routine', 'save', 'Lima', '--steps', 'steps.txt'])
    await errand.cli(['routine', 'run', 'Lima'])
    await errand.cli(['routine', 'schedule', 'Lima', 'daily', '03:00'])
    await first.app.close()

    const { default: Sqlite } = await import('better-sqlite3')
    const database = new Sqlite(join(errand.home, 'errand.db'))
    database.prepare('UPDATE routines SET served_at = served_at - ?').run(10 * 24 * 3_600_000)
    database.close()
    weather.degrees = 25
    const win = await openWindow(errand, dunst.env)
    await expect.poll(dunst.printed).toMatch(/Lima has a new result[^]*Temperature: 25/)
    const { routines, spaces } = await win.ui.evaluate<{
      routines: { nextRunAt: number }[]
      spaces: { name: string }[]
    }>('errand.call("getState")')
    expect(routines[0]).toMatchObject({ lastRun: { status: 'done', isScheduled: true, hasChanged: true } })
    expect(routines[0]!.nextRunAt).toBeGreaterThan(Date.now())
    expect(spaces.filter(({ name }) => name === 'Lima').length).toBeLessThanOrEqual(1)
    expect(weather.asked).toEqual(['Lima', 'Lima'])
    dunst.run('dunstctl', 'action')
    await expect(win.task).toContainText('Temperature: 25 °C')
    await win.app.close()
  } finally {
    dunst.close()
  }
})

test('a saved login is used, and a step that was cut short is not repeated without asking', async ({
  errand,
  site,
}) => {
  test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")
  const keyring = await startKeyring()
  const win = await openWindow(errand, keyring.env, ['--password-store=gnome-libsecret'])
  try {
    await win.button('Skip for now').click()
    const url = site.page(
      '<form method=post action=/in><input name=user aria-label=User><input name=pass type=password aria-label=Password><button>Sign in</button></form>',
    )
    const stopped = deferred()
    site.route('/in', (_, response) => stopped.promise.then(() => response.end('Welcome')))
    answerWith(site, '/home', () => '<p>Points: 120')
    await win.ui.evaluate(
      `errand.call('saveLogin', ${JSON.stringify({ site: url, username: 'ada', password: 'elm-root-48' })})`,
    )
    await win.run(
      `Open ${url}\nType ada into User\nType {password} into Password\nClick "Sign in"\nOpen ${site.url('/home')}\nRead "Points: …"`,
    )
    const signIns = () => site.requests.filter(({ path }) => path === '/in').map(({ body }) => body)
    await expect.poll(signIns).toEqual(['user=ada&pass=elm-root-48'])
    await win.button('Stop').first().click()
    await expect(win.status).toHaveText('Stopped')
    stopped.resolve()
    await win.button('Go on').click()
    await expect(win.region('Question')).toContainText('may have happened')
    await win.ui.getByRole('textbox', { name: /reply|answer/i }).fill('Yes')
    await win.ui.keyboard.press('Enter')
    await expect(win.region('Result')).toContainText('Points: 120')
    expect(signIns()).toHaveLength(1)
  } finally {
    await win.app.close()
    keyring.close()
  }
})
