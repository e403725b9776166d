import { endlessPdf, pdfOf, swellingPdf } from '../support/pdf.ts'
import type { Site } from '../support/site.ts'
import { expect, test, type ErrandWindow } from '../support/window.ts'

/** Opens a PDF in an outside agent's Space, and starts to read it. */
async function beginReading({ errand }: ErrandWindow, site: Site, name: string, content: string) {
  const url = site.route(`/${name}.pdf`, ({ headers }, response) =>
    // The tab's own viewer gets a harmless file, so that only Errand's parser has the hard one.
    response
      .writeHead(200, { 'content-type': 'application/pdf', 'cache-control': 'no-store' })
      .end(headers.accept?.includes('text/html') ? pdfOf([['Shown']]) : content),
  )
  expect((await errand.cli(['navigate', url])).stdout).toContain('this is a PDF')
  const { child, ended } = errand.begin(['read'])
  return { child, said: ended.then(({ stdout, stderr }) => stdout + stderr) }
}

const parsersOf = ({ app }: ErrandWindow) =>
  app.evaluate((electron) =>
    electron.app.getAppMetrics().flatMap(({ name, pid }) => (name === 'Errand documents' ? [pid] : [])),
  )

test('an endless PDF leaves the window working, and is given up', async ({ win, site }) => {
  test.setTimeout(90_000)
  const { child, said } = await beginReading(win, site, 'endless', endlessPdf())
  await expect.poll(() => parsersOf(win)).toHaveLength(1)
  await win.button('Skip for now').click()
  await win.browseTo(site.page(`<script>record('loaded')</script>`))
  await expect.poll(site.records).toEqual(['loaded'])
  expect(child.exitCode, 'The PDF is still being read').toBeNull()
  expect(await said).toContain('The PDF could not be read: it took over 30 seconds.')
  await expect.poll(() => parsersOf(win)).toEqual([])
})

test('cancelling kills the parser, and a parser that dies is reported', async ({ win, site }) => {
  const cancelled = await beginReading(win, site, 'cancelled', endlessPdf())
  await expect.poll(() => parsersOf(win)).toHaveLength(1)
  cancelled.child.kill('SIGINT')
  await expect.poll(() => parsersOf(win)).toEqual([])

  const crashed = await beginReading(win, site, 'crashed', endlessPdf())
  await expect.poll(() => parsersOf(win)).toHaveLength(1)
  process.kill((await parsersOf(win))[0], 'SIGKILL')
  expect(await crashed.said).toContain('The PDF could not be read: the parser crashed.')
})

test('a PDF that is too large, swells or is broken gets a clear error, and the next is read', async ({ win, site }) => {
  test.setTimeout(120_000)
  const read = async (name: string, content: string) => (await beginReading(win, site, name, content)).said
  expect(await read('large', ' '.repeat(50_000_001))).toContain('The PDF is over 50 MB.')
  expect(await read('swelling', swellingPdf())).toContain('it needs over 1 GB of memory.')
  expect(await read('broken', '%PDF-1.4 and no more')).toContain('The PDF could not be read: Invalid PDF structure.')
  expect(await read('sound', pdfOf([['One'], ['Two']]))).toContain('## Page 1\nOne\n## Page 2\nTwo')
  // The parser that did well takes the next file, and ends by itself soon after.
  await expect.poll(() => parsersOf(win)).toHaveLength(1)
  const warm = await parsersOf(win)
  expect(await read('next', pdfOf([['Three']]))).toContain('Three')
  expect(await parsersOf(win)).toEqual(warm)
  await expect.poll(() => parsersOf(win), { timeout: 30_000 }).toEqual([])
})
