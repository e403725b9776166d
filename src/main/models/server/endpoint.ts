import type { Provider } from '../../../shared/model.ts'
import type { OnWait } from '../../../shared/tasks/model-wait.ts'
import type { Patience } from './silence.ts'

export interface Endpoint {
  kind: Provider['kind']
  url: string
  /** The provider's name, written to start a sentence. */
  title: string
  apiKey: string | undefined
  /** Takes the place of a key. Given a token that was refused, it gets another. */
  accessToken?: (refused?: string) => Promise<string>
  keyAdvice: string
  fetch: typeof fetch
  patience?: Partial<Patience>
  onWait?: OnWait
}

export function isService({ kind }: Pick<Endpoint, 'kind'>): boolean {
  return kind !== 'server' && kind !== 'ollama'
}

export function keyHeaders({ kind, apiKey }: Endpoint): Record<string, string> {
  if (!apiKey) return {}
  if (kind === 'anthropic') return { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' }
  return kind === 'google' ? { 'x-goog-api-key': apiKey } : { authorization: `Bearer ${apiKey}` }
}
