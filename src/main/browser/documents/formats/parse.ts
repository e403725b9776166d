// Tells a file's format by its bytes, since a download's name often says little.
import { pdfLines, type Block } from '../../../../shared/results/document.ts'
import { clip, messageOf, squash } from '../../../../shared/text/strings.ts'
import { sheetIn, textIn } from '../../../store/user-files.ts'
import { Allowance, ENCRYPTED, Unreadable } from './limits.ts'

/** With no `name`, the bytes are a PDF that a tab shows. */
export interface ParseRequest {
  bytes: Uint8Array
  name?: string
}

/** `problem` continues "The file could not be read: ". */
export type Parsed = { blocks: Block[] } | { problem: string }

const FORMATS = 'Errand reads PDF, Excel (.xlsx), Word (.docx), CSV and text files.'
const COMPOUND_FILE = 'd0cf11e0'
const ZIP = '504b0304'

async function readPdf(bytes: Uint8Array): Promise<Block[]> {
  const pages = await (await import('./pdf.ts')).pagesOfPdf(bytes)
  return pages.some((text) => text.trim()) ? pdfLines(pages) : []
}

async function readPackage(bytes: Uint8Array): Promise<Block[]> {
  const { relationsOf, unpack } = await import('./package.ts')
  const parts = unpack(bytes)
  const main = relationsOf(parts, '').find(({ type }) => type === 'officeDocument')?.path ?? ''
  if (main.endsWith('workbook.xml')) return (await import('./workbook.ts')).readWorkbook(parts, main)
  if (main.startsWith('word/')) return (await import('./word.ts')).readWord(parts, main)
  if (main.endsWith('.bin')) throw new Unreadable('it is a binary workbook (.xlsb). Save it as .xlsx.')
  if (parts['content.xml']) throw new Unreadable('it is an OpenDocument file. Save it as .xlsx, .docx or PDF.')
  throw new Unreadable(`it is an archive or another kind of document. ${FORMATS}`)
}

/** Office wraps an encrypted file in the container that its old formats used. */
function whyNotCompound(file: Buffer): string {
  if (file.includes('EncryptedPackage', 0, 'utf16le')) return ENCRYPTED
  return 'it is in the format of Office 97–2003, such as .xls or .doc. Save it as .xlsx or .docx.'
}

function readText(bytes: Uint8Array, name: string): Block[] {
  let text: string
  try {
    text = textIn(bytes, name).trimEnd()
  } catch {
    throw new Unreadable(`it is not text. ${FORMATS}`)
  }
  if (text.startsWith('{\\rtf')) throw new Unreadable('it is in Rich Text Format. Save it as .docx.')
  const lines = text ? text.split('\n') : []
  new Allowance().spend(text.length, lines.length)
  const asText = (texts: string[]): Block[] => texts.map((line) => ({ parts: [line] }))
  if (!/\.[ct]sv$/i.test(name)) return asText(lines)
  try {
    const { columns, rows } = sheetIn(text, name)
    const above = lines.slice(0, (rows[0]?.line ?? 1) - 1).filter((line) => /[^\s,;|"]/.test(line))
    return [...asText(above.slice(0, -1)), { columns, rows: rows.map(({ cells }) => cells.map(squash)) }]
  } catch (error) {
    // Its lines can still be read, though they make no table.
    return asText([`(${messageOf(error)})`, ...lines])
  }
}

async function blocksIn({ bytes, name }: ParseRequest): Promise<Block[]> {
  if (name === undefined) return readPdf(bytes)
  if (bytes.length === 0) throw new Unreadable('it is empty.')
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const signature = file.toString('hex', 0, 4)
  if (signature === COMPOUND_FILE) throw new Unreadable(whyNotCompound(file))
  if (signature === ZIP) return readPackage(bytes)
  const start = file.toString('latin1', 0, 1024)
  if (start.startsWith('%PDF-') || (/\.pdf$/i.test(name) && start.includes('%PDF-'))) return readPdf(bytes)
  if (!/\.(?:pdf|xls[xm]|doc[xm])$/i.test(name)) return readText(bytes, name)
  if (/<(?:!doctype )?html/i.test(start))
    throw new Unreadable('it holds a web page, such as a sign-in or error page. Download it again.')
  throw new Error('Its content is not what its name says.')
}

export async function parse(request: ParseRequest): Promise<Parsed> {
  try {
    return { blocks: await blocksIn(request) }
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.message }
    const cause = clip(messageOf(error), 150).replace(/\.$/, '')
    return { problem: request.name === undefined ? `${cause}.` : `it is damaged (${cause}). Get another copy.` }
  }
}
