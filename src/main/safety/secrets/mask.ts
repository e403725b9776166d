import { withoutSecrets } from '../../../shared/text/secrets.ts'
import { withoutPasswordsInUrls } from './url-secrets.ts'

// These fields hold Errand's own codes, ids and paths, which a password such as "admin" must not damage.
const STRUCTURAL =
  /^(type|kind|status|risk|action|model|path|picture|base64|mimeType|domain|shape|id|\w+Id|code|verb|role|style|section|side|end|direction|verdict|source|cursor|handle|cause)$/

/** The value with `change` applied to each of its texts. Whatever holds no changed text is shared, not copied. */
function withTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value
  if (typeof value !== 'object' || value === null) return value
  let copy = value
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const old: unknown = value[key as keyof Value]
    if (!old || (typeof old === 'string' && typeof key === 'string' && STRUCTURAL.test(key))) continue
    const changed = withTexts(old, change)
    if (changed === old) continue
    if (copy === value) copy = (Array.isArray(value) ? [...value] : { ...value }) as typeof value
    Object.assign(copy, { [key]: changed })
  }
  return copy
}

/**
 * Hides `secrets` in every text of a result, an event or a card, and returns the same object if it holds none. Given
 * `inAddresses`, it also hides those passwords where an address holds them, and whatever an address calls a password.
 */
export function masked<Value>(value: Value, secrets: Iterable<string>, inAddresses?: Iterable<string>): Value {
  const all = [...secrets]
  if (all.length === 0 && !inAddresses) return value
  return withTexts(value, (text) => {
    const safe = all.length > 0 ? withoutSecrets(text, all) : text
    return inAddresses && /[=@]/.test(safe) ? withoutPasswordsInUrls(safe, inAddresses) : safe
  })
}
