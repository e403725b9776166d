export interface PageVisit {
  url: string
  title: string
}

export interface SavedFile {
  path: string
  bytes: number
}

export interface Picture {
  base64: string
  mimeType: 'image/png' | 'image/jpeg'
}
