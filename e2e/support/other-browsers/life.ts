/** What a person has done in the other browser. */
export interface Life {
  visits: string[]
  /** These go in a folder named "Work", on the toolbar. */
  bookmarks: { title: string; url: string }[]
  logins: { origin: string; username: string; password: string; note?: string }[]
}
