import { clip } from '../text/strings.ts'

export function isLoopback(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)
}

/** Reads what a person or a model would type as a web address. Only http and https come back. */
export function webAddress(text: string): string | undefined {
  const typed = text.trim()
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(typed)
  const candidate = hasScheme ? typed : `https://${typed}`
  if (!URL.canParse(candidate) || (!hasScheme && /^[/.]|^[^/?#]*[\s@]/.test(typed))) return undefined
  const url = new URL(candidate)
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined
  if (hasScheme) return url.href

  const host = /^[^/?#]*/.exec(typed)![0]
  const isNumeric = /^(\d+(\.\d+){3}|\[.*\])(:\d+)?$/.test(host)
  if (!isNumeric && /^[\d.]+$/.test(host)) return undefined
  // Local servers rarely have a certificate.
  if (isNumeric || isLoopback(url.hostname)) return new URL(`http://${typed}`).href
  return /\.[a-z][a-z\d-]+\.?$/.test(url.hostname) ? url.href : undefined
}

/** The origin for `--trust`, which is only for a site on this computer. */
export function trustedOrigin(text: string): string {
  const address = webAddress(text)
  if (address && isLoopback(new URL(address).hostname)) return new URL(address).origin
  throw new Error(`--trust takes a site on this computer, such as http://localhost:3000, not "${clip(text, 80)}".`)
}

export function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host || url : url
}
