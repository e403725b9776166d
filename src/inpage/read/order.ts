import type { Place } from './place.ts'

const SAME_ROW = 4

function isAlike(one: Element, other: Element): boolean {
  if (one.localName !== other.localName || one.role !== other.role) return false
  return one.role !== null || !one.classList[0] || [...one.classList].some((name) => other.classList.contains(name))
}

/** From the top down, and then along each row. */
function byPosition(items: Element[], { style }: Place): Element[] {
  const across = style.direction === 'rtl' ? -1 : 1
  return items
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .toSorted(({ box: a }, { box: b }) =>
      Math.abs(a.top - b.top) > SAME_ROW ? a.top - b.top : (a.left - b.left) * across,
    )
    .map(({ item }) => item)
}

function byOrder({ element, style }: Place, isFlex: boolean): Node[] | undefined {
  const isReversed = isFlex && style.flexDirection.endsWith('reverse')
  const orders = new Map<Node, number>()
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    const { order } = getComputedStyle(child)
    if (order !== '0') orders.set(child, Number(order))
  }
  if (orders.size === 0 && !isReversed) return undefined
  const sorted = [...element.childNodes].toSorted((a, b) => (orders.get(a) ?? 0) - (orders.get(b) ?? 0))
  return isReversed ? sorted.toReversed() : sorted
}

/** The element's children in the order in which they are shown, if CSS may have made that differ from the document's. */
export function shownOrder(place: Place, positioned: Set<Element>): Node[] | undefined {
  const { element, display } = place
  if (display === 'inline') return undefined
  const first = element.firstElementChild
  const second = first?.nextElementSibling
  if (!first || !second) return undefined
  // A virtual list or a sorted gallery leaves its items where they are in the document, and gives each a position.
  const isGrid = display.endsWith('grid')
  const isPlaced = (item: Element): boolean =>
    positioned.has(item) || (isGrid && getComputedStyle(item).gridRowStart !== 'auto')
  if (isPlaced(first) && isPlaced(second) && isAlike(first, second)) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim())
    if (!hasText) return byPosition([...element.children], place)
  }
  return isGrid || display.endsWith('flex') ? byOrder(place, !isGrid) : undefined
}
