import { forEachElement, outermost, shadowOf } from '../dom/tree.ts'
import { onMutations } from './mutations.ts'

const PRUNED_AT = 2000

let added = new Set<Element>()
let pruneAt = PRUNED_AT
let hasTurnedOver = false

onMutations((records) => {
  for (const { type, addedNodes } of records) {
    if (type !== 'childList') continue
    hasTurnedOver = true
    for (const node of addedNodes) if (node instanceof Element) added.add(node)
  }
  if (added.size < pruneAt) return
  // A page that redraws itself while nobody reads it must not be kept in memory many times over.
  added = new Set([...added].filter((element) => element.isConnected))
  pruneAt = added.size + PRUNED_AT
})

/** If elements have come or gone since the last call, gives a function that lists those that came. */
export function takeArrivals(): (() => Element[]) | undefined {
  if (!hasTurnedOver) return undefined
  const tops = [...added]
  added.clear()
  hasTurnedOver = false
  pruneAt = PRUNED_AT
  return () => {
    const all: Element[] = []
    for (const top of outermost(tops.filter((element) => element.isConnected))) {
      all.push(top)
      for (const root of [top, shadowOf(top)]) if (root) forEachElement(root, (element) => all.push(element))
    }
    return all
  }
}
