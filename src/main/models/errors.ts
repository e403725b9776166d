import { messageOf } from '../../shared/text/strings.ts'

/** Node's fetch says only "fetch failed", and keeps the reason in `cause`. */
export function rootMessageOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? rootMessageOf(error.cause) : ''
  return cause || messageOf(error)
}
