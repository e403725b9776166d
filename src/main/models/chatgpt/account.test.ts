import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { deferred } from '../../../shared/deferred.ts'
import type { Keyring } from '../../store/safety/login-store.ts'
import type { Prompt, Reply } from '../model.ts'
import type { Providers } from '../providers.ts'
import { ServerModel } from '../server/server-model.ts'
import { noAbort, openProviders, prompt, serveAnswers } from '../test-support.ts'
import type { ChatGptAccount } from './account.ts'
import { type ChatGptService, type PlanAnswer, startChatGpt, visit } from './test-service.ts'

vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }))
afterEach(() => vi.unstubAllEnvs())

const choice = { kind: 'chatgpt', name: 'plan-large' } as const
const click = { name: 'click', args: { target: '@8' } }
const browser = (url: string): Promise<void> => visit(url).then(() => undefined)

interface Harness {
  service: ChatGptService
  providers: Providers
  account: ChatGptAccount
  ask: (asked?: Prompt) => Promise<Reply>
}

async function setUp(accessSeconds?: number, keyring?: Partial<Keyring>): Promise<Harness> {
  const service = await startChatGpt(accessSeconds)
  onTestFinished(service.close)
  for (const [name, value] of Object.entries(service.env)) vi.stubEnv(name, value)
  service.answer = () => click
  const providers = openProviders(keyring)
  const model = new ServerModel(choice, () => providers.endpoint(choice))
  return { service, providers, account: providers.chatGpt, ask: (asked = prompt) => model.reply(asked, noAbort) }
}

async function signedIn(accessSeconds?: number): Promise<Harness> {
  const harness = await setUp(accessSeconds)
  await harness.account.signIn(browser)
  return harness
}

test('signs in, lists the models, and asks within the limits of a plan', async () => {
  const { service, providers, account, ask } = await signedIn()
  expect(account.state()).toEqual({ isSignedIn: true, isKnown: true, email: 'user@example.com' })
  expect((await providers.list(choice)).models).toEqual([{ label: 'Plan Large', model: { name: 'plan-large' } }])
  const reply = await ask()
  expect(reply).toMatchObject({ calls: [click], cost: undefined })
  const look = { id: 'look', name: 'snapshot', args: {} }
  const messages = prompt.messages.concat(
    { role: 'assistant', text: '', calls: [look] },
    { role: 'tool', call: look, text: 'The page.' },
    { role: 'assistant', ...reply },
    { role: 'tool', call: reply.calls[0]!, text: 'Clicked.' },
  )
  await ask({ ...prompt, messages })
  expect(service.requests[1]!.input).toContainEqual(expect.objectContaining({ encrypted_content: 'signed' }))
  expect(service.grants).toEqual(['authorization_code'])
})

test('registers once for an account, and keeps one id for the installation', async () => {
  const { service, account, ask } = await signedIn()
  await account.signOut()
  expect(await service.isSignedIn()).toBe(false)
  await expect(ask()).rejects.toThrow('not signed in to ChatGPT')
  await account.signIn(browser)
  await account.signIn(browser, true)
  expect(service.authorizations.map(({ client_id, agent_name_hint }) => [client_id, agent_name_hint])).toEqual([
    ['dynamic_agent_client', 'Errand'],
    ['oaiapp_test', undefined],
    ['dynamic_agent_client', 'Errand'],
  ])
  expect([...new Set(service.authorizations.map((each) => each.ext_agent_host_id))]).toEqual([
    expect.stringMatching(/^urn:uuid:/),
  ])
})

test('replies that are refused together share one refresh', async () => {
  const { service, ask } = await signedIn()
  await service.expireAccess()
  expect(await Promise.all([ask(), ask(), ask()])).toMatchObject([{ calls: [click] }, {}, {}])
  expect(service.grants).toEqual(['authorization_code', 'refresh_token'])
})

test('never uses a refresh token twice, and signs out with the newest', async () => {
  const { service, account } = await signedIn(30)
  const [first, second] = await Promise.all([account.accessToken(), account.accessToken(), account.signOut()])
  expect([first, second]).toEqual([service.tokens[2], service.tokens[4]])
  expect([account.state().isSignedIn, await service.isSignedIn()]).toEqual([false, false])
})

test('an outage keeps the sign-in, and an ended one is forgotten', async () => {
  const { service, account, ask } = await signedIn(30)
  service.isDown = true
  await expect(ask()).rejects.toThrow('ChatGPT cannot be reached (renewing the sign-in')
  service.isDown = false
  await ask()
  await service.endSignIn()
  await expect(ask()).rejects.toThrow(/sign-in to ChatGPT has expired.*Continue with ChatGPT/)
  expect(account.state().isSignedIn).toBe(false)
})

test('signs out here even when the service is down, and says so', async () => {
  const { service, account } = await signedIn()
  service.isDown = true
  await expect(account.signOut()).rejects.toThrow('did not confirm')
  expect(account.state().isSignedIn).toBe(false)
})

test.each<[PlanAnswer, RegExp]>([
  [{ code: 'subscription_sharing_usage_limit_exceeded', status: 429 }, /allowance.*used up.*settings\/usage/],
  [{ code: 'subscription_sharing_usage_limit_exceeded' }, /allowance.*used up/],
  [{ code: 'subscription_sharing_user_not_eligible', status: 403 }, /no plan.*expired/],
  [{ code: 'chatpass_v2_scope_not_authorized', status: 403 }, /does not accept your sign-in/],
])('explains %j, and does not ask again', async (answer, message) => {
  const { service, ask } = await signedIn()
  service.answer = () => answer
  await expect(ask()).rejects.toThrow(message)
  expect(service.requests).toHaveLength(1)
})

test('a declined sign-in keeps nothing, and a declined plan is asked for again', async () => {
  const { service, account } = await setUp()
  service.consent = 'none'
  await expect(account.signIn(browser)).rejects.toThrow('declined in the browser')
  service.consent = 'no plan'
  await expect(account.signIn(browser)).rejects.toThrow('not allowed to use your plan')
  expect(account.state().isSignedIn).toBe(false)
  service.consent = 'all'
  await account.signIn(browser)
  expect(service.authorizations.map((each) => each.prompt)).toEqual([undefined, undefined, 'consent'])
})

test("an old tab's callback does not end a sign-in, and cancelling does", async () => {
  const { account } = await setUp()
  await account.signIn(async (url) => {
    expect(await visit(`${new URL(url).searchParams.get('redirect_uri')}?code=old&state=old`)).toContain('out of date')
    await visit(url)
  })
  await account.signOut()
  const opened = deferred()
  const waiting = account.signIn(async () => opened.resolve())
  await opened.promise
  account.cancelSignIn()
  await waiting
  expect(account.state().isSignedIn).toBe(false)
})

test('opens no browser without a keyring', async () => {
  const { account, service } = await setUp(undefined, { isAvailable: false })
  await expect(account.signIn(browser)).rejects.toThrow('no keyring')
  expect(service.authorizations).toEqual([])
})

test('tokens do not follow a change of address', async () => {
  const { ask } = await signedIn()
  const other = await serveAnswers([{}])
  vi.stubEnv('ERRAND_CHATGPT_URL', other.origin)
  await expect(ask()).rejects.toThrow('not signed in')
  expect(other.seen).toEqual([])
})
