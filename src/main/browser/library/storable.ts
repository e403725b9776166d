import { withoutUserInfo } from './shown-address.ts'

export const LONGEST_TITLE = 500
const LONGEST_URL = 32_000

/** A web address as history and bookmarks keep it, with no user name or password. Any other address gives nothing. */
export function storableUrl(url: string): string | undefined {
  if (url.length > LONGEST_URL || !/^\s*https?:/i.test(url) || !URL.canParse(url)) return undefined
  return withoutUserInfo(url)
}
