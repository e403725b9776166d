import { CHATGPT, type Offer, type Provider, SERVICES } from '../../shared/model.ts'
import { addressOf, usualAddresses, withoutVersion } from './addresses.ts'
import { type ApiKeys, checkKey, environmentAdvice } from './api-keys.ts'
import type { ChatGptAccount } from './chatgpt/account.ts'
import { explainFailure } from './server/failures.ts'
import type { Endpoint } from './server/endpoint.ts'
import { listModels } from './server/listing.ts'

const LIST_PATIENCE_MS = 15_000
const SEARCH_PATIENCE_MS = 3000

/** The ways to the servers and online services: their addresses, keys and lists of models. */
export class Providers {
  constructor(
    readonly keys: ApiKeys,
    readonly chatGpt: ChatGptAccount,
    private readonly send: typeof fetch,
  ) {}

  /** Throws when a service has no key, so that nothing is sent that could only be refused. */
  endpoint(provider: Provider, ownKey?: string): Endpoint {
    const url = addressOf(provider)
    if (provider.kind === 'chatgpt') {
      const accessToken = (refused?: string): Promise<string> => this.chatGpt.accessToken(refused)
      const { title } = CHATGPT
      return { kind: 'chatgpt', url, title, apiKey: undefined, accessToken, keyAdvice: '', fetch: this.send }
    }
    const key = ownKey || this.keys.keyFor(provider)
    const title =
      'url' in provider
        ? `${provider.kind === 'ollama' ? 'Ollama' : 'The model server'} at ${url}`
        : SERVICES[provider.kind].title
    const keyAdvice = `Enter a valid key in Settings, or ${environmentAdvice(provider)}.`
    if (!key && !('url' in provider)) throw new Error(`${title} needs an API key. ${keyAdvice}`)
    return { kind: provider.kind, url, title, apiKey: key && checkKey(key), keyAdvice, fetch: this.send }
  }

  /** An address that turns out to be Ollama's comes back as Ollama, whose own API can set the context's length. */
  async list(provider: Provider, patienceMs: number = LIST_PATIENCE_MS): Promise<Offer> {
    if (!('url' in provider)) return this.offerOf(provider, patienceMs)
    const address = addressOf(provider)
    const url = new URL(address).pathname === '/' ? `${address}/v1` : address
    const asOllama = this.offerOf({ kind: 'ollama', url: withoutVersion(address) }, patienceMs)
    return asOllama.catch(() => this.offerOf({ kind: 'server', url }, patienceMs))
  }

  async findLocal(): Promise<Offer[]> {
    const asked = usualAddresses().map((url) => this.list({ kind: 'server', url }, SEARCH_PATIENCE_MS))
    return (await Promise.allSettled(asked)).flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []))
  }

  private async offerOf(provider: Provider, patienceMs: number): Promise<Offer> {
    const endpoint = { ...this.endpoint(provider), patience: { beforeReplyMs: patienceMs } }
    try {
      return { provider, ...(await listModels(endpoint)) }
    } catch (error) {
      throw explainFailure(error, endpoint)
    }
  }
}
