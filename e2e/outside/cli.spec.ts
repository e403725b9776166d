import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CATALOG } from '../../src/main/actions/catalog.ts'
import { MAX_MESSAGE_LENGTH } from '../../src/shared/socket/protocol.ts'
import { refOf } from '../support/pages.ts'
import { expect, test } from './fixtures.ts'

const FORM = `<input id="name" aria-label="Name" value="Ada" oninput="record(this.value)">
  <input id="box" type="checkbox" aria-label="Gift" checked onchange="record(this.checked)">`

test('every action is a command with help, and a script function', async ({ headless: { cli } }) => {
  const { stdout } = await cli(['--help'])
  for (const { name } of CATALOG) expect(stdout).toMatch(new RegExp(`^  ${name} `, 'm'))
  expect((await cli(['help', 'get-ref'])).stdout).toMatch(/^Usage: errand get-ref TARGET[^]*Examples:/)
  expect((await cli([])).code).toBe(2)

  const names = CATALOG.map(({ name }) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()))
  const kinds = await cli(['script'], `return [${names.join()}].map((each) => typeof each).join()`)
  expect(kinds.stdout.trim().split(',')).toEqual(names.map(() => 'function'))
})

test('commands work as one would type them', async ({ headless: { cli, folder }, site }) => {
  const page = (await cli(['navigate', site.page(FORM)])).stdout
  const name = refOf(page, 'Name')
  for (const args of [
    ['check', refOf(page, 'Gift'), 'false'],
    ['fill', name, ''],
    ['fill', name, '--', '--json'],
    ['--target', name, 'fill', '-5'],
    ['screenshot', 'pictures/out.png'],
  ])
    expect(await cli(args)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^[^{]/) })
  await expect.poll(site.records).toEqual([false, '', '--json', '-5'])
  expect(readFileSync(join(folder, 'pictures', 'out.png')).toString('latin1', 1, 4)).toBe('PNG')
})

test('upload takes several paths from where the command runs', async ({ headless: { cli, folder }, site }) => {
  for (const name of ['a.txt', 'b.txt']) writeFileSync(join(folder, name), name)
  await cli(['navigate', site.page('<input type="file" multiple aria-label="Files">')])
  expect(await cli(['upload', 'input', 'a.txt', 'c.txt'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('c.txt'),
  })
  expect((await cli(['upload', 'input', 'a.txt', 'b.txt'])).code).toBe(3)
})

test('a batch is read as Windows saves it', async ({ headless: { cli }, site }) => {
  await cli(['navigate', site.page(FORM)])
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const batch = `\ufeff[\r\n{"action": "fill", "target": "#name", "text": "Zoë ${encoding}"}\r\n]\r\n`
    expect((await cli(['batch'], Buffer.from(batch, encoding))).code).toBe(0)
  }
  await expect.poll(site.records).toEqual(['Zoë utf8', 'Zoë utf16le'])
})

test('--json gives one object on stdout, also for an error', async ({ headless: { cli }, site }) => {
  const url = site.page(FORM)
  const cases: [string[], number, RegExp][] = [
    [['navigate', url], 0, /"Name"/],
    [['click', '--help'], 0, /Usage/],
    [['click', '@9999'], 1, /snapshot/],
    [['snapshot', '--space', 'nowhere'], 1, /Use navigate/],
    [['stop', 'nothing'], 1, /errand tasks/],
    [['fly'], 2, /The actions are navigate/],
    [['snapshot', 'x-ray'], 2, /interactive/],
    [['click'], 2, /For example/],
    [['click', '@1', '--hard'], 2, /errand click --help/],
    [['fill', '@1', 'wool', 'socks'], 2, /quotes/],
    [['batch', '[{"action":'], 2, /not valid JSON.*Give a list/],
    [['tabs', '--space', ' '], 2, /needs a name/],
    [['script'], 2, /Pipe it in/],
    [['run', ' '], 2, /The task is empty/],
  ]
  for (const [args, code, text] of cases) {
    const result = await cli([...args, '--json'])
    expect({ args, code: result.code, ...JSON.parse(result.stdout) }).toMatchObject({
      args,
      code,
      ok: code === 0,
      status: ['done', 'failed', 'usage'][code],
      text: expect.stringMatching(text),
    })
  }
})

