import { CHATGPT, type Provider, SERVICES } from '../../shared/model.ts'

const OLLAMA_PORT = '11434'
/** LM Studio, llama-server, vLLM, Jan and KoboldCpp. */
const USUAL_PORTS = [1234, 8080, 8000, 1337, 5001]

/** Where a provider's requests go, with no slash at the end. */
export function addressOf(provider: Provider): string {
  if ('url' in provider) return checked(provider.url)
  const { url, urlVariable } = provider.kind === 'chatgpt' ? CHATGPT : SERVICES[provider.kind]
  const other = process.env[urlVariable]?.trim()
  if (!other) return url
  if (!/^https?:/.test(URL.parse(other)?.protocol ?? ''))
    throw new Error(`${urlVariable} must start with http:// or https://`)
  // Some of the services' own clients take the address with its version, and some without.
  const address = checked(other)
  return /\/v\d\w*$/.test(address) ? address : address + new URL(url).pathname
}

/** The server's own pages lie beside `/v1`. */
export function withoutVersion(address: string): string {
  return address.replace(/\/v1$/, '')
}

/** Reads OLLAMA_HOST as Ollama does: the scheme, the host and the port may each be left out. */
export function ollamaAddress(): string {
  const host = (process.env.OLLAMA_HOST?.trim() ?? '').replace(/^(0\.0\.0\.0|\[::\])?(?=:\d|$)/, '127.0.0.1')
  if (host.includes('://')) return host.replace('//0.0.0.0', '//127.0.0.1')
  return /:\d+$/.test(host) ? `http://${host}` : `http://${host}:${OLLAMA_PORT}`
}

export function usualAddresses(): string[] {
  const listed = process.env.ERRAND_LOCAL_SERVERS
  if (listed !== undefined) return listed.split(/[\s,]+/).filter(Boolean)
  return [ollamaAddress(), ...USUAL_PORTS.map((port) => `http://127.0.0.1:${port}`)]
}

function checked(address: string): string {
  const { username, password, search, origin, pathname } = new URL(address)
  // The address is stored, and shown in errors.
  if (username || password || search) {
    throw new Error('Leave any password or "?" part out of the address. Save a key in Settings, or set ERRAND_API_KEY.')
  }
  return origin + pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '')
}
