type Listener = (records: MutationRecord[]) => void

const listeners = new Set<Listener>()
const observed = new WeakSet<Node>()

function announce(records: MutationRecord[]): void {
  if (records.length > 0) for (const listener of listeners) listener(records)
}

const observer = new MutationObserver(announce)

export function observe(root: Document | ShadowRoot): void {
  if (observed.has(root)) return
  observed.add(root)
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true })
}

export function onMutations(listener: Listener): void {
  listeners.add(listener)
}

observe(document)
