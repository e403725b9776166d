import { userControls } from '../../../shared/browser/space.ts'
import type { Definition } from '../../../shared/routines/routine.ts'
import type { TeachingState } from '../../../shared/routines/teaching.ts'
import type { Space } from '../../browser/spaces/space.ts'
import type { Spaces } from '../../browser/spaces/spaces.ts'
import { Recording } from './recording.ts'
import { writeShown } from './write.ts'

const SUMMARY_AFTER_MS = 250

/** Holds the one recording that may be under way. */
export class Teacher {
  private recording?: Recording
  private lines: string[] = []
  private isPointing = false
  private summarising?: NodeJS.Timeout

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
    const { lines, isPointing } = this
    return { spaceId: space.id, steps: lines.length, latest: lines.at(-1), isPointing, problem }
  }

  async start(space: Space): Promise<void> {
    if (this.recording) throw new Error('A recording is under way. Finish or cancel it first.')
    if (!userControls(space)) throw new Error('An agent is working in this Space. Record in one of your own.')
    const recording = (this.recording = new Recording(space, this.script, () => this.summariseSoon()))
    await recording.follow()
    if (recording.problem) {
      this.cancel()
      throw new Error(recording.problem)
    }
    this.changed()
  }

  /** With no usable step it throws, and the recording goes on. */
  async finish(): Promise<Definition> {
    const recording = this.underWay()
    await recording.catchUp()
    const definition = writeShown(await recording.settled())
    this.cancel()
    return { ...definition, profileId: recording.space.profileId }
  }

  cancel(): void {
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
    this.summarising ??= setTimeout(async () => {
      const { recording } = this
      const steps = await recording?.settled()
      this.summarising = undefined
      if (!steps || recording !== this.recording) return
      try {
        this.lines = writeShown(steps).steps.split('\n')
      } catch {
        this.lines = []
      }
      this.changed()
    }, SUMMARY_AFTER_MS)
  }
}
