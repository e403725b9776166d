/** These fields hold Errand's own codes, ids, paths and pictures, which no masking may damage. */
const STRUCTURAL = new Set(
  `type kind status risk action model path picture base64 mimeType domain shape id code verb role style section side end
   direction verdict source cursor handle cause state allowedBy site`.split(/\s+/),
)

/**
 * The value with `change` applied to each of its texts. `before` is the previous text, which is often the label of this
 * one. Whatever holds no changed text is shared, not copied.
 */
export function withTexts<Value>(whole: Value, change: (text: string, before: string) => string): Value {
  let before = ''
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') {
      const changed = change(value, before)
      before = value
      return changed
    }
    if (typeof value !== 'object' || value === null) return value
    let copy = value
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const old: unknown = value[key as keyof object]
      const isOwn = typeof old === 'string' && typeof key === 'string' && (STRUCTURAL.has(key) || key.endsWith('Id'))
      const changed = !old || isOwn ? old : visit(old)
      if (changed === old) continue
      if (copy === value) copy = Array.isArray(value) ? [...value] : { ...value }
      Object.assign(copy, { [key]: changed })
    }
    return copy
  }
  return visit(whole) as Value
}
