import { ActionError } from '../../page/errors.ts'
import type { Tab } from './tab.ts'

/** Prints the page through the system's dialog. */
export function printPage({ contents }: Tab): Promise<void> {
  return new Promise((resolve, reject) => {
    contents.print({}, (hasPrinted, reason) => {
      if (hasPrinted || /cancel/i.test(reason)) resolve()
      else reject(new Error(`The page could not be printed: ${reason}. You can save it as a PDF instead.`))
    })
  })
}

async function showsPdf({ contents }: Tab): Promise<boolean> {
  return (await contents.mainFrame.executeJavaScript('document.contentType')) === 'application/pdf'
}

export async function printToPdf(tab: Tab): Promise<Uint8Array> {
  if (await showsPdf(tab))
    throw new ActionError('unsuitable', 'This is a PDF already.', 'Use navigate with its address and download.')
  return tab.contents.printToPDF({ printBackground: true })
}

/** Saves the page as a PDF in the downloads folder. */
export async function savePdf(tab: Tab): Promise<void> {
  if (await showsPdf(tab)) return tab.contents.downloadURL(tab.url)
  await tab.space.saveFile(`${tab.title || 'page'}.pdf`, await printToPdf(tab))
}
