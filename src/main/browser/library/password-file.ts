import { basename } from 'node:path'
import { webAddress } from '../../../shared/browser/addresses.ts'
import { essence } from '../../../shared/text/words.ts'
import { readCsvFile } from '../../store/user-files.ts'

export interface FileLogin {
  line: number
  origin: string
  username: string
  password: string
}

interface Contents {
  logins: FileLogin[]
  /** The rows that cannot be used, by the reason. */
  leftOut: Map<string, number[]>
}

/** Chrome, Firefox and Safari all use the first name. The others are those of common password managers. */
const COLUMNS = [
  ['url', 'login_uri', 'website'],
  ['username', 'login_username'],
  ['password', 'login_password'],
]

export async function readPasswordFile(path: string): Promise<Contents> {
  const { columns, rows } = await readCsvFile(path, COLUMNS.flat())
  const places = COLUMNS.map((names) => {
    const place = columns.findIndex((column) => names.some((name) => essence(name) === essence(column)))
    if (place >= 0) return place
    throw new Error(
      `${basename(path)} has no “${names[0]}” column. In the other browser, export your passwords as CSV.`,
    )
  })

  const contents: Contents = { logins: [], leftOut: new Map() }
  const leaveOut = (line: number, reason: string): void => {
    if (!contents.leftOut.has(reason)) contents.leftOut.set(reason, [])
    contents.leftOut.get(reason)!.push(line)
  }
  for (const { line, cells } of rows) {
    const [site = '', username = '', password = ''] = places.map((place) => cells[place])
    const url = webAddress(site)
    if (!url) leaveOut(line, 'not for a website')
    else if (!password) leaveOut(line, 'no password')
    else if (!username.trim()) leaveOut(line, 'no user name')
    else contents.logins.push({ line, origin: new URL(url).origin, username: username.trim(), password })
  }
  return contents
}
