/** Stands in for a network error's name when a tab's process has died. */
export const CRASHED_TAB = 'CRASHED'

interface Cause {
  pattern: RegExp
  cause: string
  title: string
  advice: string
}

const UNTRUSTED = {
  cause: 'its security certificate cannot be trusted',
  title: 'This connection isn’t private',
}

const CAUSES: Cause[] = [
  {
    pattern: /NAME_NOT_RESOLVED|NAME_RESOLUTION/,
    cause: 'no site has that name, or the network is down',
    title: 'This site can’t be found',
    advice: 'No site has that name, or the network is down. Check the address for a typing mistake.',
  },
  {
    pattern: /INTERNET_DISCONNECTED|NETWORK_CHANGED/,
    cause: 'this computer is offline',
    title: 'You’re offline',
    advice: 'Check your Wi-Fi or network cable, then try again.',
  },
  {
    pattern: /CONNECTION_REFUSED/,
    cause: 'nothing answers at that address',
    title: 'This site isn’t answering',
    advice: 'Nothing answers at that address. The site may be down, or the address may be wrong.',
  },
  {
    pattern: /TIMED_OUT/,
    cause: 'the site took too long to answer',
    title: 'This site took too long',
    advice: 'It may be busy, or your connection may be slow. Try again in a moment.',
  },
  {
    pattern: /CERT_DATE/,
    ...UNTRUSTED,
    advice: 'The site’s certificate has expired, or this computer’s clock is wrong. Errand has not opened the page.',
  },
  {
    pattern: /CERT_|SSL_/,
    ...UNTRUSTED,
    advice: 'The site could not prove who it is, and someone may be posing as it. Errand has not opened the page.',
  },
  {
    pattern: /TOO_MANY_REDIRECTS/,
    cause: 'it redirects in a loop',
    title: 'This page redirects in a loop',
    advice: 'Clearing this site’s data in Settings often helps.',
  },
  {
    pattern: /CONNECTION_(RESET|CLOSED)|EMPTY_RESPONSE/,
    cause: 'the site closed the connection',
    title: 'The connection was cut',
    advice: 'The site closed the connection before it sent the page.',
  },
  {
    pattern: /UNSAFE_PORT/,
    cause: 'browsers do not open that port',
    title: 'This address is blocked',
    advice: 'Its port is meant for something other than web pages, and browsers do not open it.',
  },
  {
    pattern: /CACHE_MISS/,
    cause: 'it was the answer to a form, which would have to be sent again',
    title: 'This page has expired',
    advice: 'It was the answer to a form. Go back and send the form again if you need it.',
  },
]

function causeOf(code: string): Cause | undefined {
  return CAUSES.find(({ pattern }) => pattern.test(code))
}

/** Tells an agent why a page did not load. `code` is Chromium's name for a network error. */
export function describeLoadError(url: string, code: string, status?: number): string {
  const cause = status ? `the server answered with HTTP ${status}` : causeOf(code)?.cause
  return `Could not load ${url.slice(0, 200)}${cause ? `: ${cause}` : ''} (${code}).`
}

/** The words that the user sees in place of a page that did not load. */
export function explainLoadError(code: string): { title: string; advice: string } {
  if (code === CRASHED_TAB)
    return { title: 'This tab crashed', advice: 'The page stopped working. Reloading it usually helps.' }
  return causeOf(code) ?? { title: 'This page can’t be shown', advice: 'Something went wrong while it was loading.' }
}

/** Whether the user may go on despite this error. A certificate that is revoked or malformed is never accepted. */
export function mayBePassed(code: string): boolean {
  return /ERR_CERT_(AUTHORITY_INVALID|COMMON_NAME_INVALID|DATE_INVALID|VALIDITY_TOO_LONG|NON_UNIQUE_NAME)$/.test(code)
}
