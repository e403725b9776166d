import type { OnBeforeRequestListenerDetails, Session, WebContents, WebRequestFilter } from 'electron'
import type { PageRequest } from '../../safety/policy/requests.ts'

/** `from` is missing for a worker's request, which belongs to no tab. */
export type RequestJudge = (
  request: PageRequest,
  from: WebContents | undefined,
  referrer: string,
) => Promise<boolean> | boolean

// Enough to tell what a request does. The rest of an upload is not looked at.
const LONGEST_BODY = 256 * 1024
const MOST_UNTYPED = 200
const KINDS: Record<string, PageRequest['kind']> = {
  mainFrame: 'page',
  subFrame: 'frame',
  ping: 'beacon',
  cspReport: 'beacon',
}
const FILTER: WebRequestFilter = { urls: ['http://*/*', 'https://*/*'] }

// Whatever Electron's types say, a request with no body has no `uploadData`.
function bodyOf({ uploadData = [] }: Partial<OnBeforeRequestListenerDetails>): string {
  const pieces = uploadData.map(({ bytes }) => bytes?.subarray(0, LONGEST_BODY) ?? Buffer.alloc(0))
  return Buffer.concat(pieces).toString('utf8', 0, LONGEST_BODY)
}

export async function denyingOnFailure(decide: () => Promise<boolean> | boolean): Promise<boolean> {
  try {
    return await decide()
  } catch {
    return false
  }
}

/** Holds each request of a profile until `judge` has decided. The protocol's own interception lets held requests out on detach. */
export function judgeRequests(profile: Session, judge: RequestJudge): void {
  // A download is one of the requests that have no type. Its first address was judged, and a redirect keeps its id.
  const untyped: number[] = []
  const isRedirectedDownload = ({ id, resourceType }: OnBeforeRequestListenerDetails): boolean => {
    if (resourceType !== 'other') return false
    if (untyped.includes(id)) return true
    if (untyped.push(id) > MOST_UNTYPED) untyped.shift()
    return false
  }
  profile.webRequest.onBeforeRequest(FILTER, (details, answer) => {
    const { method, url, resourceType, webContents, referrer } = details
    const kind = KINDS[resourceType] ?? (method === 'GET' && isRedirectedDownload(details) ? 'download' : 'other')
    if (method === 'GET' && (kind === 'other' || kind === 'beacon')) return answer({})
    const conclude = (mayLeave: boolean): void => {
      // Cancelling alone would put an error page in place of the form that was filled in.
      const replacesForm = kind === 'page' || (kind === 'frame' && method !== 'GET')
      if (!mayLeave && replacesForm && webContents && !webContents.isDestroyed()) webContents.stop()
      answer({ cancel: !mayLeave })
    }
    void denyingOnFailure(() => judge({ method, url, kind, body: bodyOf(details) }, webContents, referrer)).then(
      conclude,
    )
  })
}
