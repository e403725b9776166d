import { getDocumentProxy } from 'unpdf'
import { Allowance, ENCRYPTED, Unreadable } from './limits.ts'

/** The text of each page. */
export async function pagesOfPdf(bytes: Uint8Array): Promise<string[]> {
  const pdf = await getDocumentProxy(bytes).catch((error: Error) => {
    throw error.name === 'PasswordException' ? new Unreadable(ENCRYPTED) : error
  })
  const allowance = new Allowance()
  const pages: string[] = []
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent()
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
    allowance.spend(text.length, text.split('\n').length)
    pages.push(text)
  }
  await pdf.loadingTask.destroy()
  return pages
}
