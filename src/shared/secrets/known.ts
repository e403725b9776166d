import { KEY_WORD, PASSWORD_WORD } from './names.ts'
import type { Span } from './spans.ts'

/**
 * How much it means to find a secret's characters in a text. "admin" is `common`, and is the password only where the
 * text calls it one. "hunter2" is `rare`, and is the password as a word of its own. Nothing but the secret is spelled
 * like a `unique` one.
 */
type Rarity = 'common' | 'rare' | 'unique'

/** A password or key whose value Errand has been given. */
export interface KnownSecret {
  rarity: Rarity
  /** As it is written, and as JSON, a form, a script and an address's password part encode it. */
  spellings: string[]
}

const SECRET_WORD = String.raw`(?:${PASSWORD_WORD}|${KEY_WORD}|\b(?:pass|pw|code|cv[cv])\b)`
const MENTION = new RegExp(SECRET_WORD, 'i')
const CALLED_SECRET = new RegExp(
  String.raw`${SECRET_WORD}(?:[^\p{L}\d]{1,4}(?:is|was|to|ist|lautet|est|es|é|è)|[は是는])?[^\p{L}\d]{0,5}$`,
  'iu',
)
const CALLED_USER = /\b(as|user(.?name)?|login|account|role|welcome|hello)\W{1,4}$/i
// Scripts that put no space between words are left out, since their letters may touch a secret.
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`
// A path, a file's name and a mail address each count as one word.
const JOINS_LEFT = new RegExp(String.raw`(${LETTER}[-_.@]?|[/\\])$`, 'u')
const JOINS_RIGHT = new RegExp(String.raw`^([-_.@/\\]?${LETTER}|/)`, 'u')
const REACH = 40
const SHORTEST_RARE = 6
const SHORTEST_CUT = 6

function rarityOf(value: string): Rarity {
  const sorts = [/\p{L}/u, /\d/, /[^\p{L}\d]/u].filter((sort) => sort.test(value)).length
  if (value.length >= [Infinity, 20, 12, 8][sorts]!) return 'unique'
  const isRare = value.length >= (sorts > 1 ? SHORTEST_RARE : 8) && value.replace(MENTION, '') !== ''
  return isRare ? 'rare' : 'common'
}

export function knownSecret(value: string): KnownSecret {
  const inForm = new URLSearchParams({ value }).toString().slice('value='.length)
  const byScript = encodeURIComponent(value.toWellFormed())
  const { password } = Object.assign(new URL('http://host'), { password: value })
  const spellings = new Set([value, JSON.stringify(value).slice(1, -1), inForm, byScript, password])
  return { rarity: rarityOf(value), spellings: [...spellings].filter(Boolean) }
}

function occurrencesOf({ spellings }: KnownSecret, text: string): Span[] {
  const spans: Span[] = []
  for (const spelling of spellings) {
    for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1))
      spans.push({ start, end: start + spelling.length })
  }
  return spans
}

/** A long text is shown cut short, and the cut may fall within the secret. */
function cutOccurrencesOf({ spellings }: KnownSecret, text: string): Span[] {
  if (!text.endsWith('…')) return []
  return spellings.flatMap((spelling) => {
    const start = text.lastIndexOf(spelling.slice(0, SHORTEST_CUT))
    return start >= 0 && spelling.startsWith(text.slice(start, -1)) ? { start, end: text.length - 1 } : []
  })
}

/**
 * Where a text shows the secret as that secret. `before` is the text that a reader meets just before it, such as its
 * label. `isExpected` says that the text is known to hold the secret somewhere.
 */
export function placesOf(secret: KnownSecret, text: string, before = '', isExpected = false): Span[] {
  const all = occurrencesOf(secret, text)
  if (secret.rarity === 'unique') return [...all, ...cutOccurrencesOf(secret, text)]
  if (all.length === 0) return all
  const leadOf = ({ start }: Span): string => text.slice(Math.max(0, start - REACH), start)
  const restOf = ({ end }: Span): string => text.slice(end, end + REACH)
  const words = all.filter((span) => !JOINS_LEFT.test(leadOf(span)) && !JOINS_RIGHT.test(restOf(span)))
  if (secret.rarity === 'rare') return words

  const named = words.filter((span) => CALLED_SECRET.test(`${before.slice(-REACH)} ${leadOf(span)}`))
  if (named.length > 0) return named
  const sentenceOf = (span: Span): string =>
    `${leadOf(span).replace(/.*[.!?]\s/s, '')} ${restOf(span).replace(/[.!?]\s.*/s, '')}`
  return words.filter((span) => !CALLED_USER.test(leadOf(span)) && (isExpected || MENTION.test(sentenceOf(span))))
}