test.describe('a script', () => {
  test('gets rows as data, and can use Node', async ({ headless: { cli }, site }) => {
    const url = site.page('<table><tr><th>Item<th>Price<tr><td>Tea<td>3<tr><td>Jam<td>4</table>')
    const script = `await navigate({ url: '${url}' })
      const { rows } = await extract()
      console.log(require('node:path').extname('a.csv'))
      return rows.map((row) => row.Item)`
    const printed = JSON.parse((await cli(['script', '--json'], script)).stdout)
    expect(printed).toMatchObject({ ok: true, data: ['Tea', 'Jam'], logged: ['.csv'] })
  })

  test('reads the page’s console, and prints to its own', async ({ headless: { cli }, site }) => {
    const url = site.page('<script>console.error("Out of tea")</script>')
    const { stdout } = await cli(['script'], `await navigate('${url}'); console.log(await console())`)
    expect(stdout).toContain('Out of tea')
  })

  test('stops at a failure, and runs nothing if it is not JavaScript', async ({ headless: { cli }, site }) => {
    await cli(['navigate', site.page(FORM)])
    expect(
      (await cli(['script'], `await fill('#name', 'first'); await click('@9999'); await fill('#name', 'x')`)).code,
    ).toBe(1)
    expect((await cli(['script'], `await fill('#name', 'x'); }{ (`)).code).toBe(2)
    await expect.poll(site.records).toEqual(['first'])
  })

  test('that forgets an await still finishes its actions, and fails with them', async ({ headless: { cli }, site }) => {
    await cli(['navigate', site.page(FORM)])
    expect((await cli(['script'], `fill('#name', 'Grace')`)).code).toBe(0)
    await expect.poll(site.records).toEqual(['Grace'])
    expect(await cli(['script'], `click('@9999')`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^[^\n]*@9999/),
    })
  })
})

test('bad messages on the socket are answered, and disturb no other Space', async ({ headless, site }) => {
  await headless.cli(['navigate', site.page(FORM), '--space', 'bystander'])
  const replyTo = async (message: string) => {
    const { socket } = await headless.connect()
    socket.write(message)
    const [reply] = await once(socket, 'data')
    socket.destroy()
    return JSON.parse(reply).outcome.text
  }
  expect(await replyTo('{"id": 1,\n')).toContain('Send one JSON object on each line')
  expect(await replyTo('null\n')).toContain('needs a number')
  expect(await replyTo('{"id": 1, "method": "approve"}\n')).toMatch(/^method: /)
  expect(await replyTo('x'.repeat(MAX_MESSAGE_LENGTH * 2))).toContain('Send less in one call')
  ;(await headless.connect()).socket.end('{"id": 1, "meth')
  const tooMuch = await headless.cli(['script'], `await fill('#name', 'x'.repeat(${MAX_MESSAGE_LENGTH}))`)
  expect(tooMuch).toMatchObject({ code: 2, stderr: expect.stringContaining('Send less in one call') })
  expect((await headless.cli(['snapshot', '--space', 'bystander'])).stdout).toContain('"Ada"')
})

test('a client that leaves midway ends its batch, and frees the Space', async ({ headless, site }) => {
  const { socket, call } = await headless.connect()
  const actions = [
    { action: 'navigate', url: site.page(`${FORM}<script>record('loaded')</script>`) },
    { action: 'wait', text: 'never', seconds: 50 },
    { action: 'fill', target: '#name', text: 'too late' },
  ]
  void call({ method: 'action', action: 'batch', args: { actions }, space: 'left', cwd: '' })
  await expect.poll(site.records).toEqual(['loaded'])
  socket.destroy()
  await headless.cli(['wait', '--target', '#name', '--space', 'left'])
  expect((await headless.cli(['snapshot', '--space', 'left'])).stdout).toContain('"Ada"')
})
