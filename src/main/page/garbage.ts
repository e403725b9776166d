import type { Connection } from '../cdp/connection.ts'

const DOCUMENTS_BETWEEN_COLLECTIONS = 20

/**
 * A page that was left holds about a megabyte of scripts until a full collection, which the engine puts off for as long as
 * the tab is busy. An agent's tab may never rest, so it is asked for one while it waits for a new page anyway.
 */
export function collectLeftPages(cdp: Connection): void {
  let documents = 0
  cdp.root.on('Page.frameNavigated', () => documents++)
  cdp.root.on('Page.frameStartedLoading', () => {
    if (documents < DOCUMENTS_BETWEEN_COLLECTIONS) return
    documents = 0
    cdp.root.send('HeapProfiler.collectGarbage').catch(() => {})
  })
}
