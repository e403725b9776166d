import { unescape } from 'node:querystring'
import { domainToUnicode } from 'node:url'

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu')
const ADDRESS_START = /^\s*(https?:\/\/)?(www\.)?/i
const INDEXED_CHARACTERS = 400
const MOST_QUERY_WORDS = 12

/** Without case or accents. In a script that has no spaces, each character counts as a word. */
function wordsIn(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
  return [...new Set(plain.match(WORD))]
}

/** A page matches a query when each of these starts one of its words. */
export function queryWords(query: string): string[] {
  return wordsIn(query.slice(0, INDEXED_CHARACTERS).replace(ADDRESS_START, '')).slice(0, MOST_QUERY_WORDS)
}

/** What a page is found by, with a space before each word. */
export function pageWords(title: string, url: string | null): string {
  const host = url?.includes('xn--') ? domainToUnicode(new URL(url).hostname) : ''
  const address = unescape((url ?? '').slice(0, INDEXED_CHARACTERS)).replace(ADDRESS_START, '')
  return ` ${wordsIn(`${title} ${host} ${address}`).join(' ')}`
}
