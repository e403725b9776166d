import type { Session, WebContents } from 'electron'
import { mayBePassed } from '../../../shared/browser/load-errors.ts'
import type { News } from '../spaces/agent-space.ts'

interface Visitor {
  readonly isUsers: boolean
  readonly space: { news: { tell(news: News): void } }
}

/** For each profile, the fingerprint that the user accepted from each origin. It is forgotten when Errand quits. */
const accepted = new WeakMap<Session, Map<string, string>>()
/** The certificate behind the warning that a tab shows. */
const refused = new WeakMap<WebContents, { origin: string; fingerprint: string }>()

function originAt(url: string): string {
  return URL.parse(url.replace(/^wss:/, 'https:'))?.origin ?? ''
}

/** Whether the user has gone past a certificate warning for this address's origin. */
export function hasException(session: Session, url: string): boolean {
  return accepted.get(session)?.has(originAt(url)) ?? false
}

/** An agent's request would reuse the user's open connection, whose certificate Chromium does not check again. */
export function isBarredFrom(tab: Visitor, session: Session, url: string): boolean {
  if (tab.isUsers || !hasException(session, url)) return false
  const text = `The certificate of ${originAt(url)} cannot be trusted, so only the user can open it.`
  tab.space.news.tell({ kind: 'note', text })
  return true
}

/** A bad certificate passes only in the user's own tab, and only if it is the very one that they accepted. */
export function handleCertificates(tab: Visitor, { contents }: { contents: WebContents }): void {
  contents.on('certificate-error', (event, url, error, { fingerprint }, answer, isMainFrame) => {
    const origin = originAt(url)
    if (isMainFrame) refused.set(contents, { origin, fingerprint })
    event.preventDefault()
    answer(tab.isUsers && mayBePassed(error) && accepted.get(contents.session)?.get(origin) === fingerprint)
  })
}

export function acceptCertificate(contents: WebContents, url: string): void {
  const certificate = refused.get(contents)
  if (certificate?.origin !== originAt(url)) throw new Error('This page shows no certificate warning.')
  const all = accepted.get(contents.session) ?? new Map<string, string>()
  accepted.set(contents.session, all.set(certificate.origin, certificate.fingerprint))
}

/** A connection that is open would go on being used with no new check. */
export async function withdrawException(session: Session, url: string): Promise<void> {
  await session.closeAllConnections()
  accepted.get(session)?.delete(originAt(url))
}
