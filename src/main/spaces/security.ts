import { isLoopback } from '../../shared/addresses.ts'
import type { Security } from '../../shared/space.ts'

/** `failure` is Chromium's name for the error that the page ended in. */
export function securityOf(url: string, failure?: string): Security {
  if (failure && /CERT_|SSL_/.test(failure)) return 'bad_certificate'
  const inner = url.replace(/^blob:/, '')
  const address = URL.canParse(inner) ? new URL(inner) : undefined
  if (!address?.protocol.startsWith('http') || isLoopback(address.hostname)) return 'local'
  return address.protocol === 'https:' && !failure ? 'secure' : 'insecure'
}
