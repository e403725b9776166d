import type { Table } from '../results/content.ts'

/** Escapes a page's words, so that Markdown shows them as they are. */
export function asText(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/https?:\/\/[^\s|<>[\]`*]+|[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, (found) =>
      found.length > 1 ? found : `\\${found}`,
    )
    .replace(/^(?:[#>]|[-+=](?=[-=\s]))/, '\\$&')
    .replace(/^(\d+)([.)]\s)/, '$1\\$2')
}

export function asTable({ columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.map(asText).join(' | ')} |`
  return [line(columns), `|${' --- |'.repeat(columns.length)}`, ...rows.map(line)].join('\n')
}
