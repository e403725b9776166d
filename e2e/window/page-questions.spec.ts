import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { checkScreen } from '../support/accessibility.ts'
import { browsing } from '../support/browsing.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

test("a site's permissions are asked for, remembered and revoked, and an agent's tab gets none", async ({
  errand,
  site,
}) => {
  const win = await openWindow(errand, {}, ['--use-fake-device-for-media-stream'])
  const { open, recordOpening } = await browsing(win)
  const url = site.page(`<title>Calls</title>
    <button id=call onclick="navigator.mediaDevices.getUserMedia({ video: true, audio: true }).then(() => 'on air', ({ name }) => name).then(record)">Call</button>
    <button id=notify onclick="Notification.requestPermission().then(record)">Notify</button>
    <a href="mailto:ada@example.com">Write</a>`)
  const page = await open(url)
  const bar = win.region('Permission')
  const heard: string[] = []
  const hears = (record: string) => expect.poll(site.records).toEqual((heard.push(record), heard))

  await page.click('#call')
  await expect(bar).toContainText(/127\.0\.0\.1:\d+ wants to use your (microphone and camera|camera and microphone)/)
  await checkScreen(win, 'permission')
  await win.button('Allow').click()
  await hears('on air')
  await page.click('#notify')
  await win.button('Block').click()
  await hears('denied')
  await page.click('#call')
  await hears('on air')

  await errand.cli(['navigate', `${url}?agent`])
  expect((await errand.cli(['click', '#call'])).stdout).toContain('media permission, which was refused')
  await hears('NotAllowedError')

  const opened = await recordOpening()
  await errand.cli(['click', 'a'])
  for (const choice of ['Cancel', 'Open']) {
    await page.evaluate(() => document.querySelector('a')!.click())
    await expect(win.ui.getByRole('alertdialog')).toContainText('mailto:ada@example.com')
    await win.button(choice).click()
    await expect(win.ui.getByRole('alertdialog')).toBeHidden()
    await page.mouse.click(300, 300)
  }
  expect(await opened()).toEqual(['mailto:ada@example.com'])

  await win.openSettings('Permissions')
  await expect(win.region('Site permissions').getByRole('listitem')).toHaveText([
    /Camera/,
    /Microphone/,
    /Notifications/,
  ])
  await checkScreen(win, 'site-permissions')
  await win.button(`Forget Camera for ${site.url('')}`).click()
  await win.button('Close settings').click()
  await page.evaluate(() => document.querySelector('button')!.click())
  await expect(bar).toContainText('wants to use your camera.')
  await win.button('Not now').click()
  await hears('NotAllowedError')
  await win.app.close()
})

test('a popup needs a click or permission, and a sign-in popup keeps its opener', async ({ win, site }) => {
  const { open, tabs, row, shownUrl } = await browsing(win)
  const advert = site.page('<title>Advert</title>')
  const signIn = site.page(
    `<title>Sign in</title><button onclick="opener.postMessage('Ada', '*'); window.close()">Go</button>`,
    { host: 'one.localhost' },
  )
  const url =
    site.page(`<title>Shop</title><script>record(open('${advert}') ? 'opened' : 'blocked'); onmessage = ({ data }) => record(data)</script>
    <button onclick="window.open('${signIn}', 'auth', 'width=400'); window.open('${advert}')">Sign in</button>`)
  const page = await open(url)
  await expect(win.button('Pop-up blocked')).toBeVisible()

  await page.getByRole('button').click()
  await expect(tabs).toHaveText(['Shop', 'Sign in'])
  await expect.poll(shownUrl).toBe(signIn)
  await (await win.tab(signIn)).evaluate(() => void setTimeout(() => document.querySelector('button')!.click()))
  await expect.poll(site.records).toEqual(['blocked', 'Ada'])
  await expect.poll(shownUrl).toBe(url)

  // A sign-in button often lies in a frame from another site, which has no more right to open a window unasked.
  const button = site.page(
    `<script>open('${advert}?framed', '', 'noopener')</script><button onclick="window.open('${signIn}')">Sign in</button>`,
    { host: 'localhost' },
  )
  const framing = await open(site.page(`<title>Framing</title><iframe src="${button}"></iframe>`))
  await expect(win.button('Pop-up blocked')).toBeVisible()
  await framing.frameLocator('iframe').getByRole('button').click()
  await expect(tabs).toHaveText(['Shop', 'Framing', 'Sign in'])
  expect(site.requests.filter(({ path }) => path.endsWith('?framed'))).toEqual([])
  for (const title of ['Sign in', 'Framing']) await row(title).press('Delete')
  await expect.poll(shownUrl).toBe(url)

  await win.button('Pop-up blocked').click()
  await checkScreen(win, 'popup-blocked')
  await win.button('Always allow on this site').click()
  await expect(tabs).toHaveText(['Shop', 'Advert'])
  await page.reload()
  await expect.poll(site.records).toEqual(['blocked', 'Ada', 'opened'])
})

