const PLAIN_SEGMENT = /^[a-z][a-z_-]{0,30}(\.[a-z]{2,5})?$/

export interface PageKind {
  site: string
  /** The first part of the path, and a star for each other. It is stored, so it holds no id, query or token. */
  family: string
  /** The path with a star for each id. */
  pattern: string
}

/** `/orders/1042?tab=2` and `/orders/77` are one kind of page. A route after `#/` counts as path. */
export function pageKindOf(address: string): PageKind | undefined {
  const url = URL.parse(address)
  if (!url?.host) return undefined
  const route = /^#!?\/([^?]*)/.exec(url.hash)?.[1] ?? ''
  const segments = `${url.pathname}/${route}`.split('/').filter(Boolean)
  const family = segments.map((segment, index) => (index === 0 && PLAIN_SEGMENT.test(segment) ? segment : '*'))
  const pattern = segments.map((segment) => (/^\d+$|\d.*\d/.test(segment) ? '*' : segment))
  return { site: url.host, family: `/${family.join('/')}`, pattern: `/${pattern.join('/')}` }
}
