import type { ShownLine } from '../../../shared/results/lines.ts'
import { note } from '../../../shared/results/result.ts'
import type { Listing } from '../../page/snapshot/paging.ts'
import type { ActionContext } from '../action.ts'

export async function readPdf(
  { space, signal }: ActionContext,
  url: string,
): Promise<Pick<Listing, 'footer'> & { lines: ShownLine[] }> {
  const lines = await space.readPdf(url, signal)
  return lines.length > 0 ? { lines } : { lines, footer: [note('pdf_without_text')] }
}