test("a page's dialogs, its warning of unsaved changes and HTTP authentication", async ({ win, site }) => {
  const { open, question, tabs, shownUrl } = await browsing(win)
  const next = site.page('<title>Next</title>')
  const editor = site.page(`<title>Editor</title><h1>Editor</h1><a href="${next}">Next</a>
    <form method=post action="${next}"><input name=note value=Hello><button name=how value=fast>Send</button></form>
    <script>onbeforeunload = (event) => event.preventDefault()</script>`)
  const page = await open(editor)
  const later = (code: string) => page.evaluate(`void setTimeout(() => { ${code} })`)

  await later(`alert('<b>Saved</b>'); record(confirm('Sure?')); record(prompt('Name?', 'Bo')); record(prompt('Age?'))`)
  await expect(question).toContainText('<b>Saved</b>')
  await expect.poll(shownUrl).toBeUndefined()
  await win.button('OK').click()
  await expect(question).toContainText('Sure?')
  await win.button('OK').click()
  await expect(question.getByRole('textbox')).toHaveValue('Bo')
  await checkScreen(win, 'prompt')
  await win.ui.keyboard.type('Ada\n')
  await expect(question).toContainText('Age?')
  await win.ui.keyboard.press('Escape')
  await expect.poll(site.records).toEqual([true, 'Ada', null])

  const stayOrLeave = async (leave: () => Promise<unknown>, choice: 'Stay' | 'Leave') => {
    await leave()
    await expect(question).toContainText('Leave this page?')
    await win.button(choice).click()
    await expect(question).toBeHidden()
  }
  const reopenEditor = async () => {
    await expect(tabs).toHaveText(['Next'])
    await win.browseTo(editor)
    await page.getByRole('heading').click()
  }
  await page.getByRole('heading').click()
  await stayOrLeave(() => win.menu('Close tab'), 'Stay')
  await stayOrLeave(() => win.menu('Quit Errand'), 'Stay')
  await stayOrLeave(() => later(`document.querySelector('a').click()`), 'Leave')
  await reopenEditor()
  await stayOrLeave(() => later(`document.querySelector('button').click()`), 'Leave')
  await reopenEditor()
  expect(site.requests.filter(({ method }) => method === 'POST')).toMatchObject([{ body: 'note=Hello&how=fast' }])
  await stayOrLeave(() => win.browseTo(next), 'Leave')
  await reopenEditor()
  await stayOrLeave(() => win.menu('Close tab'), 'Leave')
  await expect(tabs).toHaveCount(0)

  const guarded = site.route('/guarded', ({ headers }, response) => {
    if (headers.authorization === `Basic ${btoa('ada:open sesame')}`) return response.end('<title>Inside</title>')
    return response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff"' }).end()
  })
  await open(next)
  await win.browseTo(guarded.replace('127.0.0.1', 'localhost'))
  for (const password of ['guess', 'open sesame']) {
    if (password !== 'guess') await expect(question).toContainText('were not accepted')
    await question.getByLabel('User name').fill('ada')
    await question.getByLabel('Password').fill(password)
    if (password !== 'guess') await checkScreen(win, 'sign-in')
    await win.button('Sign in').click()
  }
  await expect(tabs).toHaveText(['Inside'])
  expect(storedBytes(win.errand)).not.toContain('open sesame')
})

