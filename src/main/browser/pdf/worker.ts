// The entry of the utility process that parses PDFs, one at a time.
import { getDocumentProxy } from 'unpdf'
import { messageOf } from '../../../shared/text/strings.ts'

/** The main process lays the text out, and much more than this would stall it. */
const MOST_CHARACTERS = 10_000_000

/** The text of each page, or why there is none. */
export type ParsedPdf = { pages: string[] } | { problem: string }

async function parse(bytes: Uint8Array): Promise<ParsedPdf> {
  const pdf = await getDocumentProxy(bytes)
  const pages: string[] = []
  let characters = 0
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent()
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
    characters += text.length
    if (characters > MOST_CHARACTERS) return { problem: 'it has over 10 million characters.' }
    pages.push(text)
  }
  await pdf.loadingTask.destroy()
  return { pages }
}

process.parentPort.on('message', ({ data }: { data: Uint8Array }) => {
  void parse(data)
    .catch((error: unknown) => ({ problem: messageOf(error) }))
    .then((parsed) => process.parentPort.postMessage(parsed))
})
