import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, openWindow, test } from '../support/window.ts'

const MODEL_PATH = '/unsloth/Qwen3.5-4B-GGUF/resolve/e87f176479d0855a907a41277aca2f8ee7a09523/Qwen3.5-4B-Q4_K_M.gguf'
const MODEL_BYTES = 2_740_937_888
const PIECE = 60_000_000

test('the first-run screen tries the chosen model on a practice errand', async ({ win }) => {
  await win.picture('first-run')
  await win.useServer('not an address')
  await expect(win.ui.getByRole('alert')).toContainText('must start with http')
  const model = await startScriptedModel([
    ({ last }) => ['navigate', { url: /(\S+) \(Practice site: Orders/.exec(last)![1] }],
    () => new Promise(() => {}),
  ])
  await win.useServer(model.url)
  await expect(win.ui.getByRole('group', { name: 'Chosen model' })).toContainText('scripted')
  await win.button('Try the model').click()
  await expect(win.task).toContainText("filter yesterday's orders")
  await expect(win.ui.getByRole('textbox', { name: 'Address' })).toHaveValue(/\/orders$/)
  await expect(win.ui.getByRole('img', { name: /Live picture/ })).toBeVisible()
  await win.picture('watching')

  await win.openSettings('Outside agents')
  await expect(win.region('Outside agents')).toContainText('errand.cjs')
  await win.region('Outside agents').getByRole('button', { name: /Copy/ }).click()
  const onClipboard = () => win.app.evaluate(({ clipboard }) => clipboard.readText())
  await expect.poll(onClipboard).toContain('mcpServers')
  const copied = JSON.parse(await onClipboard())
  expect(copied.mcpServers.errand).toMatchObject({
    args: [expect.stringContaining('errand.cjs'), 'mcp'],
    env: { ERRAND_HOME: win.errand.home },
  })
  await win.picture('settings')
})

test('the default model downloads with progress, pauses, resumes where it was, and reports a failure', async ({
  errand,
  site,
}) => {
  const ranges: (string | undefined)[] = []
  site.route(MODEL_PATH, ({ headers }, response) => {
    if (ranges.push(headers.range) > 1) return response.writeHead(403).end()
    return response.writeHead(200, { 'content-length': MODEL_BYTES }).write(Buffer.alloc(PIECE))
  })
  const win = await openWindow(errand, { HF_ENDPOINT: site.url('') })
  expect(site.requests).toEqual([])
  await win.button('Download').click()
  await expect(win.ui.getByText(/60 MB/)).toBeVisible()
  // The figure is rounded, and shows before the last bytes are on the disk.
  const folder = join(errand.home, 'models')
  await expect.poll(() => readdirSync(folder).map((name) => statSync(join(folder, name)).size)).toContain(PIECE)
  await win.picture('downloading')
  await win.button('Pause').click()
  await win.button('Resume').click()
  await expect(win.button('Retry')).toBeVisible()
  expect(ranges[1]).toBe(`bytes=${PIECE}-`)
  await win.picture('download-failed')

  await win.button('Try the model').click()
  await expect(win.ui.getByRole('dialog')).toContainText(/Download 2\.\d GB first/)
  await win.button('Cancel').click()
  expect(ranges).toHaveLength(2)
  await win.button('Try the model').click()
  await win.button('Download and run').click()
  await expect(win.region('Result')).toContainText('403')
  await win.app.close()
})
