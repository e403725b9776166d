import { onMutations } from '../watch/mutations.ts'

const MOST_PENDING = 500

/** The document's matches of a selector that looks at one element only. After a change, only what changed is searched. */
export class Tracked {
  private matches?: Set<Element>
  private readonly added = new Set<Element>()
  private readonly altered = new Set<Element>()

  constructor(private readonly selector: string) {
    onMutations((records) => {
      if (!this.matches) return
      for (const { type, target, addedNodes } of records) {
        if (type === 'attributes') this.altered.add(target as Element)
        for (const node of addedNodes) if (node instanceof Element) this.added.add(node)
        if (this.added.size + this.altered.size > MOST_PENDING) return this.reset(undefined)
      }
    })
  }

  get all(): Element[] {
    const { selector, matches } = this
    const inside = matches ? [...this.added] : [document]
    const candidates = [...(matches ?? []), ...this.altered, ...this.added]
    const found = candidates.concat(inside.flatMap((root) => [...root.querySelectorAll(selector)]))
    this.reset(new Set(found.filter((element) => element.isConnected && element.matches(selector))))
    return [...this.matches!]
  }

  private reset(matches: Set<Element> | undefined): void {
    this.matches = matches
    this.added.clear()
    this.altered.clear()
  }
}
