import type { WebContents } from 'electron'
import type { Spaces } from '../spaces/spaces.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

const WORLD = 1009
const OWN_ATTEMPT_MS = 3000
const MAY_LEAVE_MS = 10_000

/** Notes how the page last tried to leave. Electron says only that it did. */
const WATCH_LEAVING = `if (!globalThis.leaveAgain) {
  let submitted
  globalThis.leaveAgain = () => {}
  addEventListener('submit', (event) => (submitted = event), true)
  navigation.addEventListener('navigate', ({ navigationType, destination, formData }) => {
    globalThis.leaveAgain = () => {
      if (formData) HTMLFormElement.prototype.requestSubmit.call(submitted.target, submitted.submitter)
      else if (navigationType === 'reload') location.reload()
      else if (navigationType === 'traverse') navigation.traverseTo(destination.key)
      else location.assign(destination.url)
    }
  })
}`

export function runApart(contents: WebContents, code: string): void {
  contents.executeJavaScriptInIsolatedWorld(WORLD, [{ code }]).catch(() => {})
}

async function insistsOnLeaving(tab: Tab): Promise<boolean> {
  const reply = await tab.questions.ask({ kind: 'leave', site: tab.host })
  return reply?.agreed ?? false
}

export function watchLeaving(tab: Tab, { contents }: TabView): void {
  if (tab.isUsers) runApart(contents, WATCH_LEAVING)
}

/**
 * A warning of unsaved changes must be answered at once, and a native box would stop every agent meanwhile.
 * So the page stays, and if the user insists, what it interrupted is done again.
 */
export function handleLeaving(tab: Tab, view: TabView): void {
  const { contents } = view
  let mayLeaveUntil = 0

  async function ask(): Promise<void> {
    const { attempt } = view
    view.attempt = undefined
    const own = attempt && Date.now() - attempt.at < OWN_ATTEMPT_MS ? attempt : undefined
    if (!(await insistsOnLeaving(tab))) return
    mayLeaveUntil = Date.now() + MAY_LEAVE_MS
    if (own) own.repeat()
    else runApart(contents, 'leaveAgain()')
  }

  contents.on('dom-ready', () => watchLeaving(tab, view))
  contents.on('did-navigate', () => (mayLeaveUntil = 0))
  contents.on('will-prevent-unload', (event) => {
    if (!tab.isUsers || view.closing) return
    if (Date.now() < mayLeaveUntil) event.preventDefault()
    else if (!tab.questions.has('leave')) void ask()
  })
}

/** Lets go of the tabs' pages, asking about each that warns of unsaved changes. False if the user chose to stay. */
export async function unloadAsking(spaces: Spaces, tabs: Tab[]): Promise<boolean> {
  // The tab that is showing goes last, because it would wake again.
  const isShown = (tab: Tab): boolean => tab === spaces.active.activeTab
  for (const group of [tabs.filter((tab) => !isShown(tab)), tabs.filter(isShown)]) {
    const slept = await Promise.all(group.map(async (tab) => !tab.isUsers || tab.sleep()))
    for (const tab of group.filter((_, index) => !slept[index])) {
      tab.space.selectTab(tab.id)
      spaces.show(spaces.withTab(tab.id))
      if (!(await insistsOnLeaving(tab))) return false
    }
  }
  return true
}
