import type { ShownLine } from '../../../shared/results/lines.ts'
import { note } from '../../../shared/results/result.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import type { ActionContext } from '../action.ts'

export async function readPdf(
  { space, signal }: ActionContext,
  url: string,
): Promise<Pick<Listing, 'footer'> & { lines: ShownLine[] }> {
  const pages = await space.readPdf(url, signal)
  if (pages.every((text) => !text.trim())) return { lines: [], footer: [note('pdf_without_text')] }
  const lines = pages.flatMap((text, index): ShownLine[] => [
    { parts: [], marker: { kind: 'pdf_page', number: index + 1 } },
    ...text.split('\n').map((line) => ({ parts: [line] })),
  ])
  return { lines }
}
