import type { WebContents } from 'electron'
import type { Spaces } from '../spaces/spaces.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'
import { holdsUnsavedInput } from './unsaved-input.ts'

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

async function insistsOnLeaving(tab: Tab, isMove = false): Promise<boolean> {
  const reply = await tab.questions.ask({ kind: 'leave', site: tab.host, isMove })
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

/** Runs in each frame. Electron can put the real question to a page only by closing it. */
function wouldWarn(): boolean {
  const event = document.createEvent('BeforeUnloadEvent')
  event.initEvent('beforeunload', false, true)
  return !dispatchEvent(event) || event.returnValue !== ''
}

async function warnsOfChanges({ view }: Tab): Promise<boolean> {
  const answers = view?.inEachFrame((frame) => frame.executeJavaScript(`(${String(wouldWarn)})()`))
  return (await answers?.catch(() => undefined))?.includes(true) ?? false
}

function showTab(spaces: Spaces, tab: Tab): void {
  tab.space.selectTab(tab.id)
  spaces.show(spaces.withTab(tab.id))
}

/**
 * Lets go of the tabs' pages, unless the user chooses to stay on one that warns of unsaved changes. The questions come
 * first, so that staying leaves every page as it was. `onAsking` is called before each.
 */
export async function unloadAsking(spaces: Spaces, tabs: Tab[], onAsking?: () => void): Promise<boolean> {
  const awake = tabs.filter((tab) => tab.isUsers && tab.view)
  const released = new Set<Tab>()
  async function askAbout(warning: Tab[]): Promise<boolean> {
    for (const tab of warning) {
      // It may have been closed while another tab's question was open.
      if (!tab.view) continue
      showTab(spaces, tab)
      onAsking?.()
      if (!(await insistsOnLeaving(tab))) return false
      released.add(tab)
    }
    return true
  }

  const warns = awake.length > 1 ? await Promise.all(awake.map(warnsOfChanges)) : []
  if (!(await askAbout(awake.filter((_, index) => warns[index])))) return false

  // A page may warn only of a real unload, so those that were typed in go late. The one that shows would wake again.
  const turnOf = (tab: Tab): number => (tab === spaces.active.activeTab ? 2 : Number(tab.wasTypedIn))
  const rest = awake.filter((tab) => !released.has(tab))
  for (const group of [0, 1, 2].map((turn) => rest.filter((tab) => turnOf(tab) === turn))) {
    const slept = await Promise.all(group.map(async (tab) => !tab.isUsers || tab.sleep()))
    if (!(await askAbout(group.filter((_, index) => !slept[index])))) return false
  }
  return true
}

/** In another profile a page loads again, which the user does not expect of a move. False if they chose to stay. */
export async function mayChangeProfile(spaces: Spaces, tab: Tab): Promise<boolean> {
  if (!tab.showsOutcome && !(await holdsUnsavedInput(tab))) return unloadAsking(spaces, [tab])
  showTab(spaces, tab)
  return insistsOnLeaving(tab, true)
}
