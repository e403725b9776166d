import { userControls } from '../../../shared/browser/space.ts'
import type { TeachingState } from '../../../shared/routines/teaching.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import { printLine } from '../record/record.ts'
import { Recording } from './recording.ts'
import type { ShownStep } from './shown-step.ts'
import { linesShown } from './write.ts'

const SUMMARY_AFTER_MS = 250

/** Holds the one recording that may be under way. */
export class Teacher {
  private recording?: Recording
  private lines: string[] = []
  private pointing?: AbortController
  private repairs: TeachingState['repairs']
  private isSummaryDue = false

  constructor(
    spaces: Spaces,
    private readonly script: string,
    private readonly changed: () => void,
  ) {
    const follow = (): void => {
      if (this.recording?.space.closed.aborted) this.cancel()
      // A new tab is told what to load just after it is announced.
      queueMicrotask(() => void this.recording?.follow())
    }
    spaces.on('changed', follow).on('hide', (tab) => tab.isUsers || this.recording?.letGo(tab))
  }

  get state(): TeachingState | undefined {
    if (!this.recording) return undefined
    const { space, problem } = this.recording
    const { lines, repairs } = this
    const isPointing = this.pointing !== undefined
    return { spaceId: space.id, steps: lines.length, latest: lines.at(-1), isPointing, problem, repairs }
  }

  async start(space: Space, repairs?: TeachingState['repairs']): Promise<void> {
    if (this.recording) throw new Error('A recording is under way. Finish or cancel it first.')
    if (!userControls(space)) throw new Error('An agent is working in this Space. Record in one of your own.')
    const recording = (this.recording = new Recording(space, this.script, () => this.summariseSoon(), !!repairs))
    this.repairs = repairs
    await recording.follow()
    if (recording.problem) {
      this.cancel()
      throw new Error(recording.problem)
    }
    this.changed()
  }

  /** Has the user point at a result, and says what it is now. */
  async point(): Promise<string | undefined> {
    const recording = this.underWay()
    if (this.pointing) return undefined
    const { signal } = (this.pointing = new AbortController())
    this.changed()
    try {
      return (await recording.read(signal))?.shows
    } finally {
      this.pointing = undefined
      this.changed()
    }
  }

  stopPointing(): void {
    this.pointing?.abort()
  }

  /** If `use` throws, as for a recording with no usable step, the recording goes on. */
  async finish<Result>(use: (steps: ShownStep[], space: Space) => Result): Promise<Result> {
    const recording = this.underWay()
    this.stopPointing()
    await recording.catchUp()
    const result = use(await recording.settled(), recording.space)
    this.cancel()
    return result
  }

  cancel(): void {
    this.stopPointing()
    this.recording?.end()
    this.recording = undefined
    this.lines = []
    this.changed()
  }

  private underWay(): Recording {
    if (!this.recording) throw new Error('Nothing is being recorded.')
    return this.recording
  }

  private summariseSoon(): void {
    if (this.isSummaryDue) return
    this.isSummaryDue = true
    setTimeout(async () => {
      const { recording } = this
      const steps = await recording?.settled()
      this.isSummaryDue = false
      if (!steps || recording !== this.recording) return
      this.lines = linesShown(steps).lines.map(printLine)
      this.changed()
    }, SUMMARY_AFTER_MS)
  }
}
