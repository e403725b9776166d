import { writeFileSync } from 'node:fs'
import { expect, test, type Driver } from '../support/pages.ts'
import type { Site } from '../support/site.ts'

const [BLUE, GREEN, MASK, MARK] = ['0,0,255', '0,255,0', '68,68,68', '225,29,72']
const at = (top: number, more = '') =>
  `style="position:absolute;box-sizing:border-box;left:100px;top:${top}px;width:200px;height:50px;border:0;${more}"`
const PAGE = `<style>html{scrollbar-width:none}</style><body style="margin:0;height:2000px"><button ${at(100, 'background:#00f')}></button>
  <input autocomplete=cc-number value=4242424242424242 ${at(200)}><div id=far ${at(1500, 'background:#0f0')}></div><input name=otp value=123456 ${at(1600)}>`

async function capture(space: Driver, args: object) {
  const { image, text } = await space.act('screenshot', args)
  expect(image, text).toBeDefined()
  const png = Buffer.from(image!.base64, 'base64')
  writeFileSync(test.info().outputPath(`${Object.keys(args).join('-') || 'screen'}.png`), png)
  return png
}

/** A picture's size, and then its colours at `points`, as the browser decodes it. */
async function measure(space: Driver, site: Site, png: Buffer, points: number[][]) {
  const url = site.route('/picture.png', (_, response) =>
    response.writeHead(200, { 'cache-control': 'no-store' }).end(png),
  )
  const before = site.records().length
  await space.open(`Measuring<img src="${url}" onload="const pen = new OffscreenCanvas(naturalWidth, naturalHeight).getContext('2d'); pen.drawImage(this, 0, 0)
    record([naturalWidth + 'x' + naturalHeight, ...${JSON.stringify(points)}.map(([x, y]) => pen.getImageData(x, y, 1, 1).data.slice(0, 3).join())])">`)
  await expect.poll(() => site.records().length).toBe(before + 1)
  return site.records().at(-1)
}

test('the screen, the page and an element are pictured, with secrets blacked out', async ({ space, site }) => {
  await space.open(PAGE)
  const screen = await capture(space, {})
  const marked = await capture(space, { refs: true })
  const element = await capture(space, { target: '#far' })
  const page = await capture(space, { full: true })
  expect(
    await measure(space, site, screen, [
      [200, 125],
      [120, 225],
    ]),
  ).toEqual(['1280x800', BLUE, MASK])
  expect(
    await measure(space, site, marked, [
      [200, 125],
      [200, 100],
    ]),
  ).toEqual(['1280x800', BLUE, MARK])
  expect(
    await measure(space, site, element, [
      [0, 0],
      [199, 49],
    ]),
  ).toEqual(['200x50', GREEN, GREEN])
  expect(
    await measure(space, site, page, [
      [200, 125],
      [200, 1525],
      [120, 225],
      [120, 1625],
    ]),
  ).toEqual(['1280x2000', BLUE, GREEN, MASK, MASK])
})

test('a secret in a cross-site frame is blacked out too', async ({ space, site }) => {
  const frame = site.page(`<input name=cardnumber value=4242424242424242 ${at(20)}>`, { host: 'one.localhost' })
  await space.open(
    `<iframe src="${frame}" style="position:absolute;left:300px;top:300px;width:400px;border:0"></iframe>`,
  )
  await expect.poll(() => space.ok('snapshot')).toContain('filled')
  expect(await measure(space, site, await capture(space, {}), [[420, 345]])).toEqual(['1280x800', MASK])
})
