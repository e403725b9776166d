import type { Result, WebContents } from 'electron'
import type { Notices } from '../../../shared/bridge.ts'

/** Find in page, in one page at a time. */
export class Finder {
  private search?: { contents: WebContents; text: string }

  constructor(private readonly tell: (found: Notices['found']) => void) {}

  /** With no page or no text, it ends the search and leaves the match selected. */
  find(contents: WebContents | undefined, text: string): void {
    const earlier = this.search?.contents
    this.search = contents && text ? { contents, text } : undefined
    if (earlier && !earlier.isDestroyed()) {
      earlier.off('found-in-page', this.report).off('did-finish-load', this.begin)
      if (earlier !== this.search?.contents) earlier.stopFindInPage('keepSelection')
    }
    this.search?.contents.on('found-in-page', this.report).on('did-finish-load', this.begin)
    this.begin()
  }

  /** False if there is no search to go on with. */
  step(by: number): boolean {
    if (!this.search || this.search.contents.isDestroyed()) return false
    this.search.contents.findInPage(this.search.text, { forward: by > 0, findNext: false })
    return true
  }

  // Electron's `findNext` means that a new search begins.
  private readonly begin = (): void => void this.search?.contents.findInPage(this.search.text, { findNext: true })

  private readonly report = (_: unknown, { activeMatchOrdinal, matches }: Result): void =>
    this.tell({ current: activeMatchOrdinal, matches })
}
