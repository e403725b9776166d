import { type KeyedProvider, type KeySource, SERVICES, serviceSchema } from '../../shared/model.ts'
import type { Keyring } from '../store/safety/login-store.ts'
import type { Setting } from '../store/settings.ts'
import { addressOf } from './addresses.ts'

/** API keys, each of which belongs to one origin and is given out for no other. */
export class ApiKeys {
  constructor(
    /** Each origin's key is stored encrypted, in base64. */
    private readonly saved: Setting<Record<string, string>>,
    private readonly keyring: Keyring,
  ) {}

  sourceFor(provider: KeyedProvider): KeySource {
    if (this.saved.get()?.[originOf(provider)]) return 'saved'
    return keyInEnvironment(provider) ? 'environment' : 'none'
  }

  keyFor(provider: KeyedProvider): string | undefined {
    const encrypted = this.saved.get()?.[originOf(provider)]
    if (!encrypted) return keyInEnvironment(provider)
    try {
      return this.keyring.decrypt(Buffer.from(encrypted, 'base64'))
    } catch (error) {
      const other = keyInEnvironment(provider)
      if (other) return other
      const advice = 'Unlock the keyring and start Errand again, or enter the key again in Settings.'
      throw new Error(`The saved API key could not be read. ${advice}`, { cause: error })
    }
  }

  save(provider: KeyedProvider, typed: string): void {
    const key = checkKey(typed)
    if (!this.keyring.isAvailable) {
      throw new Error(
        'This computer has no keyring to protect a key, so it was not saved. ' +
          `Unlock or install one, such as GNOME Keyring, or ${environmentAdvice(provider)}.`,
      )
    }
    this.saved.set({ ...this.saved.get(), [originOf(provider)]: this.keyring.encrypt(key).toString('base64') })
  }

  remove(provider: KeyedProvider): void {
    const { [originOf(provider)]: _removed, ...others } = this.saved.get() ?? {}
    this.saved.set(others)
  }
}

/** Only printable ASCII can go in a header, and fetch's own error about that would quote the key. */
export function checkKey(typed: string): string {
  const key = typed.trim()
  if (/^[!-~]{1,4000}$/.test(key)) return key
  throw new Error('That is not an API key: a key is one run of plain letters, digits and signs. Copy it again.')
}

export function environmentAdvice(provider: KeyedProvider): string {
  return 'url' in provider
    ? `start Errand with the key in ERRAND_API_KEY and ${addressOf(provider)} in ERRAND_API_URL`
    : `start Errand with the key in ${SERVICES[provider.kind].keyVariable}`
}

function originOf(provider: KeyedProvider): string {
  return new URL(addressOf(provider)).origin
}

function keyInEnvironment(provider: KeyedProvider): string | undefined {
  const { env } = process
  const service = serviceSchema.safeParse(provider.kind).data
  if (service) return env[SERVICES[service].keyVariable]?.trim() || undefined
  const isItsServer = URL.parse(env.ERRAND_API_URL ?? '')?.origin === originOf(provider)
  return (isItsServer && env.ERRAND_API_KEY?.trim()) || undefined
}
