const MOST_STORED_FOR_SETTINGS = 4000
/** A setting is a word, a number or a switch. Records come in lists, and text has spaces. */
const CONTENT = /\[\s*[^\s\]]|\S \S|[^\0-\x7f]/

/** Whether the site keeps more than settings in the browser, so that it can change something with no message. */
export async function keepsDataInPage(): Promise<boolean> {
  try {
    const values = [localStorage, sessionStorage].flatMap((storage): string[] => Object.values(storage))
    if (values.join('').length > MOST_STORED_FOR_SETTINGS || values.some((value) => CONTENT.test(value))) return true
    return (await indexedDB.databases()).length > 0
  } catch {
    // A sandboxed frame may not be asked.
    return true
  }
}
