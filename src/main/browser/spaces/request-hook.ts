import { createHash } from 'node:crypto'
import type { OnBeforeRequestListenerDetails, Session, UploadData, WebContents, WebRequestFilter } from 'electron'
import { isPageOrForm, type Fate, type Message } from '../../safety/policy/messages/message.ts'
import type { Blocker } from '../blocking/blocker.ts'
import { identityHeaders } from '../identity.ts'
import { untilFramesSent } from '../sockets/held-frames.ts'
import { isBarredFrom } from '../tabs/certificates.ts'
import type { Tab } from '../tabs/tab.ts'
import { Fates } from './request-fates.ts'

/** `tab` is missing for a worker's message, which belongs to no tab. */
export interface MessageJudge {
  /** Whether the tab's messages may be held back, so that reading all of one is worth the time. */
  watches(tab: Tab | undefined): boolean
  watchesWorkerThatSends(message: Pick<Message, 'referrer' | 'url'>, jar: string): boolean
  decide(message: Message, tab: Tab | undefined, jar: string): Promise<boolean> | boolean
  mayDownload(fileName: string, tab: Tab): boolean
}

type Details = Pick<
  OnBeforeRequestListenerDetails,
  'id' | 'method' | 'url' | 'resourceType' | 'webContents' | 'referrer' | 'frame'
> & {
  uploadData?: Partial<UploadData>[]
  requestHeaders?: Record<string, string>
}

