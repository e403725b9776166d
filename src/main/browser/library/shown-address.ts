import { domainToUnicode } from 'node:url'
import type { ShownAddress } from '../../../shared/browser/library.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'

const latinWith = (letters: string): RegExp => new RegExp(`^[a-z\\d${letters}-]+$`, 'u')

/** The alphabets that a name under these top-level domains is expected in. Any other could be an imitation. */
const ALPHABETS: [domains: string, letters: RegExp][] = [
  ['de at ch', latinWith('äöüßéèà')],
  ['fr be ca', latinWith('àâæçéèêëîïôœùûüÿ')],
  ['es mx cl ar', latinWith('áéíóúüñ')],
  ['pt br', latinWith('áâãàçéêíóôõú')],
  ['se fi dk no', latinWith('åäöæøé')],
  ['pl', latinWith('ąćęłńóśźż')],
  ['hu', latinWith('áéíóöőúüű')],
  ['рф укр бел бг срб', /^[\p{sc=Cyrillic}\d-]+$/u],
  ['ελ', /^[\p{sc=Greek}\d-]+$/u],
  ['cn tw hk 中国 中國 台灣 香港', /^[\p{sc=Han}\d-]+$/u],
  ['jp', /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\d-]+$/u],
  ['kr 한국', /^[\p{sc=Hangul}\d-]+$/u],
  ['th ไทย', /^[\p{sc=Thai}\d-]+$/u],
]
/** Characters of those alphabets that pass for a slash or a dot. */
const LIKE_PUNCTUATION = /[丿乀乁丶〳ヽ]|^[ノ-]+$/u

/** A host in its own letters where they cannot deceive, and otherwise in its `xn--` form. */
function readableHost(host: string): string {
  const labels = (domainToUnicode(host) || host).split('.')
  const letters = ALPHABETS.find(([domains]) => domains.split(' ').includes(labels.at(-1)!))?.[1]
  const isPlain = (label: string): boolean =>
    /^[\w-]*$/.test(label) || (letters !== undefined && letters.test(label) && !LIKE_PUNCTUATION.test(label))
  return host.includes('xn--') && labels.every(isPlain) ? labels.join('.') : host
}

/** Decodes letters, and leaves spaces and invisible characters escaped. */
function readablePath(path: string): string {
  return path.replace(/(%[89a-f][\da-f])+/gi, (escaped) => {
    const text = Buffer.from(escaped.replaceAll('%', ''), 'hex').toString()
    return /^[\p{L}\p{N}\p{M}]+$/u.test(text) && !/\p{Default_Ignorable_Code_Point}/u.test(text) ? text : escaped
  })
}

export function withoutUserInfo(url: string): string {
  return Object.assign(new URL(url), { username: '', password: '' }).href
}

export function shownAddress(url: string): ShownAddress {
  const inner = url.replace(/^blob:/, '')
  if (!/^https?:/.test(inner) || !URL.canParse(inner))
    return { url, subdomain: '', domain: '', rest: url.slice(0, 200) }
  const { hostname, port, pathname, search, hash } = new URL(inner)
  const labels = readableHost(hostname.replace(/\.$/, '')).split('.')
  const owned = labels.splice(-registrableDomain(inner).split('.').length)
  return {
    url: inner === url ? withoutUserInfo(url) : url,
    subdomain: labels.map((label) => `${label}.`).join(''),
    domain: owned.join('.') + (port && `:${port}`),
    rest: readablePath((pathname + search + hash).slice(0, 400)).replace(/^\/$/, ''),
  }
}

/** An address on one line, for a list. */
export function addressLine(url: string): string {
  const { subdomain, domain, rest } = shownAddress(url)
  return subdomain.replace(/^www\./, '') + domain + rest
}
