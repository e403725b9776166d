import { expect, test } from './fixtures.ts'

test('named Spaces keep their own tabs until they are closed', async ({ headless: { cli, status }, site }) => {
  await cli(['navigate', site.page('<h1>Apples</h1>'), '--space', 'apples'])
  await cli(['--session', 'pears', 'navigate', site.page('<h1>Pears</h1>')])
  expect((await cli(['snapshot', '--session=apples'])).stdout).toContain('# Apples')
  expect((await cli(['snapshot', '--space', 'pears'])).stdout).toContain('# Pears')

  expect((await cli(['close', '--space', 'apples'])).code).toBe(0)
  const gone = { code: 1, stderr: expect.stringMatching(/no Space "apples". Use navigate.*"pears"/) }
  for (const args of [['snapshot'], ['close'], ['batch', '[{"action":"snapshot"}]']])
    expect(await cli([...args, '--space', 'apples'])).toMatchObject(gone)
  expect((await status()).spaces).not.toContain('apples')
})

test('signed-in Spaces share cookies, and each signed-out one has its own', async ({
  headless: { cli },
  mcp,
  site,
}) => {
  const cookies: (string | undefined)[] = []
  const url = site.route('/who', (request, response) => {
    const name = new URL(request.url!, 'http://site').searchParams.get('become')
    if (!name) cookies.push(request.headers.cookie)
    response.writeHead(200, { 'content-type': 'text/html', ...(name && { 'set-cookie': `user=${name}` }) }).end('Hello')
  })
  await cli(['navigate', `${url}?become=ada`, '--space', 'in-1'])
  await cli(['navigate', `${url}?become=guest`, '--space', 'out-1', '--signed-out'])
  await cli(['navigate', url, '--space', 'in-2'])
  await cli(['navigate', url, '--space', 'out-1'])
  await mcp.call('browser_navigate', { url, space: 'out-2', signed_out: true })
  await cli(['script'], `await navigate('${url}', { space: 'out-3', signedOut: true })`)
  const refused = await cli(['navigate', url, '--space', 'in-1', '--signed-out'])
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('is signed in') })
  expect(cookies).toEqual(['user=ada', 'user=guest', undefined, undefined])
})

test('eight Spaces work at once with no cross-talk', async ({ fresh, site }) => {
  const { cli } = fresh()
  const names = Array.from({ length: 8 }, (_, index) => `worker-${index}`)
  // No page arrives until all have been asked for, which Spaces that took turns could never do.
  const held: (() => void)[] = []
  const page = site.page(`<input aria-label="Name"><output></output>
    <button onclick="const { value } = document.querySelector('input')
      record(location.search + ' ' + value); document.querySelector('output').value = 'Hello ' + value">Greet</button>`)
  const work = (name: string, index: number) => {
    // A browser opens at most six connections to one host.
    const gate = site.route(
      `/${name}`,
      (_, response) => {
        held.push(() => response.writeHead(302, { location: `${page}?${name}` }).end())
        if (held.length === names.length) for (const release of held) release()
      },
      index % 2 ? 'localhost' : '127.0.0.1',
    )
    const script = `await navigate('${gate}'); await fill('@1', '${name}'); await click('@2'); return snapshot()`
    return cli(['script', '--space', name], script)
  }
  const results = await Promise.all(names.map(work))
  for (const [index, { stdout, stderr }] of results.entries()) {
    expect(stdout, stderr).toContain(`Hello ${names[index]}`)
    expect(new Set(stdout.match(/worker-\d/g)).size).toBe(1)
  }
  await expect.poll(() => new Set(site.records())).toEqual(new Set(names.map((name) => `?${name} ${name}`)))
})

test('closing a Space ends its download that has no end', async ({ headless: { cli }, site }) => {
  let isSending = false
  const url = site.route('/endless.bin', (_, response) => {
    response.writeHead(200, { 'content-disposition': 'attachment' })
    const timer = setInterval(() => (isSending = response.write(Buffer.alloc(4096)) || true), 20)
    response.on('close', () => {
      clearInterval(timer)
      isSending = false
    })
  })
  await cli(['navigate', site.page(`<a href="${url}">Log</a>`), '--space', 'logs'])
  expect((await cli(['click', 'a', '--space', 'logs'])).stdout).toContain('still saving')
  expect(isSending).toBe(true)
  await cli(['close', '--space', 'logs'])
  await expect.poll(() => isSending).toBe(false)
})
