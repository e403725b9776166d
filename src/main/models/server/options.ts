export interface ServerOptions {
  /** The address that ends in `/v1`. */
  url: string
  /** May be empty: a server with one model ignores it. */
  name: string
  apiKey: string | undefined
  fetch: typeof fetch
  deadlineMs?: number
}
