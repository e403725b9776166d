import { onMutations } from './mutations.ts'

const LONGEST_UNREST_MS = 600
// Browsers stop drawing a frame that is off screen.
const FRAME_TIMEOUT_MS = 50
const MOVES_OR_REVEALS = /opacity|transform|translate|scale|height|width|top|left|right|bottom|margin|visibility|clip/i

let acting = false
let changeCount = 0
let downloadsAsked = 0
/** How often each node has changed with no action under way. A ticker must not keep an action waiting. */
const idleChanges = new WeakMap<Node, number>()
const waiting = new Set<() => void>()

export function isRestless(node: Node): boolean {
  return (idleChanges.get(node) ?? 0) >= 2
}

onMutations((records) => {
  const targets = new Set(records.map(({ target }) => target))
  if (!acting) for (const target of targets) idleChanges.set(target, (idleChanges.get(target) ?? 0) + 1)
  if ([...targets].every(isRestless)) return
  changeCount++
  for (const wake of waiting) wake()
})

// A link with `download` raises no request that the main process could wait for.
globalThis.navigation?.addEventListener('navigate', ({ downloadRequest }) => {
  if (downloadRequest !== null) downloadsAsked++
})

export function setActing(value: boolean): void {
  acting = value
}

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, FRAME_TIMEOUT_MS)
    requestAnimationFrame(() => {
      clearTimeout(timer)
      // A task later, so that the page's own callbacks for this frame have run.
      setTimeout(resolve)
    })
  })
}

/** A fade or slide that will end soon. A colour change on hover is not worth waiting for. */
function isRevealing(animation: Animation): boolean {
  const effect = animation.effect as KeyframeEffect | null
  if (animation.playState !== 'running' || !effect || effect.pseudoElement) return false
  if (Number(effect.getComputedTiming().endTime) > LONGEST_UNREST_MS * 1.5) return false
  const target = effect.target
  if (!target || (!target.textContent.trim() && !target.querySelector('input,button,iframe'))) return false
  if (target.matches('a,button,label,input') && Number(getComputedStyle(target).opacity) > 0.1) return false
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOVES_OR_REVEALS.test(name)))
}

/** Waits for a frame in which nothing changes. */
export async function quiet(): Promise<{ changeCount: number; downloadsAsked: number }> {
  const deadline = performance.now() + LONGEST_UNREST_MS
  let before: number
  do {
    before = changeCount
    await nextFrame()
  } while ((changeCount !== before || document.getAnimations().some(isRevealing)) && performance.now() < deadline)
  const result = { changeCount, downloadsAsked }
  downloadsAsked = 0
  return result
}

/** Resolves once the page has changed since `quiet` gave `seen`, or after `ms`. */
export function nextChange(seen: number | null, ms: number): Promise<void> {
  return new Promise((resolve) => {
    if (seen !== null && changeCount !== seen) return resolve()
    const wake = (): void => {
      waiting.delete(wake)
      clearTimeout(timer)
      resolve()
    }
    const timer = setTimeout(wake, ms)
    waiting.add(wake)
  })
}
