import { ActionError } from '../../../page/errors.ts'
import { Page } from '../../../page/page.ts'
import { Numbering } from '../../../page/snapshot/refs.ts'
import type { Tab } from '../tab.ts'
import { transportOf } from './transport.ts'

export interface HeldPage {
  page: Promise<Page>
  release(): void
}

const held = new WeakMap<Tab, Promise<Page>>()

/** A tab takes one debugger, so whoever else reads it meanwhile shares this page. */
export function heldPageOf(tab: Tab): Promise<Page> | undefined {
  return held.get(tab)
}

/** Attaches to a tab that stays the user's. */
export function holdPage(tab: Tab, script: string): HeldPage {
  const { contents } = tab
  let isHeld = false
  const attach = async (): Promise<Page> => {
    contents.debugger.attach()
    isHeld = true
    return Page.attach(transportOf(contents), new Numbering(), script)
  }
  const page = attach()
  if (isHeld) held.set(tab, page)
  const release = (): void => {
    if (!isHeld) return
    isHeld = false
    held.delete(tab)
    if (!contents.isDestroyed()) contents.debugger.removeAllListeners('message').detach()
    page.then((each) => each.close(new ActionError('failed', 'The tab was let go.'))).catch(() => {})
  }
  return { page, release }
}
