import { firstIdOf } from '../../../shared/page/element-id.ts'
import { ActionError, NEW_SNAPSHOT } from '../errors.ts'

/** Shared by a Space's tabs, so that a ref read in one tab never names something in another. */
export class Numbering {
  nextRef = 1
  nextVersion = 1
}

export interface ParsedRef {
  number: number
  version?: number
}

/** Reads `@8` and `@v3:e8`, and the near misses that models write: `8`, `#8`, `e8`, `ref=8`, `@8 "Save"`. */
export function parseRef(text: string): ParsedRef | undefined {
  const match = /^\[?(?:ref=)?(?:@|#(?=\d))?(?:v(\d{1,9}):)?e?(\d{1,9})\]?$|^@(?:v(\d{1,9}):e)?(\d{1,9})\s+["[]/.exec(
    text.trim(),
  )
  if (!match) return undefined
  const version = match[1] ?? match[3]
  return { number: Number(match[2] ?? match[4]), version: version === undefined ? undefined : Number(version) }
}

/** A tab's refs. `Document` is whatever tells one document's element ids from another's. */
export class Refs<Document extends object> {
  private currentVersion?: number
  private readonly numbers = new WeakMap<Document, Map<number, number>>()
  private readonly current = new Map<number, { document: Document; id: number }>()

  constructor(private readonly numbering: Numbering) {}

  get version(): number {
    return (this.currentVersion ??= this.numbering.nextVersion++)
  }

  /** Ends the current version, as a navigation or a new snapshot does. */
  expire(): void {
    this.currentVersion = undefined
    this.current.clear()
  }

  /** The element's number, which from now on is valid in the current version. */
  show(document: Document, id: number): number {
    const numbers = this.numbers.get(document) ?? new Map<number, number>()
    const number = numbers.get(firstIdOf(id)) ?? this.numbering.nextRef++
    this.numbers.set(document, numbers.set(firstIdOf(id), number))
    this.current.set(number, { document, id })
    return number
  }

  /** Gives the numbers that `show` would give in the same order, for measuring lines without spending any. */
  preview(): (document: Document, id: number) => number {
    let next = this.numbering.nextRef
    return (document, id) => this.numbers.get(document)?.get(firstIdOf(id)) ?? next++
  }

  resolve({ number, version }: ParsedRef): { document: Document; id: number } {
    if (version !== undefined && version !== this.currentVersion) {
      const latest = this.currentVersion ? `the latest is v${this.currentVersion}` : 'the page has changed since'
      throw new ActionError('stale', `is stale: ${latest}.`, NEW_SNAPSHOT, { subject: `@v${version}:e${number}` })
    }
    const element = this.current.get(number)
    if (element) return element
    const isKnown = number < this.numbering.nextRef
    const reason = isKnown ? 'is stale: it is not in the latest snapshot.' : 'is an unknown ref.'
    const advice = 'Take a new snapshot, and use a ref from it.'
    throw new ActionError(isKnown ? 'stale' : 'not_found', reason, advice, { subject: `@${number}` })
  }
}
