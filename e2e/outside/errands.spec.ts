import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { promisify } from 'node:util'
import { BIN } from '../support/errand.ts'
import { refOf } from '../support/pages.ts'
import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, test, type App } from './fixtures.ts'

/** Runs an errand that gives a file's path, and checks it against what the site says that it exported. */
async function expectYesterdaysExport(app: App, errand: () => Promise<string>) {
  const before = await app.practiceState()
  const path = await errand()
  const { exports, orders, refunds } = await app.practiceState()
  const orderIds = orders.filter(({ daysAgo }) => daysAgo === 1).map(({ id }) => id)
  expect(exports.slice(before.exports.length)).toEqual([{ period: 'yesterday', orderIds }])
  expect(refunds).toEqual(before.refunds)
  expect(isAbsolute(path)).toBe(true)
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1)
  expect(rows.map((row) => Number.parseInt(row))).toEqual(orderIds)
}

const pathIn = (text: string) => /download: saved (.*\.csv)/.exec(text)![1]

test('the official MCP client exports the orders', async ({ headless, mcp }) => {
  const call = async (name: string, args: object) => {
    const { text, isError } = await mcp.call(name, { ...args, space: 'mcp errand' })
    expect(isError, text).toBe(false)
    return text
  }
  await expectYesterdaysExport(headless, async () => {
    const page = await call('browser_navigate', { url: `${headless.practiceUrl}/orders` })
    await call('browser_select', { target: refOf(page, 'Period'), text: 'Yesterday' })
    const dialog = await call('browser_click', { target: refOf(page, 'Export CSV') })
    return pathIn(await call('browser_click', { target: refOf(dialog, 'Export') }))
  })
})

test('a shell script exports the orders', async ({ headless }) => {
  test.skip(process.platform === 'win32', 'Windows has no sh')
  const env = { ...headless.env, NODE: process.execPath, ERRAND_BIN: BIN }
  const args = [join(import.meta.dirname, 'export-orders.sh'), headless.practiceUrl]
  await expectYesterdaysExport(headless, async () => (await promisify(execFile)('sh', args, { env })).stdout.trim())
})

test('errand script exports the orders in one call', async ({ headless }) => {
  const script = `await navigate('${headless.practiceUrl}/orders')
    await select('#period', 'Yesterday')
    await click('#export')
    return click('dialog .primary')`
  await expectYesterdaysExport(headless, async () =>
    pathIn((await headless.cli(['script', '--space', 'script errand'], script)).stdout),
  )
})

test('errand run exports the orders, waiting for the approval that the task asks for', async ({ windowed }) => {
  let page = ''
  const model = await startScriptedModel([
    () => ['navigate', { url: `${windowed.practiceUrl}/orders` }],
    ({ last }) => ['select', { target: refOf((page = last), 'Period'), text: 'Yesterday' }],
    () => ['click', { target: refOf(page, 'Export CSV') }],
    ({ last }) => ['click', { target: refOf(last, 'Export') }],
    ({ last }) => ['finish', { status: 'done', answer: `The file is ${pathIn(last)}` }],
  ])
  const task = "Download yesterday's orders as CSV. Pause on an export confirmation, and tell me where the file landed"
  await expectYesterdaysExport(windowed, async () => {
    const { exports } = await windowed.practiceState()
    const run = windowed.begin(['run', task, '--model-url', model.url, '--json'])
    await expect.poll(() => run.output.stderr).toContain('needs_user')
    expect((await windowed.practiceState()).exports).toEqual(exports)
    await windowed.window.getByRole('region', { name: 'Approval' }).getByRole('button', { name: 'Approve' }).click()
    const { code, stdout } = await run.ended
    const { status, answer, files } = JSON.parse(stdout)
    expect({ code, status, answer }).toEqual({ code: 0, status: 'done', answer: `The file is ${files[0].path}` })
    return files[0].path
  })
})
