function isBranch(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (typeof value === 'object' && value?.constructor === Object)
}

/** `next`, with each part that equals the same part of `previous` replaced by it, so that identity shows what changed. */
export function shareUnchanged<Value>(previous: unknown, next: Value): Value {
  if (!isBranch(previous) || !isBranch(next) || Array.isArray(previous) !== Array.isArray(next)) return next
  const entries = Object.entries(next).map(([key, value]) => [key, shareUnchanged(previous[key], value)] as const)
  const isSame =
    entries.length === Object.keys(previous).length &&
    entries.every(([key, value]) => Object.hasOwn(previous, key) && Object.is(value, previous[key]))
  if (isSame) return previous as Value
  return (Array.isArray(next) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as Value
}
