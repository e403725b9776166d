/** Puts `tab` at `index`, or as near to it as keeps the pinned tabs first. */
export function place<Item extends { pinned: boolean }>(tabs: Item[], tab: Item, index = Infinity): void {
  if (tabs.includes(tab)) tabs.splice(tabs.indexOf(tab), 1)
  const pinned = tabs.filter((each) => each.pinned).length
  tabs.splice(tab.pinned ? Math.min(index, pinned) : Math.max(index, pinned), 0, tab)
}

/** The item `by` places on, going round at either end. */
export function neighbour<Item>(items: Item[], current: Item | undefined, by: number): Item | undefined {
  return items.at((items.findIndex((item) => item === current) + by) % items.length)
}
