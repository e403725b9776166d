import type { Content } from '../../policy/messages/content.ts'
import { fingerprintOf, shapeOf } from '../../policy/messages/identity.ts'
import type { Sign } from '../../policy/messages/signs/sign.ts'
import type { Cause } from './inputs.ts'

interface Sent {
  content: Content
  fingerprint: string
  sign: Sign
  cause: Cause
}

const MOST_KEPT = 2000
const MOST_FIELDS_OF_A_POLL = 12
const REPEATS_THAT_MAKE_A_POLL = 2

function keep<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key)
  if (map.set(key, value).size > MOST_KEPT) map.delete(map.keys().next().value!)
}

/** A poll may count in a field of any name. A larger message is a record, in which a number may be the change. */
function withoutNumbers(content: Content): string | undefined {
  if (content.fields.length > MOST_FIELDS_OF_A_POLL) return undefined
  return fingerprintOf({
    ...content,
    fields: content.fields.map(([name, value]) => [name, value.replace(/\d+/g, '0')]),
  })
}

/** What one Space's pages send by themselves: at load, or again and again. */
export class OwnMessages {
  private readonly exact = new Map<string, true>()
  private readonly shapes = new Map<string, true>()
  /** For each message less its numbers, its last fingerprint, and whether the page itself has varied those numbers. */
  private readonly counting = new Map<string, { last: string; counts: boolean }>()
  /** How often an allowed message has come again while the agent did nothing. */
  private readonly repeats = new Map<string, number>()
  /** For each allowed message that came while the agent did nothing, less its numbers: when the last command was. */
  private readonly allowedLate = new Map<string, number | undefined>()

  add(content: Content, fingerprint: string): void {
    keep(this.exact, fingerprint, true)
    keep(this.shapes, shapeOf(content), true)
    const key = withoutNumbers(content)
    const before = key && this.counting.get(key)
    if (key)
      keep(this.counting, key, {
        last: fingerprint,
        counts: !!before && (before.counts || before.last !== fingerprint),
      })
  }

  has(fingerprint: string): boolean {
    return this.exact.has(fingerprint)
  }

  hasShapeOf(content: Content): boolean {
    return this.shapes.has(shapeOf(content))
  }

  /** Whether it is one of the page's own with other numbers. Unless all is quiet, the page must have varied them before. */
  hasWithOtherNumbers(content: Content, isQuiet: boolean): boolean {
    const known = this.counting.get(withoutNumbers(content) ?? '')
    return known !== undefined && (known.counts || isQuiet)
  }

  noteAllowed({ content, fingerprint, sign, cause }: Sent): void {
    keep(this.repeats, fingerprint, 0)
    const key = !cause.gesture && sign.says === 'nothing' && withoutNumbers(content)
    if (key) keep(this.allowedLate, key, cause.document?.command?.at)
  }

  /** Counts a message that comes while the agent does nothing, and tells whether it repeats one that was allowed. */
  noteRepeat({ content, fingerprint, cause }: Sent): boolean {
    const key = withoutNumbers(content) ?? ''
    // With no command in between, other numbers can only be the page's own counting.
    if (this.allowedLate.has(key) && this.allowedLate.get(key) === cause.document?.command?.at) {
      this.add(content, fingerprint)
      return true
    }
    const repeats = this.repeats.get(fingerprint)
    if (repeats === undefined) return false
    keep(this.repeats, fingerprint, repeats + 1)
    if (repeats + 1 >= REPEATS_THAT_MAKE_A_POLL) this.add(content, fingerprint)
    return true
  }
}
