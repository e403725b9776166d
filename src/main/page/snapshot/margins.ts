import { isControl } from '../../../shared/results/lines.ts'
import type { Listing, Pager } from './paging.ts'

type Line = Listing['lines'][number]

function isMargin({ kind, section }: Line): boolean {
  return (
    section !== 'dialog' && (kind === 'nav' || section === 'aside' || section === 'footer' || section === 'covered')
  )
}

/** Such as the fifty states of a map, which say nothing without a picture. */
function isNamelessShapes({ parts }: Line): boolean {
  const controls = parts.filter((part) => isControl(part))
  return controls.length === parts.length && controls.every(({ name }) => !name) && controls.some(({ at }) => at)
}

function rankOf(line: Line): number {
  return isNamelessShapes(line) ? 2 : Number(isMargin(line))
}

/** If the listing will be cut, moves menus, sidebars and last nameless shapes to its end, so that it is they that are left out. */
export async function marginsLast(pager: Pager, listing: Listing, budget: number): Promise<Listing> {
  const lines = listing.lines.toSorted((one, other) => rankOf(one) - rankOf(other))
  const isInOrder = lines.every((line, index) => line === listing.lines[index])
  return isInOrder || (await pager.fits(listing, budget)) ? listing : { ...listing, lines }
}
