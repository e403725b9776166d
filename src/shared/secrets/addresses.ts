import type { KnownSecret } from './known.ts'
import { isPasswordName, isSecretField } from './names.ts'
import { HIDDEN, withSpansHidden, type Span } from './spans.ts'

/** A named value in an address: in its query or fragment, after a semicolon in its path, or the password before its host. */
export interface Parameter extends Span {
  name: string
  /** As the address spells it. */
  value: string
  /** The address up to its parameters. */
  place: string
}

// A Markdown link's text and its address are two words.
const WORD = /[^\s"<>]+?(?=\]\(|[\s"<>]|$)/g
const PARAMETER = /[?&#;]([\w.%[\]-]{1,80})=((?:(?![?;][\w.-]{1,80}=)[^&#])+)/g
// Errand's own advice on HTTP authentication spells out NAME:PASSWORD.
const USER_INFO = /(?<=:\/\/(?!NAME:)[^/:@]{1,200}:)[^/@]{1,200}(?=@)/
const CLOSING_MARKS = /[.,;:!?)\]'*`]{1,4}$/
/** Under these names a common word is just that word, although it is somebody's password too. */
const EVERYDAY_NAME = /user|login|name|mail|role|group|search|query|filter|sort|tab|page|view|type|tag|section|^[qsu]$/i

function decoded(value: string): string {
  return new URLSearchParams(`value=${value}`).get('value')!
}

/** The parameters of every address in a text. A page with no title is named by its address, with no scheme. */
export function parametersIn(text: string): Parameter[] {
  if (!/[=@]/.test(text)) return []
  const parameters: Parameter[] = []
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!/[=@]/.test(word)) continue
    const place = word.slice(Math.max(0, word.search(/https?:\/\//))).split(/[?#;]/, 1)[0]!
    const add = (name: string, value: string, offset: number): void =>
      void parameters.push({ name, value, place, start: index + offset, end: index + offset + value.length })
    const password = USER_INFO.exec(word)
    if (password) add('password', password[0], password.index)
    for (const { 1: name = '', 2: value = '', index: at } of word.matchAll(PARAMETER))
      add(name, value, at + name.length + 2)
  }
  return parameters
}

/** A form that uses GET puts a password in its address, under whatever name its field has. */
function holdsKnown({ name, value }: Parameter, known: KnownSecret[]): boolean {
  // A long address is shown cut short.
  const start = value.endsWith('…') && value.slice(0, -1)
  return known.some(
    ({ rarity, spellings }) =>
      (rarity !== 'common' || !EVERYDAY_NAME.test(name)) &&
      spellings.some((spelling) => spelling === value || (start && spelling.startsWith(start))),
  )
}

function isSecret({ name, value }: Parameter): boolean {
  if (value.startsWith(HIDDEN)) return false
  // One address may carry another, as in `?next=`.
  return isSecretField(name, value) || (/%3D/i.test(value) && secretParametersIn(decoded(value)).length > 0)
}

/** The parameters that are secret by their name, or that hold one of `known`. */
export function secretParametersIn(text: string, known: KnownSecret[] = []): Parameter[] {
  return parametersIn(text).flatMap((parameter) => {
    if (holdsKnown(parameter, known)) return parameter
    // The sentence around an address may go on right after it.
    const value = parameter.value.replace(CLOSING_MARKS, '')
    const bare = { ...parameter, value, end: parameter.start + value.length }
    return isSecret(bare) || holdsKnown(bare, known) ? bare : []
  })
}

export function holdsPassword(url: string, known: KnownSecret[] = []): boolean {
  return secretParametersIn(url, known).some((each) => isPasswordName(each.name) || holdsKnown(each, known))
}

/**
 * An address to store and to open again later. Its secret parameters are left out, since a site would take a mask for
 * a wrong key. With a password it is a sign-in that was sent, and only the form's own address stays.
 */
export function addressToKeep(url: string, known: KnownSecret[] = []): string {
  if (holdsPassword(url, known)) {
    const { origin, pathname } = new URL(url)
    return addressToKeep(origin + pathname)
  }
  const [first] = secretParametersIn(url)
  if (!first) return url
  const { end, value } = parametersIn(url).find(({ start }) => start === first.start)!
  const start = end - value.length - first.name.length - 1
  // The next parameter takes over this one's leading mark.
  const cut = url[end] === '&' ? { start, end: end + 1 } : { start: start - 1, end }
  return addressToKeep(withSpansHidden(url, [{ ...cut, shown: '' }]))
}
