import { startKeyring } from '../support/keyring.ts'
import type { Route } from '../support/site.ts'
import { expect, openWindow, storedBytes, test } from '../support/window.ts'

const KEY = 'sk-ant-right-key'

function json(answer: (body: string) => object): Route {
  return (_, response, body) => response.end(JSON.stringify(answer(body)))
}

function codeIn(body: string) {
  return { code: /K\d{4}/.exec(body)?.[0] }
}

test('a service is set up with a key that stays in the keyring, and tested', async ({ errand, site }) => {
  test.skip(process.platform !== 'linux', "Elsewhere it would use the person's own keyring.")
  const withKey =
    (route: Route): Route =>
    (request, response, body) =>
      request.headers['x-api-key'] === KEY
        ? route(request, response, body)
        : response.writeHead(401).end('{"error":{"message":"invalid x-api-key"}}')
  const data = [
    { id: 'claude-large', display_name: 'Claude Large' },
    { id: 'claude-small', display_name: 'Claude Small' },
  ]
  site.route('/v1/models', withKey(json(() => ({ data }))))
  const useTool = (body: string) => ({
    type: 'message',
    content: [{ type: 'tool_use', id: 'toolu_1', name: 'report', input: codeIn(body) }],
    stop_reason: 'tool_use',
    usage: { input_tokens: 10, output_tokens: 5 },
  })
  site.route('/v1/messages', withKey(json(useTool)))
  const keyring = await startKeyring()
  try {
    const env = { ...keyring.env, ANTHROPIC_BASE_URL: site.url(''), ANTHROPIC_API_KEY: '' }
    const win = await openWindow(errand, env, ['--password-store=gnome-libsecret'])
    const dialog = win.ui.getByRole('dialog')
    const chosen = win.ui.getByRole('group', { name: 'Chosen model' })
    await win.picture('models')
    await win.button('Anthropic').click()
    await dialog.getByLabel('API key').fill('wrong')
    await win.picture('models-key')
    await win.button('Save key').click()
    await expect(dialog.getByRole('alert')).toContainText('Anthropic refused the API key')
    await dialog.getByLabel('API key').fill(KEY)
    await win.button('Save key').click()
    await dialog.getByRole('combobox').selectOption('Claude Small')
    await dialog.getByText('More options').click()
    await win.picture('models-service')
    await win.button('Use this model').click()
    await expect(chosen).toContainText('Page content leaves this computer')
    await win.button('Test').click()
    await expect(chosen).toContainText('It works')
    await win.picture('models-tested')

    expect(JSON.parse(site.requests.at(-1)!.body).model).toBe('claude-small')
    expect(JSON.stringify(await win.ui.evaluate('window.errand.call("getState")'))).not.toContain(KEY)
    expect(storedBytes(errand)).not.toContain(KEY)
    await win.app.close()
  } finally {
    keyring.close()
  }
})

test('servers are looked for only on request, and no key is saved without a keyring', async ({ errand, site }) => {
  const models = [
    { name: 'small', digest: 'a' },
    { name: 'mine', digest: 'b', remote_host: 'https://ollama.com:443' },
  ]
  site.route(
    '/api/tags',
    json(() => ({ models })),
  )
  site.route(
    '/api/show',
    json(() => ({ capabilities: ['tools'] })),
  )
  site.route(
    '/api/chat',
    json(() => ({ message: { content: 'I cannot.' }, done: true })),
  )
  const authorizations: unknown[] = []
  site.route('/keyed/chat/completions', ({ headers }, response) => {
    authorizations.push(headers.authorization)
    return response.writeHead(307, { location: site.url('/elsewhere', 'localhost') }).end()
  })
  const win = await openWindow(errand, {
    ERRAND_LOCAL_SERVERS: site.url(''),
    ERRAND_API_URL: site.url(''),
    ERRAND_API_KEY: KEY,
    XDG_CURRENT_DESKTOP: 'none',
    DESKTOP_SESSION: '',
  })
  const chosen = win.ui.getByRole('group', { name: 'Chosen model' })
  await expect(chosen).toBeVisible()
  expect(site.requests).toEqual([])

  await win.button('Find on this computer').click()
  await win.region('Ollama').getByRole('combobox').selectOption('mine (in the cloud)')
  await win.picture('models-found')
  await win.button('Use this model').click()
  await expect(chosen).toContainText('leaves this computer')
  await win.button('List models').click()
  await win.region('Ollama').getByRole('combobox').selectOption('small')
  await win.button('Use this model').click()
  await expect(chosen).toContainText('stays on this computer')
  await win.button('Test').click()
  await expect(chosen.getByRole('alert')).toContainText('did not make the tool call')

  await win.useServer(site.url('/keyed'))
  await win.button('Use it anyway').click()
  await expect(chosen).toContainText('scripted')
  await win.button('Test').click()
  await expect(chosen.getByRole('alert')).toContainText('another address')
  expect(authorizations).toEqual([`Bearer ${KEY}`])
  expect(site.requests.map(({ path }) => path)).not.toContain('/elsewhere')

  if (process.platform === 'linux') {
    await win.button('Skip for now').click()
    await win.openSettings('Model')
    await win.ui.getByText('More options').click()
    await win.ui.getByLabel('Key for this server').fill('another-key')
    await win.button('Use this server').click()
    await expect(win.ui.getByRole('alert')).toContainText(/no keyring.*ERRAND_API_KEY/)
    await win.picture('models-settings')
    expect(storedBytes(errand)).not.toContain('another-key')
  }
  await win.app.close()
})
