// Google refuses to sign in a Chromium that is not Chrome, and accepts Firefox. Its sign-in pages alone are told that.
const HOSTS = new Set(['accounts.google.com', 'accounts.youtube.com'])
/** An extended support release. */
const FIREFOX = '140.0'

export function isGoogleSignIn({ hostname }: { hostname: string }): boolean {
  return HOSTS.has(hostname)
}

/** Firefox's user agent on the system that Chromium's names. */
export function firefoxUserAgent(chromiums: string): string {
  const system = /\((.*?)\)/.exec(chromiums)![1]!.replace(/(\d+)_(\d+)_\d+/, '$1.$2')
  return `Mozilla/5.0 (${system}; rv:${FIREFOX}) Gecko/20100101 Firefox/${FIREFOX}`
}

/** Has a page's scripts see what its headers say. It is sent as text, so it can use nothing from outside itself. */
export function showUserAgent(userAgent: string): void {
  Object.defineProperty(Navigator.prototype, 'userAgent', { get: () => userAgent })
  Reflect.deleteProperty(Navigator.prototype, 'userAgentData')
}
