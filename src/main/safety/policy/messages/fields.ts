/** A name is a path such as `variables.input.title`. The items of a list share their list's name. */
export type Field = [name: string, value: string]

const DEEPEST = 16
const LONGEST_SEARCHED = 8000
// Binary protocols put a header before their JSON.
const JSON_IN_FRAME = /[[{][^\p{Cc}\uFFFD]*[\]}]/gu
const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/g
const PART = /; name="([^"\r\n]*)"(?:; filename="([^"\r\n]*)")?[^\r\n]*(?:\r\n[^\r\n]+)*\r\n\r\n([^]*?)\r\n--/g

export function parsed(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined
  } catch {
    return undefined
  }
}

/** Many frameworks send JSON as a string inside a form or inside other JSON. */
function flatten(value: unknown, name: string, fields: Field[], depth = 0): Field[] {
  const inner = typeof value === 'string' ? (parsed(value) ?? value) : value
  if (inner === null) return fields
  if (typeof inner !== 'object' || depth === DEEPEST)
    fields.push([name, typeof inner === 'string' ? inner : JSON.stringify(inner)])
  else
    for (const [key, each] of Object.entries(inner))
      flatten(each, Array.isArray(inner) ? name : name ? `${name}.${key}` : key, fields, depth + 1)
  return fields
}

export function fieldsOfValue(value: unknown): Field[] {
  return flatten(value, '', [])
}

export function fieldsOfPairs(pairs: Iterable<Field>): Field[] {
  return [...pairs].reduce((fields: Field[], [name, value]) => flatten(value, name, fields), [])
}

/** The named values in a body, whether it is JSON, a form or multipart. Anything else is one nameless value. */
export function fieldsOf(body: string): Field[] {
  if (!body) return []
  const json = parsed(body)
  if (json !== undefined) return fieldsOfValue(json)
  if (body.startsWith('--'))
    return fieldsOfPairs([...body.matchAll(PART)].map(([, name, file, value]) => [name!, file ?? value!]))
  if (/^[^\s=&[{]+(\[[^\s=&]*)?=\S*$/.test(body)) return fieldsOfPairs(new URLSearchParams(body))
  return fieldsOfFrame(body)
}

/** A long body is not searched, since that takes quadratic time. */
function fieldsOfFrame(body: string): Field[] {
  const pieces = body.length > LONGEST_SEARCHED ? [] : (body.match(JSON_IN_FRAME) ?? []).flatMap(objectsIn)
  return pieces.length > 0 ? fieldsOfValue(pieces) : [['', body]]
}

/** Binary protocols put several objects side by side. */
export function objectsIn(text: string): unknown[] {
  const objects: unknown[] = []
  let [start, depth] = [0, 0]
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if ((token === '{' || token === '[') && depth++ === 0) start = index
    if ((token !== '}' && token !== ']') || --depth > 0) continue
    const object = parsed(text.slice(start, index + 1))
    if (object === undefined) break
    objects.push(object)
  }
  return objects
}

/** `variables.input.title` is known by `title`. */
export function leafOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1)
}
