import { createHash } from 'node:crypto'
import type { Session } from 'electron'
import { ActionError } from '../../page/errors.ts'
import { bodyUpTo } from '../response-body.ts'
import { parseApart, WARM_MS } from './parser.ts'

const LARGEST_BYTES = 50_000_000
const SAVE_INSTEAD = 'Save it instead: navigate with download.'

/** The PDF that was parsed last. It goes by its bytes, so a file that has changed is never answered from here. */
let last: { digest: string; pages: string[] } | undefined
const forget = setTimeout(() => (last = undefined), WARM_MS * 4).unref()

/** Fetches a PDF with the session's cookies, and gives the text of each page. */
export async function readPdf(session: Session, url: string, signal: AbortSignal): Promise<string[]> {
  const response = await session.fetch(url, { signal, credentials: 'include' })
  if (!response.ok) throw new ActionError('load_failed', `The PDF could not be fetched: HTTP ${response.status}.`)
  const body = await bodyUpTo(response, LARGEST_BYTES)
  if (!body) throw new ActionError('unsuitable', 'The PDF is over 50 MB.', SAVE_INSTEAD)
  const bytes = new Uint8Array(body)
  const digest = createHash('sha256').update(bytes).digest('hex')
  const parsed = last?.digest === digest ? last : await parseApart(bytes, session, signal)
  if ('problem' in parsed)
    throw new ActionError('load_failed', `The PDF could not be read: ${parsed.problem}`, SAVE_INSTEAD)
  last = { digest, pages: parsed.pages }
  forget.refresh()
  return parsed.pages
}
