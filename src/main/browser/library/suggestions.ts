import type { Place, Suggestion } from '../../../shared/browser/library.ts'
import { pageWords, queryWords } from '../../store/library/search-words.ts'
import { addressLine } from './shown-address.ts'
import { readTyped } from './typed-address.ts'

export interface Sources {
  tabs: (Place & { tabId: string })[]
  bookmarks(query: string, limit: number): Place[]
  history(query: string, limit: number): Place[]
  searchUrl(words: string): string
}

type Known = Extract<Suggestion, Place>

const CANDIDATES = 40
const MOST_KNOWN = 6
const MOST_OF_A_KIND = 2
const LONGEST_TEXT = 32_000

function nameOf(url: string): string {
  return new URL(url).host.replace(/^www\./, '')
}

function address(url: string): Suggestion {
  return { kind: 'address', url, title: addressLine(url), icon: null }
}

/** Each list is in order of merit, and within it a site whose name starts with the text comes first. */
function knownPlaces(text: string, sources: Sources): Record<'tabs' | 'bookmarks' | 'history', Known[]> {
  const words = queryWords(text)
  const isNamed = ({ url }: Place): number => Number(nameOf(url).startsWith(words[0] ?? ''))
  const ordered = (places: Known[]): Known[] => places.toSorted((a, b) => isNamed(b) - isNamed(a))
  const matches = ({ title, url }: Place): boolean => {
    const own = pageWords(title, url)
    return words.length > 0 && words.every((word) => own.includes(` ${word}`))
  }
  return {
    tabs: ordered(sources.tabs.filter(matches).map((tab) => ({ ...tab, kind: 'tab' }))),
    bookmarks: ordered(sources.bookmarks(text, CANDIDATES).map((place) => ({ ...place, kind: 'bookmark' }))),
    history: ordered(sources.history(text, CANDIDATES).map((place) => ({ ...place, kind: 'history' }))),
  }
}

/** All from this computer. The first is what Enter does, and it is never a task. */
export function suggest(
  typed: string,
  mayComplete: boolean,
  sources: Sources,
): { suggestions: Suggestion[]; completion?: string } {
  const text = typed.trim()
  if (!text) return { suggestions: [] }
  if (text.length > LONGEST_TEXT) {
    const title = `That is too long for an address: the limit is ${LONGEST_TEXT.toLocaleString('en')} characters.`
    return { suggestions: [{ kind: 'refusal', title }] }
  }

  const { tabs, bookmarks, history } = knownPlaces(text, sources)
  const reading = readTyped(text)
  const search: Suggestion = { kind: 'search', url: sources.searchUrl(text), title: text, icon: null }
  const task: Suggestion = { kind: 'task', title: text }
  const isAddress = reading !== undefined && 'url' in reading && reading.isLikely
  const start = typed.toLowerCase()
  const site =
    [...history, ...bookmarks].find(({ url }) => nameOf(url) === start) ??
    (mayComplete && !isAddress
      ? [...history, ...bookmarks].find(({ url }) => nameOf(url).startsWith(start))
      : undefined)

  let first: Suggestion[] = [search]
  if (site) first = [{ ...site, ...address(new URL('/', site.url).href) }]
  else if (isAddress) first = [address(reading.url)]
  else if (reading && 'refusal' in reading) first = [{ kind: 'refusal', title: reading.refusal }]
  else if (reading) first = [search, address(reading.url)]
  if (reading && 'url' in reading && reading.corrected) first.splice(1, 0, address(reading.corrected))

  const seen = new Set(first.flatMap((each) => ('url' in each ? each.url : [])))
  const known = [...tabs.slice(0, MOST_OF_A_KIND), ...bookmarks.slice(0, MOST_OF_A_KIND), ...history, ...bookmarks]
    .filter(({ url, kind }) => (kind === 'tab' || !seen.has(url)) && seen.add(url))
    .slice(0, MOST_KNOWN)
  const isSentence = text.includes(' ')
  return {
    suggestions: [...new Set([...first, ...(isSentence ? [task] : []), ...known, search, task])],
    ...(site && { completion: nameOf(site.url).slice(start.length) }),
  }
}
