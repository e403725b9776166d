import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { browsing } from '../support/browsing.ts'
import { expect, openWithHosts, test } from '../support/window.ts'

test('pages, frames, workers and headers name one browser, and only Google’s sign-in is told another', async ({
  errand,
  site,
}) => {
  const win = await openWithHosts(errand, ['accounts.google.com'])
  const { open } = await browsing(win)
  const heard = new Map<string, [header: string, script: string | null]>()
  site.route('/tell', (request, response) => {
    const query = new URL(request.url!, 'http://site').searchParams
    heard.set(query.get('who')!, [request.headers['user-agent']!, query.get('as')])
    response.writeHead(200, { 'content-type': 'text/html' }).end()
  })
  const tell = (who: string) => `fetch('/tell?' + new URLSearchParams({ who: '${who}', as: navigator.userAgent }))`
  for (const who of ['worker', 'shared', 'service'])
    site.route(`/${who}.js`, (_, response) =>
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(tell(who)),
    )
  const frame = site.page(`<script>${tell('frame')}</script>`, { host: 'two.localhost' })
  await open(
    site.page(`<iframe src="${frame}"></iframe><img src="/tell?who=image"><script>${tell('page')}
      new Worker('/worker.js'); new SharedWorker('/shared.js'); navigator.serviceWorker.register('/service.js')</script>`),
  )
  await expect.poll(() => heard.size).toBe(6)
  const names = [...new Set([...heard.values()].flat().filter(Boolean))]
  expect(names).toEqual([expect.stringMatching(/Gecko\) Chrome\/[\d.]+ Safari\/537.36$/)])

  const back = site.route('/back', (_, response) =>
    response.writeHead(302, { location: site.url('/tell?who=back') }).end(),
  )
  const signIn = await open(site.page(`<script>${tell('google')}</script>`, { host: 'accounts.google.com' }))
  await expect.poll(() => heard.get('google')?.[0]).toMatch(/Firefox\/[\d.]+$/)
  expect(heard.get('google')![1]).toBe(heard.get('google')![0])
  await signIn.goto(new URL(new URL(back).pathname, signIn.url()).href)
  expect(heard.get('back')![0]).toBe(names[0])
  await win.app.close()
})

test('a site reads a file that is dropped on it, and changes it only once the user allows that', async ({
  win,
  site,
}) => {
  const file = join(win.errand.folder, 'notes.txt')
  writeFileSync(file, 'old')
  const { open } = await browsing(win)
  const tab = await open(
    site.page(`<button>Save</button><script>
      ondragover = (event) => event.preventDefault()
      ondrop = async (event) => {
        event.preventDefault()
        window.handle = await event.dataTransfer.items[0].getAsFileSystemHandle()
        record(await (await handle.getFile()).text())
      }
      onclick = async () => {
        const stream = await handle.createWritable()
        await stream.write('new')
        await stream.close()
      }</script>`),
  )
  const cdp = await tab.context().newCDPSession(tab)
  const data = { items: [], files: [file], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await cdp.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data })
  await expect.poll(site.records).toEqual(['old'])
  await tab.getByRole('button').click()
  await expect(win.region('Permission')).toContainText('wants to edit the files and folders that you give it')
  expect(readFileSync(file, 'utf8')).toBe('old')
  await win.button('Allow').click()
  // The current Electron has failed the first try by now.
  await tab.getByRole('button').click()
  await expect.poll(() => readFileSync(file, 'utf8')).toBe('new')
})
