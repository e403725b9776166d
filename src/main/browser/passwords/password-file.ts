import { basename } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import { webAddress } from '../../../shared/browser/addresses.ts'
import type { Login } from '../../../shared/browser/login.ts'
import { essence } from '../../../shared/text/words.ts'
import { readCsvFile } from '../../store/user-files.ts'

export interface PasswordFile {
  logins: (Login & { line: number })[]
  /** The rows that cannot be used. */
  leftOut: { line: number; reason: string }[]
}

/** Errand writes each column under its first name. The others are those of browsers and password managers. */
const COLUMNS = {
  url: ['url', 'login_uri', 'website', 'web site'],
  username: ['username', 'login_username', 'login name'],
  password: ['password', 'login_password'],
  note: ['note', 'notes', 'extra', 'comments'],
  codeSecret: ['otpauth', 'totp', 'login_totp', 'otpsecret', 'otpurl'],
}
const REQUIRED = [COLUMNS.url, COLUMNS.username, COLUMNS.password]
/** These say how the other program filed a login. Any other column may hold something of the user's. */
const FILING =
  `name title type folder group grouping category vault tags favorite fav archived reprompt icon guid httpRealm
  formActionOrigin timeCreated timeLastUsed timePasswordChanged createTime modifyTime created lastModified`.split(/\s+/)

function isOneOf(names: string[], column: string): boolean {
  return names.some((name) => essence(name) === essence(column))
}

/** A column that Errand has no place for is kept in the note, under its name. */
export async function readPasswordFile(path: string): Promise<PasswordFile> {
  const { columns, rows } = await readCsvFile(path, REQUIRED.flat())
  const placeOf = (names: string[]): number => columns.findIndex((column) => isOneOf(names, column))
  const missing = REQUIRED.find((names) => placeOf(names) < 0)
  if (missing)
    throw new Error(
      `${basename(path)} has no “${missing[0]}” column. In the other browser, export your passwords as CSV.`,
    )
  const places = Object.values(COLUMNS).map(placeOf)
  const others = [...columns.entries()].filter(([at, column]) => !places.includes(at) && !isOneOf(FILING, column))

  const file: PasswordFile = { logins: [], leftOut: [] }
  for (const { line, cells } of rows) {
    const [site = '', username = '', password = '', ownNote, codeSecret] = places.map((place) => cells[place])
    const url = webAddress(site)
    if (!url || !password) {
      file.leftOut.push({ line, reason: url ? 'no password' : 'not for a website' })
      continue
    }
    const more = others.filter(([at]) => cells[at]!.trim()).map(([at, column]) => `${column}: ${cells[at]}`)
    const note = [ownNote, ...more].filter(Boolean).join('\n')
    file.logins.push({ line, origin: new URL(url).origin, username: username.trim(), password, note, codeSecret })
  }
  return file
}

/** Every value is exact. The mark that keeps a spreadsheet from reading a formula would change a password. */
export function passwordFileOf(logins: Login[]): string {
  const rows = logins.map((each) => [each.origin, each.username, each.password, each.note, each.codeSecret])
  return stringify([Object.values(COLUMNS).map(([name]) => name), ...rows], { quoted: true })
}
