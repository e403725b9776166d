import { parametersIn, type Parameter } from '../../../shared/secrets/addresses.ts'
import { isSecretField } from '../../../shared/secrets/names.ts'
import { HIDDEN, withSpansHidden, type Span } from '../../../shared/secrets/spans.ts'

const MOST_PLACES = 20_000
const MASK = new RegExp(String.raw`^${HIDDEN}\d*(…|%E2%80%A6)?`)
/** Under a name that would take this for a secret, a mask is one. Under another it may be what the user searches for. */
const ANY_KEY = 'a1'.repeat(16)

function keyOf({ place, name }: Parameter): string {
  const url = URL.parse(place.includes('://') ? place : `https://${place}`)
  return `${url ? url.origin + url.pathname : place} ${name}`
}

/**
 * Remembers what each mask in an address stands for, so that an agent can open a link whose key it never saw. A value
 * goes back only under its own name at its own origin and path, so a page cannot have it sent elsewhere.
 */
export class AddressMasks {
  /** For each place and name, the mask of each value. */
  private readonly masks = new Map<string, Map<string, string>>()

  /** Links that differ only in a secret get masks that differ: `••••`, `••••2`. */
  maskFor(parameter: Parameter): string {
    const { value } = parameter
    // A value that was cut short opens nothing.
    if (value.endsWith('…')) return `${HIDDEN}…`
    const key = keyOf(parameter)
    const masks = this.masks.get(key) ?? new Map<string, string>()
    if (!masks.has(value)) masks.set(value, HIDDEN + (masks.size > 0 ? masks.size + 1 : ''))
    this.masks.set(key, masks)
    if (this.masks.size > MOST_PLACES) this.masks.delete(this.masks.keys().next().value!)
    return masks.get(value)!
  }

  /** The address with the values that its masks stand for. There is none if one of them is not known. */
  restored(address: string): string | undefined {
    const url = address.replaceAll(encodeURIComponent(HIDDEN), HIDDEN)
    const spans: Span[] = []
    for (const parameter of parametersIn(url)) {
      const [mask] = MASK.exec(parameter.value) ?? []
      if (!mask) continue
      const [shown] = [...(this.masks.get(keyOf(parameter)) ?? [])].find(([, each]) => each === mask) ?? []
      if (shown) spans.push({ start: parameter.start, end: parameter.start + mask.length, shown })
      else if (isSecretField(parameter.name, ANY_KEY)) return undefined
    }
    return spans.length > 0 ? withSpansHidden(url, spans) : address
  }
}