// Enough to tell what a request does. The rest of an upload is only hashed.
const LONGEST_BODY = 1024 * 1024
const FOLLOWED = new Set(['mainFrame', 'subFrame', 'other'])
const MOST_FOLLOWED = 200
const CHANNELS: Record<string, Message['channel']> = {
  mainFrame: 'page',
  subFrame: 'frame',
  xhr: 'fetch',
  ping: 'beacon',
  cspReport: 'beacon',
}
const FILE_TYPES = new Set(['image', 'font', 'stylesheet', 'script', 'media'])
const PLAIN_FILE =
  /^[^?#]*\.(a?png|jpe?g|gif|webp|avif|svg|ico|css|m?js|woff2?|ttf)(\?(v|ver|w|h|q)=[\w.-]*(&(v|ver|w|h|q)=[\w.-]*)*)?$/i
const FILTER: WebRequestFilter = { urls: ['http://*/*', 'https://*/*'] }

/** A download is one of the requests that have no type. Its first address has been judged as a visit already. */
function channelOf({ method, resourceType }: Details, isRedirect: boolean): Message['channel'] {
  if (resourceType !== 'other') return CHANNELS[resourceType] ?? 'resource'
  return method !== 'GET' ? 'fetch' : isRedirect ? 'download' : 'resource'
}

/** Reading a frame that has gone throws. */
function addressOfFrame(details: Details): string | undefined {
  try {
    return details.frame?.parent ? details.frame.url : undefined
  } catch {
    return undefined
  }
}

/** A file whose address can name no action. Most of a page's requests are such, and need not be read. */
function isPlainFile({ method, resourceType, url }: Details): boolean {
  return method === 'GET' && FILE_TYPES.has(resourceType) && PLAIN_FILE.test(url)
}

function bodyOf(pieces: (Buffer | undefined)[], isWatched: () => boolean): Pick<Message, 'body' | 'digest'> {
  const all = pieces.filter((piece) => piece !== undefined)
  const length = all.reduce((sum, piece) => sum + piece.length, 0)
  const body = Buffer.concat(all, Math.min(length, LONGEST_BODY)).toString()
  if (length <= LONGEST_BODY || !isWatched()) return { body }
  return { body, digest: all.reduce((hash, piece) => hash.update(piece), createHash('sha1')).digest('base64') }
}

/**
 * Holds each request of a profile until `judge` has decided. The protocol's own interception lets held requests out on
 * detach. Electron keeps one listener for each event, so ads are blocked and headers are set here as well.
 */
export function judgeRequests(
  profile: Session,
  jar: string,
  judge: () => MessageJudge | undefined,
  tabOf: (contents: WebContents) => Tab | undefined,
  blocker: Pick<Blocker, 'blocks'>,
  cookiesRestored?: Promise<void>,
): void {
  const fates = new Fates(profile, FILTER)
  // A redirect keeps its request's id.
  const seen: number[] = []
  function isRedirect({ id, resourceType }: Details): boolean {
    if (!FOLLOWED.has(resourceType)) return false
    if (seen.includes(id)) return true
    if (seen.push(id) > MOST_FOLLOWED) seen.shift()
    return false
  }

  async function mayLeave(details: Details, route: Pick<Message, 'channel' | 'isRedirect'>): Promise<boolean> {
    const { id, method, url, referrer, webContents, uploadData = [], requestHeaders = {} } = details
    const tab = webContents && tabOf(webContents)
    const isWatched = (): boolean => (tab ? judge()!.watches(tab) : judge()!.watchesWorkerThatSends(details, jar))
    const readsBlobs = uploadData.some(({ blobUUID }) => blobUUID) && isWatched()
    const pieces = readsBlobs
      ? await Promise.all(
          uploadData.map(async ({ bytes, blobUUID }) => (blobUUID ? profile.getBlobData(blobUUID) : bytes)),
        )
      : uploadData.map(({ bytes }) => bytes)
    const headers = Object.fromEntries(
      Object.entries(requestHeaders).map(([name, value]) => [name.toLowerCase(), value]),
    )
    // A request that has ended has no more events, so asking `fates` again would wait for ever.
    let ending: Promise<Fate> | undefined
    const fate = (): Promise<Fate> => (ending ??= fates.of(id))
    const frameUrl = tab?.link && route.channel === 'fetch' ? addressOfFrame(details) : undefined
    const message = { ...route, method, url, referrer, frameUrl, headers, ...bodyOf(pieces, isWatched), fate }
    return judge()!.decide(message, tab, jar)
  }

  /** Whatever goes wrong, the request does not leave. */
  async function hold(details: Details, answer: (response: { cancel: boolean }) => void): Promise<void> {
    const { method, webContents } = details
    const redirected = isRedirect(details)
    const channel = channelOf(details, redirected)
    const cancel = !(await mayLeave(details, { channel, isRedirect: redirected }).catch(() => false))
    // Cancelling alone would put an error page in place of the form that was filled in.
    const replacesForm = isPageOrForm({ channel, method })
    if (cancel && replacesForm && webContents && !webContents.isDestroyed()) webContents.stop()
    if (!cancel && webContents && channel !== 'resource')
      tabOf(webContents)?.noteRequest({ channel, method, url: details.url })
    if (webContents && details.resourceType.endsWith('Frame')) await untilFramesSent(webContents)
    await cookiesRestored
    answer({ cancel })
  }

  // Some frameworks name the operation in a header, and only the second event has those. Nothing has left by then.
  const waitsForHeaders = ({ resourceType, method }: Details): boolean => resourceType === 'xhr' && method !== 'GET'
  profile.webRequest.onBeforeRequest(FILTER, (details, answer) => {
    const tab = details.webContents && tabOf(details.webContents)
    // What is blocked never reaches the judge, so nobody is asked about a tracker's message.
    if ((tab && isBarredFrom(tab, profile, details.url)) || blocker.blocks(details, tab, jar)) answer({ cancel: true })
    else if (waitsForHeaders(details) || isPlainFile(details)) answer({})
    else void hold(details, answer)
  })
  profile.webRequest.onBeforeSendHeaders({ ...FILTER, types: ['xhr', 'mainFrame', 'subFrame'] }, (details, answer) => {
    const requestHeaders = identityHeaders(details.url, details.requestHeaders)
    const send = ({ cancel = false }): void => answer({ cancel, ...(requestHeaders && { requestHeaders }) })
    if (waitsForHeaders(details)) void hold(details, send)
    else send({})
  })
}