test('a network error, a bad certificate, a hang and a crash each say what happened', async ({ win, site }) => {
  const { open, shownUrl } = await browsing(win)
  const pem = execFileSync(
    'openssl',
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -'.split(' '),
    { stdio: 'pipe' },
  )
  const requests: unknown[] = []
  const server = createServer({ key: pem, cert: pem }, (request) => requests.push(request.url))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`
  const heading = win.ui.getByRole('main').getByRole('heading', { level: 1 })
  const url = site.page('<title>Fine</title>')
  await open(url)

  await win.browseTo(`https://${address}/`)
  await expect(heading).toHaveText('This connection isn’t private')
  await checkScreen(win, 'bad-certificate')
  expect(requests).toEqual([])
  await once(server.close(), 'close')
  await win.button('Try again').click()
  await expect(heading).toHaveText('This site isn’t answering')
  await win.button('Go back').click()
  await expect.poll(shownUrl).toBe(url)

  // Chromium takes 15 seconds to report a hang, and never does while a debugger is attached.
  await win.app.evaluate(({ webContents }, wanted) => {
    webContents
      .getAllWebContents()
      .find((each) => each.getURL() === wanted)!
      .emit('unresponsive')
  }, url)
  await expect(win.region('Page not responding')).toBeVisible()
  await checkScreen(win, 'hung')
  await win.button('End page').click()
  await expect(heading).toHaveText('This tab crashed')
  await checkScreen(win, 'crashed')
  await win.button('Reload page').click()
  await expect.poll(shownUrl).toBe(url)
})

test('a form is sent again once the user agrees, dialogs can be stopped, and a site can tell that it has not asked', async ({
  win,
  site,
}) => {
  const { open, question } = await browsing(win)
  const orders = () => site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body)
  site.page('<title>Placed</title>', { path: '/order' })
  const shop = site.page('<form method=post action=/order><button name=item value=kettle>Order</button></form>')
  const page = await open(shop)
  const later = (code: string) => page.evaluate(`void setTimeout(() => { ${code} })`)
  await win.menu('Reload')
  await expect.poll(() => site.requests.filter(({ path }) => shop.endsWith(path))).toHaveLength(2)
  await expect(question).toBeHidden()
  await page.getByRole('button').click()
  await expect(page).toHaveTitle('Placed')
  await win.button('Reload').click()
  await win.picture('resend')
  await win.button('Cancel').click()
  await expect(question).toBeHidden()
  expect(orders()).toEqual(['item=kettle'])
  await win.menu('Reload without the cache')
  await Promise.all([page.waitForEvent('load'), win.button('Send again').click()])
  await expect.poll(orders).toEqual(['item=kettle', 'item=kettle'])

  const STATES = `Promise.all(['notifications', 'geolocation', 'camera', 'microphone', 'clipboard-read'].map((name) => navigator.permissions.query({ name })))
    .then((all) => [Notification.permission, ...all.map(({ state }) => state)].join(' '))`
  await page.goto(shop)
  expect(await page.evaluate(STATES)).toBe('default prompt prompt prompt prompt prompt')
  await later('Notification.requestPermission()')
  await win.button('Allow').click()
  await expect(win.region('Permission')).toBeHidden()
  await later('navigator.geolocation.getCurrentPosition(() => {})')
  await win.button('Block').click()
  await expect.poll(() => page.evaluate(STATES)).toBe('granted granted denied prompt prompt prompt')
  await win.errand.cli(['navigate', site.page(`<script>${STATES}.then(record)</script>`)])
  await expect.poll(site.records).toEqual(['denied denied denied denied denied denied'])

  const stop = win.button('Stop these messages')
  await later(`for (let count = 1; count < 9; count++) alert('Message ' + count); record(confirm('Sure?'))`)
  await expect(question).toContainText('Message 1')
  await expect(stop).toBeHidden()
  await win.button('OK').click()
  await win.picture('repeated-alert')
  await stop.click()
  await expect.poll(site.records).toContain(false)

  // A reload gives the page its voice back. This loop outlasts being silenced.
  await Promise.all([page.waitForEvent('load'), win.menu('Reload')])
  await later(`for (;;) alert('Again')`)
  await win.button('OK').click()
  await stop.click()
  await win.button('End page').click()
  await expect(win.ui.getByText('This tab crashed')).toBeVisible()
})
