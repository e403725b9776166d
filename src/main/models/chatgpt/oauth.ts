// OpenAI's sign-in for open-source apps: OpenID Connect with PKCE, where the first sign-in also registers the client.
import * as openid from 'openid-client'
import { isLoopback } from '../../../shared/browser/addresses.ts'
import { untilAborted } from '../../../shared/deferred.ts'
import { listenForCallback } from './callback.ts'

const REGISTERING_CLIENT = 'dynamic_agent_client'
const PLAN_SCOPE = 'chatgpt.tokens.use.direct'
const SCOPE = `openid profile email offline_access resource.invoke ${PLAN_SCOPE}`
const USUAL_LIFETIME_SECONDS = 3600

export interface SignInService {
  issuer: string
  /** The address of the API that the tokens are for. */
  resource: string
  fetch: typeof fetch
}

export interface Tokens {
  access: string
  refresh: string | undefined
  expiresAt: number
}

export interface SignInRequest {
  hostId: string
  /** Without one, a client is registered for the account that the user picks. */
  clientId: string | undefined
  asksConsent: boolean
  openBrowser: (url: string) => Promise<void>
  signal: AbortSignal
}

/** `tokens` is missing when the user signed in, but did not let Errand use the plan. */
export interface SignedIn {
  clientId: string
  email: string | undefined
  tokens: Tokens | undefined
}

export async function signIn(service: SignInService, request: SignInRequest): Promise<SignedIn> {
  const { resource } = service
  const { signal } = request
  const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()]
  const asking = await untilAborted(clientAt(service, request.clientId ?? REGISTERING_CLIENT), signal)
  const callback = await listenForCallback(state)
  try {
    const address = openid.buildAuthorizationUrl(asking, {
      redirect_uri: callback.redirectUri,
      scope: SCOPE,
      resource,
      state,
      nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      ext_agent_host_id: request.hostId,
      ...(!request.clientId && { agent_name_hint: 'Errand' }),
      ...(request.asksConsent && { prompt: 'consent' }),
    })
    signal.throwIfAborted()
    // On Linux this can last as long as the browser that it starts.
    const opened = request.openBrowser(address.href).then(() => callback.returned)
    const returned = await untilAborted(Promise.race([callback.returned, opened]), signal)
    const { error, error_description, client_id } = Object.fromEntries(returned.searchParams)
    if (error)
      throw new Error(error === 'access_denied' ? 'it was declined in the browser' : (error_description ?? error))
    const clientId = request.clientId ?? client_id
    if (!clientId || clientId === REGISTERING_CLIENT || (client_id ?? clientId) !== clientId)
      throw new Error('the service did not name the right client')

    const client = await clientAt(service, clientId)
    openid.enableNonRepudiationChecks(client)
    const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce }
    const granted = await openid.authorizationCodeGrant(client, returned, checks, { resource })
    const email = granted.claims()?.email
    const mayUsePlan = (granted.scope ?? SCOPE).split(' ').includes(PLAN_SCOPE)
    return {
      clientId,
      email: typeof email === 'string' ? email : undefined,
      tokens: mayUsePlan ? tokensOf(granted) : undefined,
    }
  } finally {
    callback.close()
  }
}

/** Gives nothing when the service has ended the sign-in, and throws after a failure that may pass. */
export async function refresh(service: SignInService, clientId: string, token: string): Promise<Tokens | undefined> {
  const client = await clientAt(service, clientId)
  try {
    const tokens = tokensOf(await openid.refreshTokenGrant(client, token, { resource: service.resource }))
    return { ...tokens, refresh: tokens.refresh ?? token }
  } catch (error) {
    // OpenAI has several codes for an ended sign-in, and does not say what form its errors take.
    const { status, cause } = error as { status?: number; cause?: { status?: number } }
    if ([400, 401].includes(status ?? cause?.status ?? 0)) return undefined
    throw error
  }
}

export async function revoke(service: SignInService, clientId: string, token: string): Promise<void> {
  await openid.tokenRevocation(await clientAt(service, clientId), token, { token_type_hint: 'refresh_token' })
}

function tokensOf({ access_token, refresh_token, expires_in }: openid.TokenEndpointResponse): Tokens {
  const expiresAt = Date.now() + (expires_in ?? USUAL_LIFETIME_SECONDS) * 1000
  return { access: access_token, refresh: refresh_token, expiresAt }
}

function clientAt({ issuer, fetch }: SignInService, clientId: string): Promise<openid.Configuration> {
  const url = new URL(issuer)
  return openid.discovery(url, clientId, undefined, openid.None(), {
    [openid.customFetch]: (address, init) =>
      fetch(address, { ...(init as RequestInit), redirect: 'error', credentials: 'omit', cache: 'no-store' }),
    execute: isLoopback(url.hostname) ? [openid.allowInsecureRequests] : [],
  })
}
