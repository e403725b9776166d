import { useState, type ReactNode } from 'react'

const PAGE = 100

interface Listing {
  query: string
  limit: number
  search: (query: string) => void
  /** Renders the "Show more" button if the list may have more entries than `shown`. */
  more: (shown: number) => ReactNode
}

/** Holds the query and the length of a list that loads a page at a time. */
export function useListing(): Listing {
  const [listing, setListing] = useState({ query: '', limit: PAGE })
  return {
    ...listing,
    search: (query) => setListing({ query, limit: PAGE }),
    more: (shown) =>
      shown >= listing.limit && (
        <button className="button more-of-list" onClick={() => setListing({ ...listing, limit: shown + PAGE })}>
          Show more
        </button>
      ),
  }
}
