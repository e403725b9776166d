import { shadowOf } from './tree.ts'

const HOST_TAGS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
)
// Asking about an element costs about 30 µs, so on a large page only the likely ones are all asked about.
const MOST_UNLIKELY = 300
const MOST_LIKELY = 3000

const asked = new WeakSet<Element>()
let likely = new Set<Element>()
let unlikely = new Set<Element>()

/** Notes an element that may hold a closed shadow root. */
export function suspectHost(element: Element, tag: string): void {
  const isCustom = tag.includes('-')
  if ((!isCustom && !HOST_TAGS.has(tag)) || asked.has(element) || shadowOf(element)) return
  if (isCustom && !element.matches(':defined')) return
  if (isCustom || !element.firstChild || element.firstElementChild?.slot) {
    if (likely.size < MOST_LIKELY) likely.add(element)
  } else if (unlikely.size < MOST_UNLIKELY) unlikely.add(element)
}

export function countHosts(): number {
  return likely.size + unlikely.size
}

export function takeHosts(): Element[] {
  const hosts = [...likely, ...unlikely]
  for (const host of hosts) asked.add(host)
  likely = new Set()
  unlikely = new Set()
  return hosts
}
