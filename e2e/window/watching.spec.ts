import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { refOf } from '../support/pages.ts'
import { expect, openWindow, test, type ErrandWindow } from '../support/window.ts'

const PAGE = `<title>Lamps</title><h1>Lamps</h1>
  <button style="position: absolute; left: 320px; top: 400px; width: 128px; height: 80px" onclick="record(innerWidth + 'x' + innerHeight)">Show more</button>`

/** Where a mark is on the picture around it, in the page's own pixels. It may show only briefly, so the window looks. */
function markedBox(win: ErrandWindow, name: string, pageWidth: number) {
  return win.ui.evaluate(
    async ([label, width]) => {
      let mark: Element | null
      while (!(mark = document.querySelector(`[aria-label="${label}"]`))) await new Promise(requestAnimationFrame)
      const [box, picture] = [mark.getBoundingClientRect(), mark.parentElement!.getBoundingClientRect()]
      return [box.x - picture.x, box.y - picture.y, box.width, box.height].map(
        (length) => Math.round((length * width) / picture.width / 8) * 8,
      )
    },
    [name, pageWidth] as const,
  )
}

test("the user watches an outside agent's Space, sees what it acts on, and can take over or stop it", async ({
  win,
  site,
}) => {
  await win.button('Skip for now').click()
  const agent = (...args: string[]) => win.errand.cli([...args, '--space', 'Research'])
  const ref = refOf((await agent('navigate', site.page(PAGE))).stdout, 'Show more')
  const spaces = win.ui.getByRole('navigation', { name: 'Spaces' })
  await spaces.getByRole('button', { name: /^Research/ }).click()
  await expect(win.ui.getByRole('img', { name: /Live picture/ })).toBeVisible()
  await expect(win.region('Control')).toContainText(/outside agent/i)

  const [box] = await Promise.all([markedBox(win, 'Where the agent is acting', 1280), agent('click', ref)])
  expect(box).toEqual([320, 400, 128, 80])
  await win.picture('outside-agent')

  await win.takeOver('Control')
  const waiting = agent('click', 'button')
  await expect(win.region('Handover')).toBeVisible()
  await win.handBack('Control')
  expect((await waiting).stderr).toMatch(/was not run[^]*"Show more"/)
  await agent('click', 'button')
  await expect.poll(site.records).toEqual(['1280x800', '1280x800'])

  await win.region('Control').getByRole('button', { name: 'Stop' }).click()
  await expect(spaces).not.toContainText('Research')
  expect((await agent('snapshot')).stderr).toContain('There is no Space "Research"')
})

test("the inspector shows a tab's snapshot, and pointing at a line highlights its element", async ({ win, site }) => {
  await win.button('Skip for now').click()
  const url = site.page(PAGE)
  await win.browseTo(url)
  const width = await (await win.tab(url)).evaluate(() => innerWidth)
  await win.button('Show what an agent reads').click()
  const lines = win.ui.getByRole('list', { name: 'Snapshot' }).getByRole('listitem')
  await expect(lines).toHaveText([`v1 "Lamps" ${url}`, '# Lamps', '@1 [button] "Show more"'])
  await lines.last().hover()
  expect(await markedBox(win, 'Highlight', width)).toEqual([320, 400, 128, 80])

  await win.browseTo(`${win.practiceUrl}/orders`)
  await win.tab('/orders')
  await win.button('Show what an agent reads').click()
  await lines.filter({ hasText: '|1037|' }).hover()
  await win.picture('inspector')
})

test("inspecting an agent's tab leaves its refs valid", async ({ win, site }) => {
  await win.button('Skip for now').click()
  await win.errand.cli(['navigate', site.page(PAGE)])
  await win.ui.getByRole('button', { name: /^Agent/ }).click()
  await win.button('Show what an agent reads').click()
  await expect(win.region('Snapshot inspector')).toContainText('Show more')
  expect((await win.errand.cli(['click', '@v1:e1'])).code).toBe(0)
})

for (const scale of [1.25, 2]) {
  test(`at a display scale of ${scale}, an agent's tab, clicks and screenshots keep to CSS pixels`, async ({
    errand,
    site,
  }) => {
    const win = await openWindow(errand, {}, [`--force-device-scale-factor=${scale}`])
    await errand.cli(['navigate', site.page(PAGE)])
    for (const target of ['@1', '440,470']) await errand.cli(['click', target])
    await expect.poll(site.records).toEqual(['1280x800', '1280x800'])
    const { files } = JSON.parse(
      (await errand.cli(['screenshot', '--output', join(errand.home, 'page.png'), '--json'])).stdout,
    )
    const png = readFileSync(files[0].path)
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1280, 800])
    await win.app.close()
  })
}

test("an agent's thumbnail shows its page as it is now", async ({ win, site }) => {
  await win.button('Skip for now').click()
  await win.errand.cli([
    'navigate',
    site.page(`<body style="background: red" onclick="this.style.background = 'blue'"><button>Paint</button>`),
  ])
  const colour = async () => {
    const url = await win.ui.evaluate(async () => {
      const { spaces } = await window.errand.call('getState', undefined)
      return window.errand.call('getThumbnail', { spaceId: spaces.at(-1)!.id })
    })
    return win.app.evaluate(({ nativeImage }, picture) => {
      const image = nativeImage.createFromDataURL(picture!)
      return `${image.getSize().width} ${image.toBitmap().at(-4)! > 128 ? 'blue' : 'red'}`
    }, url)
  }
  await expect.poll(colour).toBe('640 red')
  await win.errand.cli(['click', 'button'])
  await expect.poll(colour).toBe('640 blue')
})
