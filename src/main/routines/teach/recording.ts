import type { Gesture } from '../../../shared/page/gestures.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import { addressToKeep } from '../../../shared/secrets/addresses.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { TabView } from '../../browser/tabs/tab-view.ts'
import type { Tab } from '../../browser/tabs/tab.ts'
import { pickOnPage, type Picked } from '../pick/pick.ts'
import type { ShownStep } from './shown-step.ts'
import { TabRecorder, type Named } from './tab-recorder.ts'

/** What a page does later than this is not its answer to the step. */
const ANSWER_MS = 2000
const MOST_STEPS = 2000

const NOT_RECORDABLE =
  'This page cannot be recorded, because it is not a web page or it did not load. Open another, and try again.'
const TOO_LONG = 'This is more than a routine can hold, and nothing more is recorded. Press Done or Cancel.'
const IN_USE = 'This page cannot be recorded while its developer tools are open, or it does not answer.'

type NewStep = Pick<ShownStep, 'action'> & Partial<ShownStep>

const isWeb = (url: string): boolean => /^https?:/.test(url)
const visitOf = ({ url, title }: Tab): PageVisit => ({ url, title })

/** What the user does in the tabs of one Space, from Record to Done. */
export class Recording {
  readonly steps: ShownStep[] = []
  /** Why the tab in front is not being recorded. */
  problem?: string
  private readonly recorders = new Map<Tab, TabRecorder>()
  private readonly followed = new WeakSet<TabView>()
  /** The tabs that a replay will have by now, in its order, and the one that it will be in. */
  private readonly tabs: Tab[] = []
  private current?: Tab
  /** Each step's words and files come a moment after the step. */
  private readonly pending: Promise<unknown>[] = []
  private readonly ended = new AbortController()
  private readonly earlierTabs: Set<Tab>
  private lastAt = 0

  /** With `isUnderWay`, the steps go on from the page that is open, and do not begin by opening it. */
  constructor(
    readonly space: Space,
    private readonly script: string,
    private readonly changed: () => void,
    isUnderWay = false,
  ) {
    this.earlierTabs = new Set(space.tabs)
    if (isUnderWay) [this.tabs, this.current] = [[...space.tabs], space.activeTab]
  }

  /** Follows the tab in front and any that a recorded one has opened. Call it whenever the Space has changed. */
  async follow(): Promise<void> {
    const { tabs, activeTab } = this.space
    for (const tab of tabs) {
      const { view, opener } = tab
      const isPopup = opener !== undefined && this.recorders.has(opener) && !this.earlierTabs.has(tab)
      if (!view || !tab.isUsers || this.followed.has(view) || (tab !== activeTab && !isPopup)) continue
      this.followed.add(view)
      this.watch(tab, view, isPopup)
    }
    const isOff = activeTab?.url && (!isWeb(activeTab.url) || activeTab.view?.failure) && !activeTab.opener
    const ready = await (activeTab && this.recorders.get(activeTab))?.page.catch(() => null)
    const problem = this.isFull ? TOO_LONG : isOff ? NOT_RECORDABLE : ready === null ? IN_USE : undefined
    if (problem === this.problem) return
    this.problem = problem
    this.changed()
  }

  /** Has the user point at a result. Their clicks meanwhile are no steps. */
  async read(signal: AbortSignal): Promise<Picked | undefined> {
    const tab = this.space.activeTab
    const recorder = tab && this.recorders.get(tab)
    if (!recorder || this.problem) throw new Error(this.problem ?? 'Open a page first.')
    await recorder.hear(false)
    try {
      const picked = await pickOnPage(await recorder.page, signal)
      if (picked) this.add(tab, { action: 'read', reading: picked.instruction })
      return picked
    } finally {
      if (!this.ended.signal.aborted) await recorder.hear(true)
    }
  }

  /** All the steps so far, with their words. */
  async settled(): Promise<ShownStep[]> {
    await Promise.all(this.pending)
    return this.steps
  }

  /** Brings in what was typed last, and goes on listening. */
  async catchUp(): Promise<void> {
    for (const isOn of [false, true]) await Promise.all([...this.recorders.values()].map((each) => each.hear(isOn)))
  }

  end(): void {
    this.ended.abort()
    for (const tab of this.recorders.keys()) this.letGo(tab)
  }

  /** A tab takes one debugger, so this must come before an agent gets it. */
  letGo(tab: Tab): void {
    this.recorders.get(tab)?.release()
    this.recorders.delete(tab)
  }

  private get isFull(): boolean {
    return this.steps.length >= MOST_STEPS
  }

  private get last(): ShownStep | undefined {
    return this.steps.findLast(({ wasPicked }) => !wasPicked)
  }

  private watch(tab: Tab, view: TabView, isPopup: boolean): void {
    const { contents } = view
    const on = (from: NodeJS.EventEmitter, name: string, hear: (...args: unknown[]) => void): void => {
      from.on(name, hear)
      this.ended.signal.addEventListener('abort', () => from.off(name, hear))
    }
    // The protocol hangs on a tab that has loaded nothing.
    const attach = (): void => {
      if (this.recorders.has(tab) || !tab.isUsers) return
      this.recorders.set(tab, this.recorderFor(tab))
      void this.follow()
    }
    let attempt = isPopup || contents.getURL() ? view.attempt : undefined
    const noteAttempt = (): void => {
      if (!view.attempt || view.attempt === attempt) return
      attempt = view.attempt
      this.noteTravel(tab, attempt.to)
    }
    const land = (): void => {
      if (this.last && tab === this.current) this.last.landing = visitOf(tab)
    }
    if (isPopup) {
      if (this.last) this.last.hasOpenedTab = true
      this.tabs.push((this.current = tab))
      on(contents, 'dom-ready', attach)
    }
    on(contents, 'did-start-navigation', noteAttempt)
    on(contents, 'did-navigate', () => (attach(), land()))
    on(contents, 'did-navigate-in-page', (_, __, isMainFrame) => isMainFrame && land())
    on(contents.session, 'will-download', (_, __, source) => {
      if (source !== contents) return
      if (this.last) this.last.hasDownloaded = true
      if (isPopup && !contents.getURL()) this.forget(tab)
    })
    // A tab that the user closes can stay open in a replay. One that closes itself will do so again.
    on(contents, 'destroyed', () => (this.letGo(tab), view.closing ?? this.forget(tab)))
    if (contents.getURL()) attach()
    else noteAttempt()
  }

