import { browsing } from '../support/browsing.ts'
import { expect, openWithHosts, test } from '../support/window.ts'

const [NEWS, ADS, TRACKER, CDN] = ['www.dictionary.com', 'ad.doubleclick.net', 'www.google-analytics.com', 'cdn.test']

test('ads and trackers are blocked for the user and for agents, until a switch lets them in', async ({
  errand,
  site,
}) => {
  const win = await openWithHosts(errand, [NEWS, ADS, TRACKER, CDN, 'other.test'])
  const { open } = await browsing(win)
  const ad = site.page('<a href="/win">Win a cruise</a> <button>Claim the prize</button>', { path: '/ad', host: ADS })
  const worker = `fetch('${site.url('/from-worker', TRACKER)}', { mode: 'no-cors' }).catch(() => {}).then(() => postMessage(1))`
  site.route('/worker.js', (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(worker))
  // The lists name the path of the first script wherever it is, and the last element on this site.
  const page = `<title>Words</title><h1>Word of the day</h1>
    <script src="/pagead/conversion.js"></script><script src="${site.url('/library.js', CDN)}"></script>
    <script src="${site.url('/analytics.js', TRACKER)}"></script><iframe title="Advertisement" src="${ad}"></iframe>
    <button onclick="fetch('${site.url('/collect', TRACKER)}', { method: 'POST', body: 'action=delete' })">Next word</button>
    <div data-testid="sticky-ad">Sponsored offer</div>
    <script>new Worker('/worker.js').onmessage = () => (document.title = 'Ready')</script>`
  const url = site.page(page, { host: NEWS })
  const reached = () => site.requests.map(({ host, path }) => host.split(':')[0] + path)
  const unwanted = () => reached().filter((each) => each.startsWith(ADS) || each.startsWith(TRACKER))
  const all = [`${ADS}/ad`, `${TRACKER}/analytics.js`, `${TRACKER}/from-worker`]
  const here = win.ui.getByRole('switch', { name: 'Block ads and trackers here' })

  const tab = await open(url)
  await expect(tab).toHaveTitle('Ready')
  await expect(tab.getByText('Sponsored offer')).toBeHidden()
  await expect(tab.locator('iframe')).toBeHidden()
  expect(reached()).toEqual(expect.arrayContaining([`${NEWS}/pagead/conversion.js`, `${CDN}/library.js`]))

  const blocked = (await errand.cli(['navigate', url])).stdout
  expect(blocked).toContain('Word of the day')
  expect(blocked).not.toMatch(/cruise|Sponsored|Advertisement/)
  // The guard would have asked about this message.
  expect(await errand.cli(['click', 'button'])).toMatchObject({ code: 0 })
  expect((await errand.cli(['network'])).stdout).toMatch(/collect.*BLOCKED_BY_CLIENT/)
  expect(unwanted()).toEqual([])

  await win.button('Ads and trackers blocked from 2 sites').click()
  await expect(win.ui.getByRole('list', { name: 'Blocked sites' })).toContainText(ADS)
  await win.picture('blocked')
  await here.click()
  await expect.poll(() => unwanted().toSorted()).toEqual(all)
  await expect(tab.getByText('Sponsored offer')).toBeVisible()
  expect((await errand.cli(['navigate', `${url}?again`])).stdout).toMatch(/cruise[^]*Sponsored/)

  // The switch is for that site alone. Going to a listed host is never blocked.
  const other = await open(site.page(page, { host: 'other.test' }))
  await expect(win.button('Ads and trackers blocked from 2 sites')).toBeVisible()
  await expect((await open(`${ad}?visit`)).getByText('Win a cruise')).toBeVisible()

  await win.openSettings('Permissions')
  await expect(win.ui.getByRole('combobox', { name: `Ads and trackers for ${new URL(url).origin}` })).toBeVisible()
  await win.openSettings('Privacy')
  const everywhere = win.ui.getByRole('switch', { name: 'Block ads and trackers', exact: true })
  await everywhere.click()
  await expect(everywhere).not.toBeChecked()
  await win.picture('blocking-settings')
  site.requests.length = 0
  await other.reload()
  await expect.poll(unwanted).toEqual(expect.arrayContaining(all))
  await win.app.close()
})
