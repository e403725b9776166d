import { useState, type ReactNode } from 'react'

const PAGE = 100

interface Listing {
  query: string
  limit: number
  search: (query: string) => void
  /** The button for more, while the list may go on. */
  more: (shown: number) => ReactNode
}

/** A searchable list that is loaded a part at a time. */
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
