import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'
import { runApart } from './leaving.ts'

/** Asks before a reload sends a form again. Electron has no such question, and drops the reload. */
export function handleResending(tab: Tab, view: TabView): void {
  const { contents } = view
  function resend(): void {
    view.attempt = { at: Date.now(), to: tab.url, repeat: resend }
    // Chromium does not hold back a page's own reload.
    runApart(contents, 'location.reload()')
  }
  async function ask(): Promise<void> {
    const reply = await tab.questions.ask({ kind: 'resend', site: tab.host })
    if (reply?.agreed) resend()
  }
  view.onReloadDropped = () => void (tab.questions.has('resend') || ask())
}
