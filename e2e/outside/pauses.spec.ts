import type { Page } from '@playwright/test'
import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, paymentPage, posts, test } from './fixtures.ts'

const card = (window: Page) => window.getByRole('region', { name: 'Approval' })
const answer = (window: Page, name: string) => card(window).getByRole('button', { name }).click()
const idIn = (text: string) => /with id ([\w-]+)/.exec(text)![1]
const PAUSED = { isError: true, text: expect.stringContaining('needs_user') }

test.describe('with the user at the window', () => {
  test('an MCP pause returns at once, and task_wait gives the outcome', async ({ windowed, mcpOn, site }) => {
    const { call } = await mcpOn(windowed)
    await call('browser_navigate', { url: paymentPage(site) })
    const pause = await call('browser_click', { target: '#pay' })
    expect(pause).toMatchObject(PAUSED)
    expect(await call('browser_click', { target: '#after' })).toMatchObject(PAUSED)
    expect((await call('browser_snapshot')).text).toContain('Pay $12.00')
    expect(posts(site)).toEqual([])

    const waiting = call('task_wait', { id: idIn(pause.text) })
    await answer(windowed.window, 'Approve')
    expect(await waiting).toMatchObject({ isError: false, text: expect.stringContaining('Thank you for paying') })
    expect([posts(site), site.records()]).toEqual([['/pay'], []])
  })

  test('a second pause that began between two waits is told at once', async ({ windowed, mcpOn, site }) => {
    const { call } = await mcpOn(windowed)
    const pay = [
      { action: 'navigate', url: paymentPage(site) },
      { action: 'click', target: '#pay' },
    ]
    const id = idIn((await call('browser_batch', { actions: [...pay, ...pay] })).text)
    await answer(windowed.window, 'Approve')
    await expect.poll(() => site.requests.filter(({ path }) => path.startsWith('/page')).length).toBe(2)
    await expect(card(windowed.window)).toBeVisible()
    expect(await call('task_wait', { id })).toMatchObject(PAUSED)

    await answer(windowed.window, 'Deny')
    expect(await call('task_wait', { id })).toMatchObject({ isError: true, text: expect.stringContaining('denied') })
    expect(posts(site)).toEqual(['/pay'])
  })

  test('task_stop withdraws the question, and so does leaving', async ({ windowed, mcpOn, site }) => {
    const { call, client } = await mcpOn(windowed)
    await call('browser_navigate', { url: paymentPage(site) })
    const pause = await call('browser_click', { target: '#pay' })
    await expect(card(windowed.window)).toBeVisible()
    expect((await call('task_stop', { id: idIn(pause.text) })).text).toContain('cancelled')
    await expect(card(windowed.window)).toHaveCount(0)

    await call('browser_click', { target: '#pay' })
    await expect(card(windowed.window)).toBeVisible()
    await client.close()
    await expect(card(windowed.window)).toHaveCount(0)
    expect(posts(site)).toEqual([])
  })

  test('a whole task is started, waited for and stopped over MCP', async ({ windowed, mcpOn, site }) => {
    const url = paymentPage(site)
    const model = await startScriptedModel([
      () => ['navigate', { url }],
      () => ['click', { target: '#pay' }],
      () => ['finish', { status: 'done', answer: 'It is paid.' }],
      () => ['ask_user', { question: 'Which bill?' }],
    ])
    await windowed.window.evaluate(`errand.call('chooseModel', { kind: 'server', url: '${model.url}', name: '' })`)
    const { call } = await mcpOn(windowed)

    const id = idIn((await call('task_start', { task: `Pay the bill at ${url}` })).text)
    expect(await call('task_wait', { id })).toMatchObject(PAUSED)
    await answer(windowed.window, 'Approve')
    expect(await call('task_wait', { id })).toMatchObject({
      isError: false,
      text: expect.stringContaining('It is paid.'),
    })
    expect(posts(site)).toEqual(['/pay'])

    const second = idIn((await call('task_start', { task: 'Pay the other bill' })).text)
    expect((await call('task_wait', { id: second })).text).toContain('Which bill?')
    expect((await call('task_stop', { id: second })).isError).toBe(false)
    expect((await call('task_wait', { id: second })).text).toContain('stopped')
    expect(JSON.parse((await windowed.cli(['tasks', '--json'])).stdout).slice(0, 2)).toMatchObject([
      { id: second, status: 'stopped' },
      { id, status: 'done' },
    ])
  })

  test('the CLI waits for the answer, while other Spaces go on', async ({ windowed, site }) => {
    await windowed.cli(['navigate', paymentPage(site)])
    const click = windowed.begin(['click', '#pay'])
    await expect.poll(() => click.output.stderr).toContain('needs_user')
    expect((await windowed.cli(['navigate', site.page('Elsewhere'), '--space', 'other'])).code).toBe(0)
    expect(posts(site)).toEqual([])
    await answer(windowed.window, 'Approve')
    expect(await click.ended).toMatchObject({ code: 0, stdout: expect.stringContaining('Thank you for paying') })
    expect(posts(site)).toEqual(['/pay'])
  })

  test('a command that is killed while it waits takes its question with it', async ({ windowed, site }) => {
    await windowed.cli(['navigate', paymentPage(site)])
    const click = windowed.begin(['click', '#pay'])
    await expect(card(windowed.window)).toBeVisible()
    click.child.kill('SIGKILL')
    await expect(card(windowed.window)).toHaveCount(0)
    expect((await windowed.cli(['click', '#after'])).code).toBe(0)
    expect(posts(site)).toEqual([])
  })
})

test.describe('with nobody there', () => {
  const NEEDS_USER = { code: 3, stderr: expect.stringContaining('needs_user') }

  test('a command exits 3, a tool is an error, and nothing is sent', async ({ headless, mcp, site }) => {
    await headless.cli(['navigate', paymentPage(site)])
    expect(await headless.cli(['click', '#pay'])).toMatchObject(NEEDS_USER)
    expect(JSON.parse((await headless.cli(['click', '#pay', '--json'])).stdout).status).toBe('needs_user')
    expect(await mcp.call('browser_click', { target: '#pay' })).toMatchObject(PAUSED)
    expect((await headless.cli(['click', '#after'])).code).toBe(0)
    expect(posts(site)).toEqual([])
  })

  test('a batch and a script stop at the first step that needs the user', async ({ headless, site }) => {
    const url = paymentPage(site)
    const clicks = ['#pay', '#after'].map((target) => ({ action: 'click', target }))
    const batch = await headless.cli(['batch', JSON.stringify([{ action: 'navigate', url }, ...clicks])])
    expect(batch).toMatchObject(NEEDS_USER)
    expect(batch.stderr).toContain('Stopped at action 2')
    const script = `await click('#pay').catch(() => {}); await click('#after')`
    expect(await headless.cli(['script'], script)).toMatchObject(NEEDS_USER)
    expect([posts(site), site.records()]).toEqual([[], []])
  })
})
