const FILTERS = ['name', 'row', 'under', 'key', 'nth'] as const
export type Filter = (typeof FILTERS)[number]

/** A control named by what a person sees, which a reload or a re-render does not change. */
export type Locator = { role: string } & Partial<Record<Filter, string>>

const FILTER = /\s*\[(\w+)=("(?:[^"\\]|\\.)*"|'[^']*'|[^\]"']*)\]/gy

export function formatLocator(locator: Locator): string {
  const filters = FILTERS.flatMap((name) => {
    const value = locator[name]
    // Escaped, an at sign in page text cannot pass for a ref.
    const text = name === 'nth' ? value : JSON.stringify(value)?.replace(/@(?=v?\d)/g, '\\u0040')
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
  return length === rest.length ? locator : undefined
}
