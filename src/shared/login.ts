/** What may be known of a saved login outside the keyring. */
export interface SavedLogin {
  id: number
  origin: string
  username: string
}
