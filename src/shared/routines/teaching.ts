/** A recording that is under way. */
export interface TeachingState {
  spaceId: string
  /** How many steps it has so far, and the latest in words. */
  steps: number
  latest?: string
  isPointing: boolean
  /** Why the tab in front is not being recorded. */
  problem?: string
  /** The step of a stopped run that the user is showing again. */
  repairs?: { taskId: string; step: string }
}
