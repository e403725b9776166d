export const SEARCH_ENGINES = {
  duckduckgo: { name: 'DuckDuckGo', start: 'https://duckduckgo.com/?q=' },
  google: { name: 'Google', start: 'https://www.google.com/search?q=' },
  bing: { name: 'Bing', start: 'https://www.bing.com/search?q=' },
  brave: { name: 'Brave Search', start: 'https://search.brave.com/search?q=' },
  ecosia: { name: 'Ecosia', start: 'https://www.ecosia.org/search?q=' },
  kagi: { name: 'Kagi', start: 'https://kagi.com/search?q=' },
}

export type SearchEngine = keyof typeof SEARCH_ENGINES

export const DEFAULT_ENGINE: SearchEngine = 'duckduckgo'

export function searchUrl(words: string, engine: SearchEngine): string {
  return SEARCH_ENGINES[engine].start + encodeURIComponent(words.trim().toWellFormed())
}
