import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { CATALOG } from '../../src/main/actions/catalog.ts'
import type { Instance } from '../support/errand.ts'
import { expect, test } from './fixtures.ts'

test('every action is a tool, annotated, with an optional space', async ({ fresh, mcpOn }) => {
  const instance = fresh()
  const { tools } = await (await mcpOn(instance)).client.listTools()
  for (const action of CATALOG) {
    const tool = tools.find(({ name }) => name === `browser_${action.name.replaceAll('-', '_')}`)!
    expect(tool.annotations).toMatchObject({ readOnlyHint: action.readOnly })
    const names = Object.keys(tool.inputSchema.properties!)
    expect(names).toEqual(expect.arrayContaining([...Object.keys(action.arguments), 'space']))
    expect(tool.inputSchema.required ?? []).not.toContain('space')
  }
  expect(tools.slice(CATALOG.length).map(({ name }) => name)).toEqual(['task_start', 'task_wait', 'task_stop'])
  expect(countTokens(JSON.stringify({ tools }))).toBeLessThanOrEqual(2000)
  expect((await instance.status()).running).toBe(false)
})

test('the resource gives the page as it is now, in the Space last used', async ({ fresh, mcpOn, site }) => {
  const instance = fresh()
  await instance.serve()
  const mcp = await mcpOn(instance)
  const uri = 'errand://latest-snapshot'
  const latest = async () => ((await mcp.client.readResource({ uri })).contents[0] as { text: string }).text
  expect((await mcp.client.listResources()).resources).toMatchObject([{ uri }])
  expect(await latest()).toContain('No page is open yet')

  const url = site.page(`<button onclick="outerHTML = '<button onclick=record(1)>Second</button>'">First</button>`)
  await mcp.call('browser_navigate', { url, space: 'Shop' })
  await mcp.call('browser_click', { target: 'button', space: 'Shop' })
  await mcp.call('browser_snapshot', { space: 'No such Space' })
  const [, version, number] = /^(v\d+) .*\n@(\d+) \[button\] "Second"$/.exec(await latest())!
  await mcp.call('browser_click', { target: `@${version}:e${number}`, space: 'Shop' })
  await expect.poll(site.records).toEqual([1])
  await expect(mcp.client.readResource({ uri: 'errand://other' })).rejects.toThrow(/errand:\/\/other/)
})

test('a screenshot is an image', async ({ mcp, site }) => {
  await mcp.call('browser_navigate', { url: site.page('<h1>Hello</h1>') })
  const image = (await mcp.call('browser_screenshot')).content.find((part) => part.type === 'image')!
  const png = Buffer.from(image.data, 'base64')
  expect([image.mimeType, png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['image/png', 'PNG', 1280])
})

test('a wrong call is an error that says what to do, and the next one works', async ({ mcp, site }) => {
  await mcp.call('browser_navigate', { url: site.page('<input aria-label="Name" value="kept">') })
  const wrong: [string, Record<string, unknown>, RegExp][] = [
    ['browser_snapshot', { mode: 'x-ray' }, /interactive/],
    ['browser_snapshot', { space: 'nowhere' }, /no Space "nowhere". Use navigate/],
    ['browser_click', { ref: '@1' }, /target is missing/],
    ['browser_batch', { actions: [{ action: 'fly' }] }, /Nothing was run.*The actions are/],
    ['browser_fill', { target: 'input', text: 'x'.repeat(11_000_000) }, /too large.*Send less/],
    ['task_start', { task: ' ' }, /The task is empty/],
    ['task_wait', {}, /needs id/],
    ['task_wait', { id: 'nothing' }, /no task with that id/],
    ['task_stop', { id: 'call-999' }, /Nothing is waiting/],
  ]
  for (const [name, args, advice] of wrong)
    expect(await mcp.call(name, args)).toMatchObject({ isError: true, text: expect.stringMatching(advice) })
  await expect(mcp.call('browser_fly')).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining('The tools are browser_navigate'),
  })
  expect((await mcp.call('browser_snapshot')).text).toContain('"kept"')
})

test('cancelling a call frees its Space', async ({ mcp, site }) => {
  await mcp.call('browser_navigate', { url: site.page('<h1>Here</h1>') })
  const waiting = mcp.call('browser_wait', { text: 'never', seconds: 50 }, AbortSignal.timeout(200))
  await expect(waiting).rejects.toThrow()
  expect((await mcp.call('browser_snapshot')).text).toContain('# Here')
})

test('the server starts the app on first use, and again after it has quit', async ({ fresh, mcpOn, site }) => {
  const instance = fresh()
  const mcp = await mcpOn(instance)
  const url = site.page('<h1>Here</h1>')
  const cancel = new AbortController()
  const cancelled = mcp.call('task_start', { task: `Open ${url}` }, cancel.signal)
  await mcp.client.ping()
  cancel.abort()
  await expect(cancelled).rejects.toThrow()
  expect((await mcp.call('browser_navigate', { url })).text).toContain('# Here')
  expect((await instance.cli(['tasks'])).stdout).not.toContain(url)
  await instance.cli(['quit'])
  expect((await mcp.call('browser_navigate', { url })).text).toContain('# Here')
})

test('a client that negotiates the newest protocol is served', async ({ headless, mcpOn, site }) => {
  const { client, call } = await mcpOn(headless, { versionNegotiation: { mode: 'auto' } })
  expect(client.getProtocolEra()).toBe('modern')
  expect((await client.listTools()).tools.length).toBeGreaterThan(CATALOG.length)
  const { text } = await call('browser_navigate', { url: site.page('<h1>New</h1>') })
  expect(text).toContain('# New')
  expect((await client.readResource({ uri: 'errand://latest-snapshot' })).contents).toMatchObject([
    { text: expect.stringContaining('# New') },
  ])
})

function rawServer(instance: Instance) {
  const child = instance.start(['mcp'])
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const write = (line: string) => child.stdin.write(`${line}\n`)
  const read = async () => JSON.parse((await lines.next()).value)
  let id = 0
  const request = (method: string, params: object) => {
    write(JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params }))
    return read()
  }
  return { child, write, read, request }
}

for (const protocolVersion of ['2025-06-18', '2024-11-05']) {
  test(`a client of protocol ${protocolVersion} is served`, async ({ headless, site }) => {
    const { child, write, read, request } = rawServer(headless)
    const hello = { protocolVersion, capabilities: {}, clientInfo: { name: 'old', version: '1' } }
    expect((await request('initialize', hello)).result).toMatchObject({
      protocolVersion,
      serverInfo: { name: 'errand' },
    })
    write('{"jsonrpc":"2.0","method":"notifications/initialized"}')
    expect((await request('tools/list', {})).result.tools.length).toBeGreaterThan(CATALOG.length)

    write('{"jsonrpc": "2.0", "id"')
    const error = { code: -32700, message: expect.stringContaining('on each line') }
    expect(await read()).toEqual({ jsonrpc: '2.0', error })
    const { result } = await request('tools/call', {
      name: 'browser_navigate',
      arguments: { url: site.page('<h1>Old</h1>') },
    })
    expect(result.content).toEqual([{ type: 'text', text: expect.stringContaining('# Old') }])

    child.stdin.end()
    expect(await once(child, 'exit')).toEqual([0, null])
  })
}
