import type { Protocol } from 'devtools-protocol'
import { untilAborted } from '../../../shared/deferred.ts'
import { labelOf, type CandidateQuery } from '../../../shared/page/candidates.ts'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { GESTURE_BINDING, type Gesture, type Namesakes, type Sighting } from '../../../shared/page/gestures.ts'
import { holdPage, type HeldPage } from '../../browser/tabs/agent/held-page.ts'
import type { Tab } from '../../browser/tabs/tab.ts'
import type { Session } from '../../cdp/connection.ts'
import { describeAmong } from '../../page/locate/describe/describe.ts'
import { gather, type Found } from '../../page/locate/gather.ts'
import { queryForPhrase } from '../../page/locate/resolve.ts'
import type { Page } from '../../page/page.ts'
import { WORLD_NAME, type World } from '../../page/world.ts'
import type { ShownStep } from './shown-step.ts'

const RIVALS_MS = 1500
const LEARN_AFTER_MS = 300
const FLUSH_MS = 2000
/** No control has this word, so gathering it only teaches each frame its listeners and closed shadow roots. */
const NO_CONTROL: CandidateQuery = { words: ['\0'] }
const SHARED = 'globalThis.errandWhileRecording'

/** Errand's world in one document. */
interface Context {
  session: Session
  id: number
}

export interface Named {
  control: NonNullable<ShownStep['control']>
  target: Promise<ElementQuery | undefined>
}

export interface TabListener {
  gesture(gesture: Gesture, on: Named | undefined, files: () => Promise<string[]>): void
  dialog(args: { answer: 'accept' | 'dismiss'; text?: string }): void
  request(isChange: boolean): void
  /** What was last typed, and how the last record was named. These name a record better than its other words. */
  recordNames(): string[]
}

const keyOf = ({ session, id }: Context): string => `${session.id} ${id}`
const contextOf = ({ session, contextId }: World): Context => ({ session, id: contextId })

/** Hears the user's gestures in every frame of one tab, and finds the words for their controls. */
export class TabRecorder {
  readonly page: Promise<Page>
  private readonly held: HeldPage
  /** By their frame's id. */
  private readonly contexts = new Map<string, Context>()
  private readonly named = new Map<string, Named>()
  private isTyping = false
  private learning?: NodeJS.Timeout

  constructor(
    tab: Tab,
    script: string,
    private readonly listener: TabListener,
  ) {
    // The script that listens from a document's start and the one that is asked about it later must be one and the same.
    const shared = `const errand = (${SHARED} ??= (() => {${script}\nreturn errand })())`
    this.held = holdPage(tab, shared)
    this.page = this.held.page.then((page) => this.listen(page, `{${shared}; errand.hearGestures(true)}`))
  }

  /** Turning it off brings in whatever the user has typed last. */
  async hear(isOn: boolean): Promise<void> {
    const calls = [...this.contexts.values()].map((context) => this.evaluate(context, `hearGestures(${isOn})`))
    await Promise.allSettled(calls)
  }

  release(): void {
    clearTimeout(this.learning)
    void this.hear(false)
    this.held.release()
  }

  private evaluate({ session, id }: Context, call: string): Promise<Protocol.Runtime.EvaluateResponse> {
    return session.send('Runtime.evaluate', { expression: `${SHARED}?.${call}`, contextId: id }, FLUSH_MS)
  }

