// Values that name something: addresses, paths, phone numbers and IDs.
import { wholeNumber } from './numbers.ts'
import { unitNamed } from './units.ts'
import type { Convention, RecognisedValue, Recogniser } from './value.ts'

const URL_REST = '[^\\s<>"`|\\]\\\\\\0]'
const NUMBER_WITH_WORDS = /^([A-Z]{3}|Rs\.?)?(?:\d+(?:\.\d+)?|\d{1,3}(?:\.\d{3})+)([a-z]*)(?:[-/.][a-z]+)*$/i

/** Removes the punctuation of the surrounding sentence from the end of an address. */
function trimmed(address: string): string {
  const text = address.replace(/[.,;:!?*']{1,8}$/, '')
  const isUnopened = text.endsWith(')') && text.split(')').length > text.split('(').length
  return isUnopened ? trimmed(text.slice(0, -1)) : text
}

function decoded(text: string): string {
  try {
    return decodeURI(text)
  } catch {
    return text
  }
}

export function readAddress(text: string, { base }: Convention = {}): RecognisedValue | undefined {
  const isPath = /^(\.{0,2}\/|[A-Z]:\\)/.test(text)
  const url = isPath ? URL.parse(text, base) : URL.parse(/^https?:/i.test(text) ? text : `https://${text}`)
  const asPath = `path:${decoded(text).replace(/\/$/, '')}`
  if (!url?.host) return isPath ? { kind: 'address', keys: [asPath] } : undefined
  const host = url.host.replace(/^www\./, '')
  const query = [...url.searchParams].filter(([name]) => !name.startsWith('utm_')).map((pair) => pair.join('='))
  const path = decoded(url.pathname).replace(/\/$/, '') + (query.length > 0 ? `?${query.toSorted().join('&')}` : '')
  const ids = [...url.pathname.split('/'), ...url.searchParams.values()].flatMap((part) =>
    /^[1-9]\d{2,}$/.test(part) ? `number:${part}` : /^(?=.*\d)[\w.-]{4,}$/.test(part) ? codeKey(part) : [],
  )
  return {
    kind: 'address',
    keys: [`url:${host}${path}${decoded(url.hash)}`],
    implies: [`url:${host}${path}`, `url:${host}`, `code:${host}`, `path:${path}`, asPath, ...ids],
  }
}

function codeKey(text: string): string {
  return `code:${text.toLowerCase().replace(/(?<=[a-z])[-_](?=\d)/g, '')}`
}

function readCode({ 0: text, index, input }: RegExpExecArray): RecognisedValue | undefined {
  if (!/\d/.test(text) || /^(no|nr|pp?)\.\d+$/i.test(text)) return undefined
  const [isNumber, prefix, suffix] = NUMBER_WITH_WORDS.exec(text) ?? []
  const hasKnownSuffix = !suffix || /^(st|nd|rd|th|x|[kKMB]|bn)$/.test(suffix) || unitNamed(suffix)
  if (isNumber && hasKnownSuffix && (!prefix || unitNamed(prefix.replace('.', '')))) return undefined

  const [isPair, first, second] = /^([\d.]+)[-/:]([\d.]+)$/.exec(text) ?? []
  const around = `${input.slice(Math.max(0, index - 2), index)}~${input.slice(index + text.length).slice(0, 2)}`
  // A range of amounts, such as $5-7 or 1,000-2,000, is left to be read as numbers.
  if (isPair && (text.includes('.') || /(\d,|\p{Sc})~|~(,\d| ?[%\p{Sc}])/u.test(around))) return undefined
  const isRange = isPair && !/(^|\D)0\d/.test(text)
  const isGrouped = /^\d+(-\d+){3,}$/.test(text)
  const serial = /(?<=[a-z][-_.]?)[1-9]\d{2,}$/i.exec(text)?.[0]
  const version = /^v(\d[\d.]*)$/i.exec(text)?.[1]
  return {
    kind: 'code',
    keys: [
      codeKey(text),
      ...(version ? [`code:${version}`, `number:${version}`] : []),
      ...(isGrouped ? [`number:${text.replaceAll('-', '')}`] : []),
    ],
    implies: serial ? [`number:${serial}`] : undefined,
    parts: isRange ? [wholeNumber(first!, index), wholeNumber(second!, index + first!.length + 1)] : undefined,
  }
}

export const ADDRESSES: Recogniser[] = [
  {
    pattern: new RegExp(
      [
        `https?://${URL_REST}+`,
        `(?<![\\w@./-])(?:www\\.[\\w-]+\\.|(?:[a-z\\d-]+\\.)+(?:com|org|net|gov|edu|io)/)${URL_REST}+`,
        `(?<=^|[\\s("'])\\.{0,2}/[\\w.@~%-]+[/?]${URL_REST}+`,
        `(?<=\\]\\()\\.{0,2}/${URL_REST}+`,
        `(?<!\\w)[A-Z]:\\\\[^\\s"|\\0]+`,
      ].join('|'),
      'g',
    ),
    read({ 0: match, index }, convention) {
      const text = trimmed(match)
      // An address that was cut short gets no keys, so it matches nothing.
      const reading = text.endsWith('…') ? { kind: 'address' as const, keys: [] } : readAddress(text, convention)
      return reading && { ...reading, end: index + text.length }
    },
  },
  {
    pattern: /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g,
    read: ([text]) => ({ kind: 'code', keys: [`mail:${text.toLowerCase()}`] }),
  },
]

export const CODES: Recogniser[] = [
  {
    pattern:
      /(?<![\w.-])(?:\+\d{1,3}[ .-]?(?:\(?\d{1,4}\)?[ -]?){2,5}\d{2}|(?:\(\d{2,4}\) ?|\d{3}[-.])\d{3,4}[ .-]\d{4})(?![-.]?\w)/g,
    read([text]) {
      const digits = text.replace(/\D/g, '')
      const local = text.replace(/^\+\d+\D/, '').replace(/\D/g, '')
      if (digits.length < 9) return undefined
      return { kind: 'code', keys: [`phone:${digits}`, `number:${digits}`], implies: [`phone:${local}`] }
    },
  },
  { pattern: /[a-z\d]+(?:(?:[-_./]|(?<=\d):(?=\d))[a-z\d]+)*/gi, read: readCode },
]
