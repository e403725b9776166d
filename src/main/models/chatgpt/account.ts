import { randomUUID } from 'node:crypto'
import { CHATGPT, type ChatGptState } from '../../../shared/model.ts'
import { clip } from '../../../shared/text/strings.ts'
import type { Keyring } from '../../store/safety/login-store.ts'
import type { Setting } from '../../store/settings.ts'
import { addressOf } from '../addresses.ts'
import { rootMessageOf } from '../errors.ts'
import { ServerFailure } from '../server/server-failure.ts'
import type { SignInService, Tokens } from './oauth.ts'

const SIGN_IN_MS = 10 * 60_000
const REFRESH_EARLY_MS = 60_000
const SIGN_IN_ADVICE = 'Choose Continue with ChatGPT in Settings, under Model.'

/** The client that OpenAI issued for one account. It outlasts a sign-out, so that the next sign-in adds no other. */
interface Registration {
  clientId: string
  email?: string
  /** Encrypted, in base64. */
  tokens?: string
  declinedPlan?: boolean
}

export interface StoredChatGpt {
  /** Names this installation to OpenAI. */
  hostId: string
  /** By the sign-in service's address and the API's, so that tokens never follow a change of either. */
  registrations: Record<string, Registration>
}

/** The user's sign-in to ChatGPT, whose plan then pays for replies. */
export class ChatGptAccount {
  /** A refresh token works once, and a second use ends the sign-in. All that uses or replaces one waits its turn. */
  private queue: Promise<unknown> = Promise.resolve()
  private signingIn: AbortController | undefined

  constructor(
    private readonly saved: Setting<StoredChatGpt>,
    private readonly keyring: Keyring,
    private readonly send: typeof fetch,
  ) {}

  state(): ChatGptState {
    const registration = this.registration()
    return { isSignedIn: Boolean(registration?.tokens), isKnown: Boolean(registration), email: registration?.email }
  }

  /** Resolves when the user has signed in, or the sign-in is cancelled. A failure leaves the earlier sign-in as it was. */
  async signIn(openBrowser: (url: string) => Promise<void>, asAnother: boolean = false): Promise<void> {
    if (!this.keyring.isAvailable) {
      throw new Error(
        'This computer has no keyring to protect a sign-in. Unlock or install one, such as GNOME Keyring, and start Errand again.',
      )
    }
    this.cancelSignIn()
    const cancelled = (this.signingIn = new AbortController()).signal
    const deadline = AbortSignal.timeout(SIGN_IN_MS)
    const known = asAnother ? undefined : this.registration()
    const request = {
      hostId: this.stored().hostId,
      clientId: known?.clientId,
      asksConsent: known?.declinedPlan === true,
      openBrowser,
      signal: AbortSignal.any([cancelled, deadline]),
    }
    const { signIn } = await import('./oauth.ts')
    const signedIn = await signIn(this.service(), request).catch((error: unknown) => {
      if (cancelled.aborted) return undefined
      const reason = deadline.aborted ? 'it was not finished in ten minutes' : clip(rootMessageOf(error), 300)
      throw new Error(`The sign-in to ChatGPT failed (${reason}). Try again.`)
    })
    if (!signedIn || cancelled.aborted) return
    const { tokens, ...client } = signedIn
    await this.inTurn(async () => this.keep({ ...client, declinedPlan: !tokens }, tokens))
    if (!tokens) throw new Error('You signed in, but Errand was not allowed to use your plan. Try again, and allow it.')
  }

  cancelSignIn(): void {
    this.signingIn?.abort()
  }

  /** Always forgets the tokens. It throws if the service did not confirm that they no longer work. */
  signOut(): Promise<void> {
    return this.inTurn(async () => {
      const registration = this.registration()
      if (!registration?.tokens) return
      this.keep(registration, undefined)
      try {
        const { refresh, access } = this.decrypt(registration.tokens)
        await (await import('./oauth.ts')).revoke(this.service(), registration.clientId, refresh ?? access)
      } catch (cause) {
        const advice = "To be sure, disconnect Errand in ChatGPT's settings."
        throw new Error(`You are signed out here, but ChatGPT did not confirm it. ${advice}`, { cause })
      }
    })
  }

  /** Refreshes the token if it is about to expire, or is the `refused` one. Stopping a task never cuts a refresh short. */
  accessToken(refused?: string): Promise<string> {
    return this.inTurn(async () => {
      const registration = this.registration()
      if (!registration?.tokens) throw new Error(`You are not signed in to ChatGPT. ${SIGN_IN_ADVICE}`)
      const tokens = this.decrypt(registration.tokens)
      if (tokens.access !== refused && tokens.expiresAt - Date.now() > REFRESH_EARLY_MS) return tokens.access
      const fresh = await this.refresh(registration, tokens)
      this.keep(registration, fresh)
      if (!fresh) throw new Error(`Your sign-in to ChatGPT has expired or was ended. ${SIGN_IN_ADVICE}`)
      return fresh.access
    })
  }

  private async refresh({ clientId }: Registration, tokens: Tokens): Promise<Tokens | undefined> {
    if (!tokens.refresh) return undefined
    const { refresh } = await import('./oauth.ts')
    return refresh(this.service(), clientId, tokens.refresh).catch((error: unknown) => {
      throw new ServerFailure('unreachable', `renewing the sign-in: ${rootMessageOf(error)}`)
    })
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const turn = this.queue.then(work)
    this.queue = turn.catch(() => undefined)
    return turn
  }

  private service(): SignInService {
    const issuer = process.env[CHATGPT.issuerVariable]?.trim() || CHATGPT.issuer
    return { issuer, resource: addressOf({ kind: 'chatgpt' }), fetch: this.send }
  }

  private get place(): string {
    const { issuer, resource } = this.service()
    return `${issuer} ${resource}`
  }

  private registration(): Registration | undefined {
    return this.saved.get()?.registrations[this.place]
  }

  private stored(): StoredChatGpt {
    if (!this.saved.get()) this.saved.set({ hostId: `urn:uuid:${randomUUID()}`, registrations: {} })
    return this.saved.get()!
  }

  private keep(registration: Registration, plain: Tokens | undefined): void {
    const { hostId, registrations } = this.stored()
    const tokens = plain && this.keyring.encrypt(JSON.stringify(plain)).toString('base64')
    this.saved.set({ hostId, registrations: { ...registrations, [this.place]: { ...registration, tokens } } })
  }

  private decrypt(tokens: string): Tokens {
    try {
      return JSON.parse(this.keyring.decrypt(Buffer.from(tokens, 'base64'))) as Tokens
    } catch (cause) {
      const advice = 'Unlock the keyring and start Errand again, or sign out and in again in Settings.'
      throw new Error(`The saved sign-in to ChatGPT could not be read. ${advice}`, { cause })
    }
  }
}
