import { onMutations } from './mutations.ts'
import { closest, contains } from '../dom/tree.ts'

/** The smallest element that holds every one added since the last `takeGrowth`. */
let growth: Element | undefined

onMutations((records) => {
  for (const { addedNodes } of records) {
    for (const node of addedNodes) {
      if (!(node instanceof Element) || !node.isConnected) continue
      if (!growth?.isConnected) growth = node
      else if (!growth.contains(node))
        growth = closest(growth, (each) => contains(each, node)) ?? document.documentElement
    }
  }
})

export function takeGrowth(): Element | undefined {
  const taken = growth?.isConnected ? growth : undefined
  growth = undefined
  return taken
}