  private async listen(page: Page, source: string): Promise<Page> {
    const { cdp } = page
    const script = { source, worldName: WORLD_NAME }
    const prepare = async (session: Session): Promise<void> => {
      const [{ frameTree }] = await Promise.all([
        session.send('Page.addScriptToEvaluateOnNewDocument', script).then(() => session.send('Page.getFrameTree')),
        session.send('Runtime.enable'),
        session.send('Runtime.addBinding', { name: GESTURE_BINDING, executionContextName: WORLD_NAME }),
        // The user chooses files in the system's own dialog.
        session.send('Page.setInterceptFileChooserDialog', { enabled: false }),
      ])
      // A script that runs in a frame which still waits for its first document ends that frame's load.
      if (!frameTree.frame.url) return
      const { identifier } = await session.send('Page.addScriptToEvaluateOnNewDocument', {
        ...script,
        runImmediately: true,
      })
      await session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier })
    }
    cdp.on('Runtime.executionContextCreated', ({ context: { id, name, auxData } }, session) => {
      if (name !== WORLD_NAME) return
      this.enter((auxData as { frameId: string }).frameId, { session, id }, source)
      this.learnSoon(page)
    })
    cdp.on('Runtime.executionContextDestroyed', ({ executionContextId: id }, session) => {
      for (const [key, context] of this.contexts)
        if (keyOf(context) === keyOf({ session, id })) this.contexts.delete(key)
    })
    cdp.on('Runtime.executionContextsCleared', (_, session) => {
      for (const [key, context] of this.contexts) if (context.session === session) this.contexts.delete(key)
    })
    cdp.on('Runtime.bindingCalled', ({ name, payload, executionContextId: id }, session) => {
      if (name === GESTURE_BINDING) this.take(page, { session, id }, JSON.parse(payload) as Gesture)
    })
    cdp.on('Page.javascriptDialogOpening', ({ type }) => {
      const stop = cdp.on('Page.javascriptDialogClosed', ({ result, userInput }) => {
        stop()
        const answer = result || type === 'alert' ? 'accept' : 'dismiss'
        if (type !== 'beforeunload')
          this.listener.dialog({ answer, ...(type === 'prompt' && result && { text: userInput }) })
      })
    })
    cdp.on('Network.requestWillBeSent', ({ request, type }) => {
      if (type === 'Document' || type === 'XHR' || type === 'Fetch') this.listener.request(request.method !== 'GET')
    })
    cdp.on('Network.loadingFinished', () => this.learnSoon(page))
    cdp.on('Target.attachedToTarget', ({ sessionId }) => void prepare(cdp.session(sessionId)).catch(() => {}))
    const [root, ...frames] = page.frames.sessions.map(prepare)
    await Promise.all([root, Promise.allSettled(frames)])
    await cdp.root.send('Emulation.setFocusEmulationEnabled', { enabled: false })
    await this.learn(page)
    return page
  }

  /**
   * Electron connects its debugger afresh whenever a frame changes process, and the document then gets a second world.
   * Only the newest is read, so it alone listens.
   */
  private enter(frameId: string, context: Context, source: string): void {
    const known = this.contexts.get(frameId)
    const hasTwo = known?.session === context.session
    if (hasTwo && known.id >= context.id) return
    this.contexts.set(frameId, context)
    if (!hasTwo) return
    void Promise.allSettled([
      this.evaluate(known, 'hearGestures(false)'),
      context.session.send('Runtime.evaluate', { expression: source, contextId: context.id }),
    ])
  }

  /** Only the protocol can tell which plain elements take clicks. It is never asked while the user types. */
  private learnSoon(page: Page): void {
    clearTimeout(this.learning)
    this.learning = setTimeout(() => this.isTyping || this.learn(page), LEARN_AFTER_MS)
  }

  private async learn(page: Page): Promise<void> {
    const surveys = [...this.contexts.values()].map((context) => this.evaluate(context, 'noteShownControls()'))
    await Promise.allSettled([...surveys, gather(page, NO_CONTROL)])
  }

  private take(page: Page, context: Context, gesture: Gesture): void {
    const elementKey = (id: number): string => `${keyOf(context)} ${id}`
    if (gesture.kind === 'sighted') {
      const { own, isRecord, recordTitle } = gesture.sighting
      // A context's number may be used again in a later document.
      const key = `${elementKey(own.id)} ${page.activity.documents}`
      const target = this.describe(page, context, gesture.sighting).catch(() => undefined)
      return void this.named.set(elementKey(own.id), { control: { ...own, key, isRecord, recordTitle }, target })
    }
    const on = 'on' in gesture && gesture.on !== undefined ? this.named.get(elementKey(gesture.on)) : undefined
    if (gesture.kind !== 'read')
      this.isTyping = gesture.kind === 'type' || (gesture.kind === 'click' && !!on?.control.isTextField)
    if (gesture.kind !== 'read') this.learnSoon(page)
    const count = gesture.kind === 'upload' ? gesture.count : 0
    const pathOf = async (_: unknown, index: number): Promise<string> => {
      const { result } = await this.evaluate(context, `uploadedFile(${index})`)
      return (await context.session.send('DOM.getFileInfo', { objectId: result.objectId! })).path
    }
    this.listener.gesture(gesture, on, () => Promise.all(Array.from({ length: count }, pathOf)))
  }

  /** The phrase that leads to this very control, tried on the page as it was when the user reached for it. */
  private async describe(page: Page, context: Context, sighting: Sighting): Promise<ElementQuery | undefined> {
    const { own, namesakes, byRow, isAmongFrames, recordTitle } = sighting
    const known = [...(recordTitle ? [recordTitle] : []), ...this.listener.recordNames()]
    const others = isAmongFrames ? await this.inOtherFrames(page, context, labelOf(own)) : []
    const isInTop = ({ world }: Found): boolean => !world.owner
    const among = ({ row }: CandidateQuery): Promise<Namesakes> => {
      const { candidates, truncated } = (row !== undefined && Object.hasOwn(byRow, row) && byRow[row]) || namesakes
      const all = [...others.filter(isInTop), ...candidates, ...others.filter((each) => !isInTop(each))]
      return Promise.resolve({ candidates: all, truncated })
    }
    return (await describeAmong(own, among, known))?.phrase
  }

  /** A document that has come since the gesture held no rival then. */
  private async inOtherFrames(page: Page, context: Context, name: string): Promise<Found[]> {
    const then = new Set([...this.contexts.values()].map(keyOf))
    then.delete(keyOf(context))
    const gathering = untilAborted(gather(page, queryForPhrase({ name })), AbortSignal.timeout(RIVALS_MS))
    const { candidates } = await gathering.catch(() => ({ candidates: [] }))
    return candidates.filter(({ world }) => then.has(keyOf(contextOf(world))))
  }
}
