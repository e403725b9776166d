export const SESSION_STORAGE_CHANNEL = 'errand:session-storage'

/** The keys and values of one origin's `sessionStorage`. */
export type StoredItems = [key: string, value: string][]
