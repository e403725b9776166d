import { setImmediate as nextTurn } from 'node:timers/promises'

/** The text of each page. The parser runs in this process, so other work gets a turn between pages. */
export async function pdfPages(bytes: Uint8Array, signal: AbortSignal): Promise<string[]> {
  const { getDocumentProxy } = await import('unpdf')
  const pdf = await getDocumentProxy(bytes)
  try {
    const pages: string[] = []
    for (let number = 1; number <= pdf.numPages; number++) {
      await nextTurn(undefined, { signal })
      const { items } = await (await pdf.getPage(number)).getTextContent()
      pages.push(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join(''))
    }
    return pages
  } finally {
    await pdf.loadingTask.destroy()
  }
}
