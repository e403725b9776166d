import { z } from 'zod'
import { isLoopback } from '../../../../shared/browser/addresses.ts'

export interface Release {
  version: string
  page: string
  /** The folder of its installers and their checksums, if it has them for this processor. */
  feed?: string
}

/** scripts/package.js names the checksum files so, because the two Mac builds would otherwise share one. */
export const CHANNEL = `latest-${process.arch}`
const TIMEOUT_MS = 20_000
const address = z.url({ protocol: /^https?$/ })
const releaseSchema = z.object({
  tag_name: z.string().regex(/^v?\d+\.\d+\.\d+$/),
  html_url: address,
  assets: z.array(z.object({ name: z.string(), browser_download_url: address })).catch([]),
})

/** Checksums prove nothing if whoever is on the network can replace them. */
function isPrivate(url: string): boolean {
  const { protocol, hostname } = new URL(url)
  return protocol === 'https:' || isLoopback(hostname)
}

/** `url` answers as GitHub's API does for a repository's latest release. */
export async function fetchRelease(
  url: string,
  fetch: (url: string, init: RequestInit) => Promise<Response>,
): Promise<Release> {
  const response = await fetch(url, { credentials: 'omit', signal: AbortSignal.timeout(TIMEOUT_MS) })
  if (!response.ok) throw new Error(`The server answered ${response.status}.`)
  const { data } = releaseSchema.safeParse(await response.json().catch(() => undefined))
  if (!data) throw new Error('The server did not describe a release.')
  const checksums = data.assets.find(({ name }) => name.startsWith(CHANNEL))?.browser_download_url
  const feed = checksums && isPrivate(url) && isPrivate(checksums) ? new URL('.', checksums).href : undefined
  return { version: data.tag_name.replace(/^v/, ''), page: data.html_url, feed }
}
