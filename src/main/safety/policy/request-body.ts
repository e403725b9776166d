export type Field = [name: string, value: string]

const MOST_FIELDS = 200
const DEEPEST = 6

function flatten(value: unknown, name: string, fields: Field[], depth: number): void {
  if (fields.length >= MOST_FIELDS || value === null) return
  if (typeof value !== 'object')
    return void fields.push([name, typeof value === 'string' ? value : JSON.stringify(value)])
  if (depth === DEEPEST) return
  for (const [key, inner] of Object.entries(value)) {
    flatten(inner, Array.isArray(value) ? name : name ? `${name}.${key}` : key, fields, depth + 1)
  }
}

/** The named values in a request's body, whether it is JSON, a form or multipart. Anything else is one nameless value. */
export function fieldsOf(body: string): Field[] {
  if (!body) return []
  if (/^\s*[{[]/.test(body)) {
    try {
      const fields: Field[] = []
      flatten(JSON.parse(body), '', fields, 0)
      return fields
    } catch {
      return [['', body]]
    }
  }
  if (body.startsWith('--')) {
    const parts = body.matchAll(
      /; name="([^"\r\n]*)"(?:; filename="([^"\r\n]*)")?[^\r\n]*(?:\r\n[^\r\n]+)*\r\n\r\n([^]*?)\r\n--/g,
    )
    return [...parts].slice(0, MOST_FIELDS).map(([, name, file, value]) => [name!, file ?? value!])
  }
  return /^[^\s=&]+=\S*$/.test(body) ? [...new URLSearchParams(body)].slice(0, MOST_FIELDS) : [['', body]]
}

/** The last part of a nested name, such as `title` in `variables.input.title`. */
export function leafOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1)
}
