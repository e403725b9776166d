import { contains } from '../dom/tree.ts'

const LONGEST_SKIPPED_MS = 1000
const LONGEST_FADE_IN_MS = 600
const MOVES_OR_REVEALS =
  /opacity|transform|translate|scale|height|width|top|left|right|bottom|margin|visibility|clip|rows/i

interface Running {
  animation: Animation
  effect: KeyframeEffect
  target: Element
  lengthMs: number
}

const shadowRoots = new Set<ShadowRoot>()

/** A document does not list the animations in its shadow roots. */
export function noteShadowRoot(node: Node): void {
  const root = node.getRootNode()
  if (root instanceof ShadowRoot) shadowRoots.add(root)
}

/** Fades and slides of content. A colour change on hover, or a ripple, is neither. */
function running(): Running[] {
  for (const root of shadowRoots) if (!root.isConnected) shadowRoots.delete(root)
  return [document, ...shadowRoots]
    .flatMap((root) => root.getAnimations())
    .flatMap((animation) => {
      const effect = animation.effect as KeyframeEffect | null
      const target = effect?.target
      if (animation.playState !== 'running' || !target || effect.pseudoElement) return []
      const reveals = effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((name) => MOVES_OR_REVEALS.test(name) && !/color/i.test(name)))
      return reveals ? { animation, effect, target, lengthMs: Number(effect.getComputedTiming().endTime) } : []
    })
}

/** It fades in and out again, so its end would show nothing. */
function isPassing({ effect }: Running): boolean {
  const opacities = effect.getKeyframes().map(({ opacity }) => Number(opacity))
  return opacities.length > 2 && opacities[0] === 0 && opacities.at(-1) === 0
}

/** Takes short fades and slides straight to their end, and says whether there were any. */
export function skipTransitions(around?: Element): boolean {
  const short = running().filter(
    (each) => each.lengthMs <= LONGEST_SKIPPED_MS && !isPassing(each) && (!around || contains(each.target, around)),
  )
  for (const { animation } of short) animation.finish()
  return short.length > 0
}

/** Something with text has begun to fade in, and cannot be read yet. */
export function isFadingIn(): boolean {
  return running().some(
    ({ animation, target, lengthMs }) =>
      Number.isFinite(lengthMs) &&
      Number(animation.currentTime) < LONGEST_FADE_IN_MS &&
      Number(getComputedStyle(target).opacity) < 0.1 &&
      target.textContent.trim() !== '',
  )
}

export function isAnimated(element: Element): boolean {
  return running().some(({ target }) => contains(target, element))
}
