import { CommandTimeout, Connection, type Transport } from '../cdp/connection.ts'
import { ActionError } from './errors.ts'
import { Frames, watchSession } from './frames.ts'
import { collectLeftPages } from './garbage.ts'
import { NetworkLog } from './logs/network-log.ts'
import { Activity } from './settle/activity.ts'
import { Outages } from './settle/outages.ts'
import { trackTimers } from './settle/timer-script.ts'
import { Baseline } from './snapshot/changes.ts'
import { look } from './snapshot/look.ts'
import { Pager } from './snapshot/paging.ts'
import { Refs, type Numbering } from './snapshot/refs.ts'
import type { World } from './world.ts'

/** What a wait resolves to when a JavaScript dialog cuts it short. */
export const INTERRUPTED = Symbol('interrupted')

/** A tab as an agent has it. The functions beside this file read it and act on it. */
export class Page {
  readonly refs: Refs<World>
  readonly pager: Pager
  readonly baseline = new Baseline()
  readonly activity: Activity
  readonly outages: Outages
  readonly frames: Frames
  readonly network: NetworkLog
  title = ''
  /** Where the last action took place, which is where it goes on after a dialog. */
  lastActedIn: World[] = []

  private constructor(
    readonly cdp: Connection,
    frame: { id: string; url: string },
    numbering: Numbering,
    script: string,
  ) {
    this.refs = new Refs(numbering)
    this.pager = new Pager(this.refs)
    this.frames = new Frames(cdp, frame.id, script)
    this.activity = new Activity(cdp, frame.id, frame.url)
    this.network = new NetworkLog(cdp)
    collectLeftPages(cdp)
    this.outages = new Outages(cdp, frame.id)
    cdp.on('Page.frameNavigated', (event) => {
      if (event.frame.id !== frame.id) return
      this.expireRefs()
      this.baseline.clear()
      this.title = ''
    })
    cdp.on('Target.attachedToTarget', ({ sessionId }) => trackTimers(cdp.session(sessionId)).catch(() => {}))
    // A page that loads between two actions will be read next, and the agent is busy thinking.
    cdp.on('Page.loadEventFired', (_, session) => {
      if (session === cdp.root && !this.activity.requests.acting) look(this).catch(() => {})
    })
    cdp.on('Inspector.targetCrashed', (_, session) => session === cdp.root && this.close(CRASHED))
  }

  /** `script` is the bundle of src/inpage. */
  static async attach(transport: Transport, numbering: Numbering, script: string): Promise<Page> {
    const cdp = new Connection(transport)
    const { targetInfo } = await cdp.root.send('Target.getTargetInfo')
    const page = new Page(cdp, { id: targetInfo.targetId, url: targetInfo.url }, numbering, script)
    await page.unlessDialog(
      Promise.all([
        watchSession(cdp.root),
        trackTimers(cdp.root),
        cdp.root.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      ]),
    )
    return page
  }

  /** Until `decision` settles, no deadline runs on this page, and an action under way keeps waiting. */
  hold(decision: Promise<unknown>): void {
    void this.cdp.clock.hold(decision).then(() => this.activity.wake())
  }

  expireRefs(): void {
    this.refs.expire()
    this.pager.expire()
  }

  /** A dialog blocks the page, and with it any command, until it is answered. */
  async unlessDialog<Value>(work: Promise<Value>): Promise<Value | typeof INTERRUPTED> {
    let stop: (() => void) | undefined
    const opened = new Promise<typeof INTERRUPTED>((resolve) => {
      if (this.activity.dialog) resolve(INTERRUPTED)
      stop = this.cdp.on('Page.javascriptDialogOpening', () => resolve(INTERRUPTED))
    })
    try {
      return await Promise.race([work, opened])
    } finally {
      stop?.()
    }
  }

  /** Frees a tab whose commands time out, and says what happened in words that a caller can act on. */
  async recoverFrom(error: unknown): Promise<unknown> {
    if (!(error instanceof CommandTimeout)) return error
    if (this.activity.navigation.isFetching) return this.giveUpLoading()
    await this.cdp.root.send('Runtime.terminateExecution', undefined, 2000).catch(() => {})
    const reason = 'The page stopped responding, and its script was ended.'
    return new ActionError('unresponsive', reason, 'Take a snapshot, or reload it.')
  }

  async giveUpLoading(): Promise<ActionError> {
    await this.cdp.root.send('Page.stopLoading').catch(() => {})
    return new ActionError('load_failed', 'The site did not answer in time, and loading was stopped. Try again later.')
  }

  close(reason: ActionError): void {
    this.cdp.close(reason)
    this.activity.wake()
  }
}

export const CRASHED = new ActionError('unresponsive', 'The tab crashed.', 'Take a snapshot to load it again.')
