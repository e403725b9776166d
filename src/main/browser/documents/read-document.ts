import { createHash } from 'node:crypto'
import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { Session } from 'electron'
import { linesOfDocument, type Block } from '../../../shared/results/document.ts'
import type { ShownLine } from '../../../shared/results/lines.ts'
import { ActionError } from '../../page/errors.ts'
import { bodyUpTo } from '../response-body.ts'
import type { Parsed, ParseRequest } from './formats/parse.ts'
import { parseApart, WARM_MS } from './parser.ts'

const LARGEST_BYTES = 50_000_000
const SAVE_INSTEAD = 'Save it instead: navigate with download.'

/** The file that was parsed last. It goes by its bytes, so a file that has changed is never answered from here. */
let last: { digest: string; blocks: Block[] } | undefined
const forget = setTimeout(() => (last = undefined), WARM_MS * 4).unref()

async function parseOnce(request: ParseRequest, owner: object, signal: AbortSignal): Promise<Parsed> {
  const digest = `${createHash('sha256').update(request.bytes).digest('hex')} ${request.name ?? ''}`
  const parsed = last?.digest === digest ? last : await parseApart(request, owner, signal)
  if ('blocks' in parsed) last = { digest, blocks: parsed.blocks }
  forget.refresh()
  return parsed
}

/** Fetches a PDF with the session's cookies. It has no lines if it has no text. */
export async function readPdf(session: Session, url: string, signal: AbortSignal): Promise<ShownLine[]> {
  const response = await session.fetch(url, { signal, credentials: 'include' })
  if (!response.ok) throw new ActionError('load_failed', `The PDF could not be fetched: HTTP ${response.status}.`)
  const body = await bodyUpTo(response, LARGEST_BYTES)
  if (!body) throw new ActionError('unsuitable', 'The PDF is over 50 MB.', SAVE_INSTEAD)
  const parsed = await parseOnce({ bytes: new Uint8Array(body) }, session, signal)
  if ('problem' in parsed)
    throw new ActionError('load_failed', `The PDF could not be read: ${parsed.problem}`, SAVE_INSTEAD)
  return linesOfDocument(parsed.blocks)
}

/** Reads a file on this computer. Only the files of one `owner` share a parser. */
export async function readDocument(path: string, owner: object, signal: AbortSignal): Promise<Block[]> {
  const name = basename(path)
  const refusal = (problem: string): Error => new ActionError('load_failed', `${name} could not be read: ${problem}`)
  const found = await stat(path).catch(() => undefined)
  if (!found?.isFile()) throw refusal('it has been moved or deleted.')
  if (found.size > LARGEST_BYTES) throw refusal('it is over 50 MB. Split it into smaller files.')
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw refusal(`the system would not open it (${code}). Close it in other programs, and check its permissions.`)
  })
  const parsed = await parseOnce({ bytes: new Uint8Array(bytes), name }, owner, signal)
  if ('problem' in parsed) throw refusal(parsed.problem)
  if (parsed.blocks.length === 0) throw refusal('it has no text. Errand cannot read a scan or a picture.')
  return parsed.blocks
}
