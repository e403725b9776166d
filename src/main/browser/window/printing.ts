import type { Tab } from '../tabs/tab.ts'

/** Prints the page through the system's dialog. */
export function printPage({ contents }: Tab): Promise<void> {
  return new Promise((resolve, reject) => {
    contents.print({}, (hasPrinted, reason) => {
      if (hasPrinted || /cancel/i.test(reason)) resolve()
      else reject(new Error(`The page could not be printed: ${reason}. You can save it as a PDF instead.`))
    })
  })
}

/** Saves the page as a PDF in the downloads folder. */
export async function savePdf({ contents, space, title, url }: Tab): Promise<void> {
  if ((await contents.mainFrame.executeJavaScript('document.contentType')) === 'application/pdf')
    return contents.downloadURL(url)
  await space.saveFile(`${title || 'page'}.pdf`, await contents.printToPDF({ printBackground: true }))
}
