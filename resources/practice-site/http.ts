import type { Html } from './html.ts'
import type { Store } from './state.ts'

export interface SiteRequest {
  query: URLSearchParams
  form: URLSearchParams
  /** The number that matched `:id` in the route. */
  id: number | undefined
  cookie: string
  store: Store
}

export interface Reply {
  status: number
  headers: Record<string, string>
  body: string
}

export type Handler = (request: SiteRequest) => Reply | Promise<Reply>

/** Keyed by method and path, such as `GET /notifications/:id`. */
export type Routes = Record<`${'GET' | 'POST'} /${string}`, Handler>

export function reply(type: string, body: string, status = 200): Reply {
  return { status, headers: { 'Content-Type': `${type}; charset=utf-8` }, body }
}

export function htmlReply(content: Html, status = 200): Reply {
  return reply('text/html', content.markup, status)
}

export function redirect(location: string): Reply {
  return { status: 303, headers: { Location: location }, body: '' }
}

export function withHeader(original: Reply, name: string, value: string): Reply {
  return { ...original, headers: { ...original.headers, [name]: value } }
}

export function scriptRoute(source: string): Handler {
  return () => reply('text/javascript', source)
}
