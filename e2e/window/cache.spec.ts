import type { Finding } from '../../src/shared/results/items.ts'
import { expect, storedBytes, test } from '../support/window.ts'

const page = (controls: string) => `<h1>Weather</h1><a href=/home>Home</a>${controls}<a href=/help>Help</a>
  <script>addEventListener('click', ({ target }) => target.dataset.is && record(target.dataset.is))</script>`
const CITY = '<label>City <input name=city></label>'

test('the cache heals after a redesign, refuses a stand-in, is a Space’s own, and is cleared in settings', async ({
  errand,
  site,
  win,
}) => {
  await win.button('Skip for now').click()
  const { call, socket } = await errand.connect()
  const run = (action: string, args: object, space = 'one') => call({ method: 'action', action, args, space, cwd: '' })
  let visits = 0
  const open = (controls: string, space?: string) =>
    run('navigate', { url: site.page(page(controls), { path: `/cities/${1000 + ++visits}` }) }, space)
  const act = async (intent: string, space?: string) => {
    const { data, text } = await run('act', { intent }, space)
    return { ...(data as Finding), text }
  }
  const SHOW = 'Click "Show forecast"'

  for (const source of ['ranker', 'cache']) {
    await open(`${CITY}<button id=show class=a data-is=first>Show forecast</button>`)
    expect(await act('Type "Ouagadougou" into "City"')).toMatchObject({ source })
    expect(await act(SHOW)).toMatchObject({ source })
  }

  const redesigned = `<div><label>Town or village <input name=city></label></div>
    <div><span><button id=x9 class=b data-is=second>View the forecast</button></span></div>`
  await open(redesigned)
  expect(await act('Type "Ouagadougou" into "City"')).toMatchObject({ source: 'healed' })
  expect(await act(SHOW)).toMatchObject({ source: 'healed', text: expect.stringContaining('healed') })
  expect(await act(SHOW)).toMatchObject({ source: 'cache' })

  await open(redesigned, 'two')
  expect(await act(SHOW, 'two')).toMatchObject({ verdict: 'none' })
  await open(redesigned.replace('View the', 'Hide the'))
  expect(await act(SHOW)).toMatchObject({ verdict: 'none' })
  await expect.poll(site.records).toEqual(['first', 'first', 'second', 'second'])
  expect(storedBytes(errand)).not.toContain('Ouagadougou')
  socket.end()

  await win.openSettings('Remembered buttons')
  const section = win.region('Remembered buttons')
  await expect(section).toContainText('2 controls on 1 site, reused 3 times, found again after 2 changes.')
  await win.picture('cache')
  await section.getByRole('button', { name: /^127/ }).click()
  await expect(win.ui.getByRole('dialog')).toContainText('"show forecast"')
  await win.picture('cache-site')
  await win.button('Done').click()
  await win.button('Forget all').click()
  await win.ui.getByRole('dialog').getByRole('button', { name: 'Forget' }).click()
  await expect(section).toContainText('Nothing remembered yet')
})
