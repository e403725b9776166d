const CAUSES: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION/, 'no site has that name, or the network is down'],
  [/INTERNET_DISCONNECTED|NETWORK_CHANGED/, 'this computer is offline'],
  [/CONNECTION_REFUSED/, 'nothing answers at that address'],
  [/TIMED_OUT/, 'the site took too long to answer'],
  [/CERT_|SSL_/, 'its security certificate cannot be trusted'],
  [/TOO_MANY_REDIRECTS/, 'it redirects in a loop'],
  [/CONNECTION_(RESET|CLOSED)|EMPTY_RESPONSE/, 'the site closed the connection'],
  [/UNSAFE_PORT/, 'browsers do not open that port'],
  [/CACHE_MISS/, 'it was the answer to a form, which would have to be sent again'],
]

/** `code` is Chromium's name for a network error. */
export function describeLoadError(url: string, code: string, status?: number): string {
  const cause = status ? `the server answered with HTTP ${status}` : CAUSES.find(([pattern]) => pattern.test(code))?.[1]
  return `Could not load ${url.slice(0, 200)}${cause ? `: ${cause}` : ''} (${code}).`
}
