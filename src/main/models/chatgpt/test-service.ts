// Stands in for ChatGPT on loopback: a real OpenID server, and a Responses server with the limits that OpenAI documents.
import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import Provider from 'oidc-provider'
import { events, responseEvents } from '../server/test-events.ts'

const PLAN_SCOPE = 'chatgpt.tokens.use.direct'
const ISSUED_CLIENT = 'oaiapp_test'
const REFUSED_FIELDS = [
  'max_output_tokens',
  'temperature',
  'top_p',
  'truncation',
  'user',
  'metadata',
  'previous_response_id',
]
const MODELS = [
  { slug: 'plan-large', display_name: 'Plan Large', visibility: 'list' },
  { slug: 'plan-hidden', display_name: 'Plan Hidden', visibility: 'hide' },
]

interface ResponsesRequest {
  stream?: boolean
  store?: boolean
  input: { role?: string; type?: string; namespace?: string }[]
  tools?: { type: string; name: string }[]
}

/** A call, or the code of an error. An error with no status comes within the stream. */
export type PlanAnswer = { name: string; args: object } | { code: string; status?: number }

/** Its fields can be changed while it runs. */
export interface ChatGptService {
  env: Record<string, string>
  /** What the user does in the browser. */
  consent: 'all' | 'no plan' | 'none'
  isDown: boolean
  answer: (request: string) => PlanAnswer
  authorizations: Record<string, string>[]
  /** The kind of each grant that was given, and each access and refresh token. */
  grants: string[]
  tokens: string[]
  requests: ResponsesRequest[]
  /** Whether the newest refresh token still works. */
  isSignedIn: () => Promise<boolean>
  expireAccess: () => Promise<void>
  endSignIn: () => Promise<void>
  close: () => void
}

export async function startChatGpt(accessSeconds: number = 3600): Promise<ChatGptService> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const provider = openIdServer(issuer, accessSeconds)
  const newest = { access: '', refresh: '' }
  const service: ChatGptService = {
    env: { ERRAND_CHATGPT_ISSUER: issuer, ERRAND_CHATGPT_URL: `${issuer}/v1` },
    consent: 'all',
    isDown: false,
    answer: (request) => ({ name: 'report', args: { code: /K\d{4}/.exec(request)?.[0] } }),
    authorizations: [],
    grants: [],
    tokens: [],
    requests: [],
    isSignedIn: async () => Boolean(await provider.RefreshToken.find(newest.refresh)),
    expireAccess: async () => (await provider.AccessToken.find(newest.access))?.destroy(),
    endSignIn: async () => (await provider.RefreshToken.find(newest.refresh))?.destroy(),
    close: () => server.close().closeAllConnections(),
  }
  provider.on('grant.success', ({ oidc, body }) => {
    const { access_token: access, refresh_token: refresh } = body as Record<'access_token' | 'refresh_token', string>
    service.grants.push(String(oidc.params?.grant_type))
    service.tokens.push(access, refresh)
    Object.assign(newest, { access, refresh })
  })
  // Registration is OpenAI's own addition: the callback names the client that was issued.
  provider.use(async (context, next) => {
    await next()
    const location = context.response.get('location') ?? ''
    if (location.includes('/auth/callback?')) context.set('location', `${location}&client_id=${ISSUED_CLIENT}`)
  })

  async function consent(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (service.consent === 'none') return provider.interactionFinished(request, response, { error: 'access_denied' })
    const grant = new provider.Grant({ accountId: 'user', clientId: ISSUED_CLIENT })
    grant.addOIDCScope('openid profile email offline_access')
    grant.addResourceScope(`${issuer}/v1`, 'resource.invoke')
    grant[service.consent === 'all' ? 'addResourceScope' : 'rejectResourceScope'](`${issuer}/v1`, PLAN_SCOPE)
    const result = { login: { accountId: 'user' }, consent: { grantId: await grant.save() } }
    return provider.interactionFinished(request, response, result)
  }

  async function api(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const refuse = (status: number, code: string): unknown =>
      response.writeHead(status).end(JSON.stringify({ error: { code, message: 'No.' } }))
    const token = await provider.AccessToken.find(request.headers.authorization?.replace('Bearer ', '') ?? '')
    if (!token?.scopes.has(PLAN_SCOPE)) return refuse(401, 'subscription_sharing_invalid_user')
    if (request.url === '/v1/models') return response.end(JSON.stringify({ models: MODELS }))
    const body = (await json(request)) as ResponsesRequest
    service.requests.push(body)
    if (!isSupported(body)) return refuse(400, 'subscription_sharing_unsupported_capability')
    const answer = body.tools ? service.answer(JSON.stringify(body)) : { name: 'none', args: {} }
    if ('name' in answer) return response.end(events(responseEvents(answer, body.tools?.[0]?.name)))
    if (answer.status) return refuse(answer.status, answer.code)
    return response.end(events([{ type: 'response.failed', response: { error: answer } }]))
  }

  const openId = provider.callback()
  server.on('request', (request, response) => {
    const url = new URL(request.url!, issuer)
    if (service.isDown) return void response.writeHead(503).end()
    if (url.pathname.startsWith('/v1/')) return void api(request, response)
    if (url.pathname.startsWith('/interaction/')) return void consent(request, response)
    if (url.pathname === '/auth') service.authorizations.push(Object.fromEntries(url.searchParams))
    request.url = request.url!.replace('dynamic_agent_client', ISSUED_CLIENT)
    void openId(request, response)
  })
  return service
}

function isSupported(body: ResponsesRequest): boolean {
  const { stream, store, input, tools = [] } = body
  return (
    stream === true &&
    store === false &&
    !REFUSED_FIELDS.some((field) => field in body) &&
    input.every(({ role, type, namespace }) => role !== 'system' && (type !== 'function_call' || namespace)) &&
    tools.every(({ type }) => type === 'namespace')
  )
}

/** It requires PKCE, rotates refresh tokens, and ends the sign-in when one is used twice. */
function openIdServer(issuer: string, accessSeconds: number): Provider {
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })
  return new Provider(issuer, {
    clients: [
      {
        client_id: ISSUED_CLIENT,
        application_type: 'native',
        token_endpoint_auth_method: 'none',
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: ['http://127.0.0.1/auth/callback'],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ['test'] },
    claims: { email: ['email'], profile: ['name'] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, email: 'user@example.com' }) }),
    issueRefreshToken: () => true,
    expiresWithSession: () => false,
    rotateRefreshToken: true,
    ttl: {
      AccessToken: accessSeconds,
      Grant: 3600,
      IdToken: 3600,
      Interaction: 600,
      RefreshToken: 3600,
      Session: 3600,
    },
    features: {
      devInteractions: { enabled: false },
      revocation: { enabled: true },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: `resource.invoke ${PLAN_SCOPE}` }) },
    },
  })
}

/** Does what the user's browser would: follows the redirects with their cookies. It gives the last page's text. */
export async function visit(address: string, cookies: string[] = []): Promise<string> {
  if (new URL(address).hostname !== '127.0.0.1') throw new Error(`${address} is not the test's server.`)
  const response = await fetch(address, { redirect: 'manual', headers: { cookie: cookies.join('; ') } })
  const location = response.headers.get('location')
  const added = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]!)
  return location ? visit(new URL(location, address).href, [...added, ...cookies]) : response.text()
}
