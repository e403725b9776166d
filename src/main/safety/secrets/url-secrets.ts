import { unescape } from 'node:querystring'
import { HIDDEN } from '../../../shared/text/secrets.ts'

const PARAMETER = /([?&#][\w.%[\]-]{1,80}=)([^\s&#"]+)/g
const PASSWORD_NAME = /(passw(or)?d|pwd|\bpass|passphrase)(\]|%5D)?=$/i
// Errand's own advice on HTTP authentication spells out NAME:PASSWORD.
const USER_INFO = /(https?:\/\/(?!NAME:)[^\s/:@]{1,200}:)[^\s/@]{1,200}@/g

/** A form that uses GET puts its password in the address. It is known by its field's name, or as one of `passwords`. */
export function withoutPasswordsInUrls(text: string, passwords: Iterable<string>): string {
  const known = [...passwords]
  const isKnown = (value: string): boolean => {
    const plain = [value, unescape(value), unescape(value.replaceAll('+', ' '))]
    // A long address is shown cut short.
    const start = value.endsWith('…') ? plain[2]!.replace(/(%\w?)?…$/, '') : ''
    return known.some((password) => plain.includes(password) || (start !== '' && password.startsWith(start)))
  }
  return text
    .replace(USER_INFO, `$1${HIDDEN}@`)
    .replace(PARAMETER, (whole, name: string, value: string) =>
      PASSWORD_NAME.test(name) || isKnown(value) ? name + HIDDEN : whole,
    )
}
