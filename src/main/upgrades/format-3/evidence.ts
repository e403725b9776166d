// Format 2 stored an excerpt only as text, with bars between a row's cells and marks before a heading.
import type { StoredEvent } from './stored-event.ts'

interface OldEvidence {
  values: string[]
  excerpt: string
}

function cellsOf(line: string): string[] {
  const cells = line.replace(/^\||(?<!\\)\|$/g, '').split(/(?<!\\)\|/)
  return cells.map((cell) => cell.replaceAll('\\|', '|'))
}

function contentOf({ values, excerpt }: OldEvidence): unknown {
  const lines = excerpt.split('\n')
  if (values.length === 0 || !lines.every((line) => line.startsWith('|'))) return excerpt.replace(/^#+ /gm, '')
  const names = lines.length > 1 ? cellsOf(lines[0]!) : []
  return cellsOf(lines.at(-1)!).flatMap((text, column) => (text ? { name: names[column], text } : []))
}

export function withEvidenceContent(event: StoredEvent): StoredEvent {
  const result = event.result as { evidence?: OldEvidence[] } | undefined
  if (!result?.evidence) return event
  const evidence = result.evidence.map((each) => ({ ...each, content: contentOf(each) }))
  return { ...event, result: { ...result, evidence } }
}
