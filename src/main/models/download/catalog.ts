export interface CatalogEntry {
  id: string
  name: string
  /** Where the file is on the hub, pinned to a commit. */
  hubPath: string
  bytes: number
  sha256: string
}

/** The first entry is the default. */
export type Catalog = [CatalogEntry, ...CatalogEntry[]]

export const CATALOG: Catalog = [
  {
    id: 'qwen3.5-4b',
    name: 'Qwen3.5 4B',
    hubPath: 'unsloth/Qwen3.5-4B-GGUF/resolve/e87f176479d0855a907a41277aca2f8ee7a09523/Qwen3.5-4B-Q4_K_M.gguf',
    bytes: 2_740_937_888,
    sha256: '00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4',
  },
]

export function downloadUrl(entry: CatalogEntry): string {
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co'
  return `${hub.replace(/\/+$/, '')}/${entry.hubPath}`
}

export function unknownModel(id: string, catalog: Catalog): Error {
  const ids = catalog.map((entry) => entry.id).join(', ')
  return new Error(
    `Errand has no model called "${id}". Choose ${ids}, a .gguf file, or one of ollama/NAME, anthropic/NAME, openai/NAME and google/NAME.`,
  )
}
