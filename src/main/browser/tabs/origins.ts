import { isLoopback } from '../../../shared/browser/addresses.ts'
import type { Security } from '../../../shared/browser/space.ts'

/** The origin of a web page, or of a blob that one made. Any other address gives an empty string. */
export function originOf(url: string): string {
  const origin = URL.canParse(url) ? new URL(url).origin : ''
  return origin.startsWith('http') ? origin : ''
}

/** `failure` is Chromium's name for the error that the page ended in. */
export function securityOf(url: string, failure?: string): Security {
  if (failure && /CERT_|SSL_/.test(failure)) return 'bad_certificate'
  const origin = originOf(url)
  if (!origin || isLoopback(new URL(origin).hostname)) return 'local'
  return origin.startsWith('https:') && !failure ? 'secure' : 'insecure'
}
