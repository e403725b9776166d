import { registrableDomain } from '../../limits/sites.ts'

const TRACKERS = new Set(
  `google-analytics.com googletagmanager.com doubleclick.net googlesyndication.com googleadservices.com segment.io
  mixpanel.com amplitude.com hotjar.com hotjar.io fullstory.com clarity.ms sentry.io nr-data.net heapanalytics.com
  browser-intake-datadoghq.com cloudflareinsights.com plausible.io scorecardresearch.com criteo.com omtrdc.net
  demdex.net taboola.com outbrain.com bugsnag.com`.split(/\s+/),
)
const BOT_CHECK_PATH = /^\/(recaptcha\/(api2|enterprise)|cdn-cgi\/(challenge-platform|rum))\b/
const BOT_CHECK_HOST = /(^|\.)(hcaptcha\.com|challenges\.cloudflare\.com)$/

/** Someone who is signed in to a tracker's own site is its customer, and may change things there. */
export function isTracker(url: string, pageUrl: string): boolean {
  const site = registrableDomain(url)
  return TRACKERS.has(site) && !(pageUrl.startsWith('http') && registrableDomain(pageUrl) === site)
}

/** A captcha or a bot check reports on the visitor, and a site stops working without it. */
export function isBotCheck({ hostname, pathname }: URL): boolean {
  return BOT_CHECK_PATH.test(pathname) || BOT_CHECK_HOST.test(hostname)
}
