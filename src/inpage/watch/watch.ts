import { noteShadowRoot } from './animations.ts'
import { onMutations } from './mutations.ts'

// A node that has not changed by itself for this long is no longer taken for a ticker.
const RESTLESS_FOR_MS = 2500

let acting = false
let changes = 0
let frameIsDue = false
/** The nodes that have changed with no action under way. A ticker must not keep an action waiting. */
const idleChanges = new WeakMap<Node, { count: number; at: number }>()
const waiting = new Set<() => void>()

function recentIdleChanges(node: Node): number {
  const idle = idleChanges.get(node)
  return idle && performance.now() - idle.at < RESTLESS_FOR_MS ? idle.count : 0
}

export function isRestless(node: Node): boolean {
  return recentIdleChanges(node) >= 2
}

function noteChange(nodes: Set<Node>): void {
  const at = performance.now()
  if (!acting) for (const node of nodes) idleChanges.set(node, { count: recentIdleChanges(node) + 1, at })
  if ([...nodes].every(isRestless)) return
  changes++
  for (const wake of waiting) wake()
}

onMutations((records) => {
  const targets = new Set(records.map(({ target }) => target))
  if (acting) targets.forEach(noteShadowRoot)
  // A dialog's `close` event comes with the next frame.
  if (records.some(({ attributeName }) => attributeName === 'open')) expectFrame()
  noteChange(targets)
})

addEventListener(
  'scroll',
  ({ target }) => {
    expectFrame()
    noteChange(new Set([target as Node]))
  },
  { capture: true, passive: true },
)

export function setActing(value: boolean): void {
  acting = value
  // A frame that was due before the action is not one that it has to wait for.
  if (value) frameIsDue = false
}

export function isActing(): boolean {
  return acting
}

export function changeCount(): number {
  return changes
}

/** The page will learn of what was just done, such as a scroll, only with its next frame. */
export function expectFrame(): void {
  frameIsDue = true
}

export function takeExpectedFrame(): boolean {
  const wasDue = frameIsDue
  frameIsDue = false
  return wasDue
}

/** Resolves once the page has changed since `quiet` gave `seen`, or after `ms`. */
export function nextChange(seen: number | null, ms: number): Promise<void> {
  return new Promise((resolve) => {
    if (seen !== null && changes !== seen) return resolve()
    const wake = (): void => {
      waiting.delete(wake)
      clearTimeout(timer)
      resolve()
    }
    const timer = setTimeout(wake, ms)
    waiting.add(wake)
  })
}
