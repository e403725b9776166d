const FILTERS = ['name', 'row', 'under', 'key', 'nth'] as const
export type Filter = (typeof FILTERS)[number]

/** A control named by what a person sees, which a reload or a re-render does not change. */
export type Locator = { role: string } & Partial<Record<Filter, string>>

const FILTER = /\s*\[(\w+)=("(?:[^"\\]|\\.)*"|'[^']*'|[^\]"']*)\]/gy

// Escaped, page text can neither pass for a ref nor break or reorder its line.
const MISLEADING = /@(?=v?\d)|[\p{Cc}\p{Cf}\u2028\u2029]/gu

function escape(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export function formatLocator(locator: Locator): string {
  const filters = FILTERS.flatMap((name) => {
    const value = locator[name]
    const text = name === 'nth' ? value : JSON.stringify(value)?.replace(MISLEADING, escape)
    return value === undefined ? [] : `[${name}=${text}]`
  })
  return `loc=role:${locator.role}${filters.join('')}`
}

function unquote(value: string): string | undefined {
  if (!value.startsWith('"')) return value.replace(/^'(.*)'$/s, '$1')
  try {
    return JSON.parse(value) as string
  } catch {
    return undefined
  }
}

export function parseLocator(text: string): Locator | undefined {
  const [, role, rest] = /^loc=(?:role:)?([\w-]+)(.*)$/s.exec(text.trim()) ?? []
  if (role === undefined || rest === undefined) return undefined
  const locator: Locator = { role }
  let length = 0
  for (const [whole, name, value] of rest.matchAll(FILTER)) {
    const filter = FILTERS.find((each) => each === name)
    if (!filter || (locator[filter] = unquote(value!)) === undefined) return undefined
    length += whole.length
  }
  return length === rest.length && /^[1-9]\d*$/.test(locator.nth ?? '1') ? locator : undefined
}
