import type { ShownLine } from '../../../shared/results/lines.ts'
import type { Listing, Pager } from './paging.ts'

function isMargin({ kind, section }: Pick<ShownLine, 'kind' | 'section'>): boolean {
  return (
    section !== 'dialog' && (kind === 'nav' || section === 'aside' || section === 'footer' || section === 'covered')
  )
}

/** If the listing will be cut, moves menus and sidebars to its end, so that it is they that are left out. */
export async function marginsLast(pager: Pager, listing: Listing, budget: number): Promise<Listing> {
  const lines = listing.lines.toSorted((one, other) => Number(isMargin(one)) - Number(isMargin(other)))
  const isInOrder = lines.every((line, index) => line === listing.lines[index])
  return isInOrder || (await pager.fits(listing, budget)) ? listing : { ...listing, lines }
}