  private forget(tab: Tab): void {
    if (this.tabs.includes(tab)) this.tabs.splice(this.tabs.indexOf(tab), 1)
    if (this.current === tab) this.current = tab.opener
  }

  private recorderFor(tab: Tab): TabRecorder {
    return new TabRecorder(tab, this.script, {
      gesture: (gesture, on, files) => this.noteGesture(tab, gesture, on, files),
      dialog: (args) => this.add(tab, { action: 'dialog', args }),
      request: (isChange) => {
        if (!this.last || tab !== this.current || performance.now() - this.lastAt > ANSWER_MS) return
        this.last[isChange ? 'hasSent' : 'hasFetched'] = true
      },
      recordNames: () => {
        const typed = this.steps.findLast(({ action, args }) => action === 'fill' && typeof args.text === 'string')
        const row = this.steps.findLast(({ target }) => target?.row)?.target?.row
        return [typed?.args.text, row].filter((each) => typeof each === 'string')
      },
    })
  }

  private noteTravel(tab: Tab, to: string): void {
    if (to === 'stop') return
    const url = isWeb(to) ? addressToKeep(to) : to === 'hardReload' ? 'reload' : to
    if (this.tabs.includes(tab) && !url.includes(':')) this.add(tab, { action: 'navigate', args: { url } })
    else if (isWeb(url)) this.open(tab, url)
  }

  private open(tab: Tab, url: string): void {
    if (this.tabs.includes(tab)) return void this.add(tab, { action: 'navigate', args: { url } })
    const action = this.tabs.length === 0 ? 'navigate' : 'tabs'
    this.tabs.push((this.current = tab))
    this.add(tab, { action, args: { url }, landing: visitOf(tab) })
  }

  private add(tab: Tab, step: NewStep, on?: Named): ShownStep {
    if (!this.tabs.includes(tab)) this.open(tab, addressToKeep(tab.url))
    if (tab !== this.current) {
      this.current = tab
      this.add(tab, { action: 'tabs', args: { index: this.tabs.indexOf(tab) + 1 } })
    }
    const added: ShownStep = { args: {}, from: visitOf(tab), control: on?.control, ...step }
    if (this.isFull) void this.follow()
    else this.steps.push(added)
    if (on) this.pending.push(on.target.then((target) => (added.target = target)))
    this.lastAt = performance.now()
    this.changed()
    return added
  }

  private noteGesture(tab: Tab, gesture: Gesture, on: Named | undefined, files: () => Promise<string[]>): void {
    const { last } = this
    const add = (step: NewStep): ShownStep => this.add(tab, step, on)
    switch (gesture.kind) {
      case 'read':
        // The first step's words are those of the page that the recording began on.
        if (!this.tabs.includes(tab) && tab === this.space.activeTab && isWeb(tab.url) && !last)
          this.open(tab, addressToKeep(tab.url))
        if (this.last && tab === this.current) {
          const { all = '', notices = [] } = this.last.words ?? {}
          this.last.words = {
            all: `${gesture.words.all}\n${all}`.slice(0, 100_000),
            notices: [...notices, ...gesture.words.notices],
          }
        }
        return
      case 'click': {
        const { button, hasModifier, text } = gesture
        const args = { ...(button !== 'left' && { button }), ...(hasModifier && { modifiers: true }) }
        // A right-click is reported only if the page took it.
        return void add({ action: 'click', args, text, isStray: !on && button !== 'right' })
      }
      case 'double_click':
        if (last?.action === 'click' && !last.control?.isTextField) last.args.double = true
        return
      case 'drop':
        if (last?.action !== 'click') return
        Object.assign(last, { action: 'drag', isStray: !on })
        if (on) this.pending.push(on.target.then((to) => (last.to = to)))
        return void (this.lastAt = performance.now())
      case 'hover':
        if (on) add({ action: 'hover' })
        return
      case 'check':
        return void add({ action: 'check', args: { checked: gesture.checked } })
      case 'choose':
        return void add({ action: 'select', args: { text: gesture.value } })
      case 'press':
        return void add({ action: 'press', args: { key: gesture.key }, isStray: gesture.isStray })
      case 'upload': {
        const step = add({ action: 'upload', args: { files: [] } })
        return void this.pending.push(
          files().then(
            (paths) => (step.args.files = paths),
            () => (step.target = undefined),
          ),
        )
      }
      case 'type': {
        const { value, kept, wasPicked } = gesture
        const typed = { args: value === undefined ? {} : { text: value }, isSecret: value === undefined }
        if (wasPicked || last?.action !== 'fill' || !on || last.control?.key !== on.control.key)
          return void add({ action: 'fill', ...typed, kept, wasPicked })
        Object.assign(last, typed)
        this.lastAt = performance.now()
        return this.changed()
      }
    }
  }
}
