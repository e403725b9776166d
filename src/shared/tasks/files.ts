/** What a saved file looks like, as far as Errand can show it. */
export type FilePreview = { kind: 'picture'; url: string } | { kind: 'table'; rows: string[][] }

export const TABLE_FORMATS = ['csv', 'xlsx'] as const
export type TableFormat = (typeof TABLE_FORMATS)[number]

// A list of what is safe, since no list of programs, installers and scripts is ever whole.
const DOCUMENT = /\.(?:csv|tsv|txt|md|json|pdf|png|jpe?g|gif|webp|xlsx|docx|pptx|ics|vcf|mp3|mp4)$/i

/** Whether opening the file shows it, and cannot run it. */
export function isDocument(path: string): boolean {
  return DOCUMENT.test(path)
}

export function nameOf(path: string): string {
  return path.split(/[/\\]/).at(-1)!
}
