import { type PlanAnswer, startChatGpt, visit } from '../../src/main/models/chatgpt/test-service.ts'
import { startKeyring } from '../support/keyring.ts'
import { startScriptedModel } from '../support/scripted-model.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

test('a ChatGPT plan runs a task with no key, until its allowance is used up', async ({ errand, site }) => {
  test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")
  const [keyring, service] = [await startKeyring(), await startChatGpt()]
  try {
    const win = await openWindow(errand, { ...keyring.env, ...service.env }, ['--password-store=gnome-libsecret'])
    const opened = await win.app.evaluateHandle(({ shell }) => {
      const links: string[] = []
      shell.openExternal = async (link) => void links.push(link)
      return links
    })
    const dialog = win.ui.getByRole('dialog')
    const chosen = win.ui.getByRole('group', { name: 'Chosen model' })
    async function signInInBrowser() {
      await expect.poll(() => opened.jsonValue()).toHaveLength(1)
      expect(await visit(await opened.evaluate((links) => links.pop()!))).toContain('go back to Errand')
    }

    await win.pictures('chatgpt-first')
    await win.button('Continue with ChatGPT').click()
    await win.picture('chatgpt-waiting')
    service.consent = 'none'
    await signInInBrowser()
    await expect(dialog.getByRole('alert')).toContainText('declined in the browser')
    await win.picture('chatgpt-declined')
    service.consent = 'all'
    await win.button('Start again').click()
    await signInInBrowser()
    await expect(dialog).toContainText('user@example.com')
    await expect(dialog.getByRole('option')).toHaveText(['Plan Large'])
    await win.picture('chatgpt-models')
    await win.button('Use this model').click()
    await expect(chosen).toContainText('Page content leaves this computer')
    await win.button('Test').click()
    await expect(chosen).toContainText('It works')
    await win.picture('chatgpt-tested')
    await win.button('Skip for now').click()

    const url = site.page('<title>Library</title><p>Open until 17:30')
    const answers: PlanAnswer[] = [
      { name: 'navigate', args: { url } },
      { code: 'subscription_sharing_usage_limit_exceeded' },
      { name: 'finish', args: { status: 'done', answer: 'It closes at 17:30.' } },
    ]
    service.answer = () => answers.shift()!
    await service.expireAccess()
    await win.run(`When does ${url} close?`)
    await expect(win.task).toContainText("your plan's allowance")
    await win.picture('chatgpt-used-up')
    await win.button('Go on').click()
    await expect(win.task).toContainText('It closes at 17:30.')
    expect(service.grants).toEqual(['authorization_code', 'refresh_token'])
    const seen = storedBytes(errand) + JSON.stringify(await win.ui.evaluate('window.errand.call("getState")'))
    expect(service.tokens.filter((token) => seen.includes(token))).toEqual([])

    // A task that ran on this computer does not go on with the plan unless the user says so.
    const local = await startScriptedModel([() => ['navigate', { url }]])
    const { id } = JSON.parse((await errand.cli(['run', `Read ${url}`, '--model-url', local.url, '--json'])).stdout)
    const asked = service.requests.length
    const change = await win.ui.evaluate((taskId) => window.errand.call('resumeTask', { taskId }), id)
    expect(change).toMatchObject({ to: { name: 'plan-large' } })
    expect(service.requests).toHaveLength(asked)

    await win.openSettings('Model')
    await win.picture('chatgpt-settings')
    await win.button('Continue with ChatGPT').click()
    await win.button('Sign out').click()
    await expect(dialog).toBeHidden()
    expect(await service.isSignedIn()).toBe(false)
    const refused = await errand.cli(['run', 'Go', '--model', 'chatgpt/plan-large'])
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('not signed in to ChatGPT') })
    await win.app.close()
  } finally {
    keyring.close()
    service.close()
  }
})
