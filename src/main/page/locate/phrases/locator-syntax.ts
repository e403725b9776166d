import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import { quote } from './quoting.ts'

const TEXT_FILTERS = ['name', 'row', 'under', 'key'] as const
const FILTER = /\s*\[(\w+)=("(?:[^"\\]|\\.)*"|'[^']*'|[^\]"']*)\]/gy

export function formatLocator(query: ElementQuery): string {
  const filters = TEXT_FILTERS.map((name) => (query[name] === undefined ? '' : `[${name}=${quote(query[name])}]`))
  // Page text must not pass for a ref.
  const texts = filters.join('').replace(/@(?=v?\d)/g, '\\u0040')
  return `loc=role:${query.role}${texts}${query.ordinal ? `[nth=${query.ordinal}]` : ''}`
}

function unquote(value: string): string | undefined {
  if (!value.startsWith('"')) return value.replace(/^'(.*)'$/s, '$1')
  try {
    return JSON.parse(value) as string
  } catch {
    return undefined
  }
}

export function parseLocator(text: string): ElementQuery | undefined {
  const [, role, rest] = /^loc=(?:role:)?([\w-]+)(.*)$/s.exec(text.trim()) ?? []
  if (rest === undefined || rest.replace(FILTER, '')) return undefined
  const query: ElementQuery = { role }
  for (const [, name, written] of rest.matchAll(FILTER)) {
    const [filter, value] = [TEXT_FILTERS.find((each) => each === name), unquote(written!)]
    if (filter && value !== undefined) query[filter] = value
    else if (name === 'nth' && /^[1-9]\d*$/.test(value ?? '')) query.ordinal = Number(value)
    else return undefined
  }
  return query
}
