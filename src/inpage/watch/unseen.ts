// Two equal readings do not show that nothing changed: a card may have flipped, or a map moved.
import type { UnseenChange } from '../../shared/results/items.ts'
import { isPerceptible, overlaps, viewport } from '../dom/layout/geometry.ts'
import { roots } from '../dom/tree.ts'
import { onMutations } from './mutations.ts'

const MOST_NOTED = 500

/** What an action has done to the page. An attribute that got its value back is no change, nor a node that came and went. */
interface Traces {
  attributes: Map<Element, Map<string, string | null>>
  added: Set<Node>
  selection: string
  rules: string
  isCertain: boolean
}

let traces: Traces | undefined
let isTracing = false

export function noteUnseenChange(): void {
  if (traces && isTracing) traces.isCertain = true
}

function trace({ attributes, added }: Traces, record: MutationRecord): void {
  const { type, target, attributeName, oldValue, addedNodes, removedNodes } = record
  if (type === 'attributes') {
    const first = attributes.get(target as Element) ?? new Map<string, string | null>()
    if (!first.has(attributeName!)) attributes.set(target as Element, first.set(attributeName!, oldValue))
  }
  for (const node of addedNodes) added.add(node)
  const hasLost = [...removedNodes].some((node) => !added.delete(node) || node.isConnected)
  if (hasLost || type === 'characterData' || attributes.size + added.size > MOST_NOTED) noteUnseenChange()
}

onMutations((records) => {
  for (const record of records) if (traces && isTracing && !traces.isCertain) trace(traces, record)
})
// A style for `:checked` or `:popover-open` needs no mutation.
for (const type of ['scroll', 'input', 'toggle'])
  addEventListener(type, noteUnseenChange, { capture: true, passive: true })

function selected(): string {
  return String(getSelection())
}

/** A script can add a rule or turn a style sheet off with no mutation. */
function ruleCounts(): string {
  const sizeOf = (sheet: CSSStyleSheet): number => (sheet.disabled ? -1 : sheet.href ? 0 : sheet.cssRules.length)
  return [...document.styleSheets, ...document.adoptedStyleSheets].map(sizeOf).join()
}

export function beginTracing(): void {
  traces = { attributes: new Map(), added: new Set(), selection: selected(), rules: ruleCounts(), isCertain: false }
  isTracing = true
}

export function endTracing(): void {
  isTracing = false
}

function isAsBefore(element: Element, name: string, before: string | null): boolean {
  const now = element.getAttribute(name)
  // Taking a class or a style off again leaves an empty attribute.
  return now === before || (!now && !before && (name === 'class' || name === 'style'))
}

function hasChanged({ attributes, added, rules, isCertain }: Traces): boolean {
  const differs = ([element, first]: [Element, Map<string, string | null>]): boolean =>
    element.isConnected && [...first].some(([name, value]) => !isAsBefore(element, name, value))
  return (
    isCertain || rules !== ruleCounts() || [...added].some((node) => node.isConnected) || [...attributes].some(differs)
  )
}

function showsDrawing(): boolean {
  return roots().some((root) =>
    [...root.querySelectorAll('canvas,video,embed,object')].some(
      (element) => isPerceptible(element) && overlaps(element.getBoundingClientRect(), viewport()),
    ),
  )
}

/** What is known of the last action, for a document whose text and controls are as before. */
export function unseenChange(): UnseenChange | undefined {
  const last = traces
  traces = undefined
  if (last && hasChanged(last)) return 'unseen'
  if (showsDrawing()) return 'drawn'
  return last && last.selection !== selected() ? 'selection' : undefined
}
