import { unescape } from 'node:querystring'
import { domainToUnicode } from 'node:url'
import { wordsIn } from '../../../shared/text/words.ts'

const ADDRESS_START = /^\s*(https?:\/\/)?(www\.)?/i
const INDEXED_CHARACTERS = 400
const MOST_QUERY_WORDS = 12

function distinctWords(text: string): string[] {
  return [...new Set(wordsIn(text))]
}

/** A page matches a query when each of these starts one of its words. */
export function queryWords(query: string): string[] {
  return distinctWords(query.slice(0, INDEXED_CHARACTERS).replace(ADDRESS_START, '')).slice(0, MOST_QUERY_WORDS)
}

/** What a page is found by, with a space before each word. */
export function pageWords(title: string, url: string | null): string {
  const host = url?.includes('xn--') ? domainToUnicode(new URL(url).hostname) : ''
  const address = unescape((url ?? '').slice(0, INDEXED_CHARACTERS)).replace(ADDRESS_START, '')
  return ` ${distinctWords(`${title} ${host} ${address}`).join(' ')}`
}
