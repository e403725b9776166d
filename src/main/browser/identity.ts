import { app } from 'electron'
import { firefoxUserAgent, isGoogleSignIn } from '../../shared/browser/google-sign-in.ts'

type Headers = Record<string, string>

/**
 * Names the browser as the Chromium that it is, since sites sign an Electron app out. A session's own user agent would
 * not reach workers, and Cloudflare's check fails a browser that has two. It must be called before any session is made.
 */
export function setIdentity(): void {
  app.userAgentFallback = app.userAgentFallback.replace(/ (Electron|Errand)\/\S+/gi, '')
}

/** The headers to send in place of a request's own, if any. */
export function identityHeaders(url: string, headers: Headers): Headers | undefined {
  if (!isGoogleSignIn(new URL(url))) return undefined
  // Firefox sends no client hints.
  const others = Object.entries(headers).filter(([name]) => !/^(user-agent$|sec-ch-ua)/i.test(name))
  return { ...Object.fromEntries(others), 'User-Agent': firefoxUserAgent(app.userAgentFallback) }
}
