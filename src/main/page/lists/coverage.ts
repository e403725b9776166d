// Decides whether the rows that were read are the whole list. That takes evidence, and a count outweighs any other.
import type { Coverage } from '../../../shared/results/items.ts'
import { MOST_ROWS, type ListPage } from './list-reader.ts'
import { isBlank } from './page-rows.ts'

const LEAST_DISTINCT_SHARE = 0.75

interface Count {
  stated?: number
  agrees: boolean
}

/** Checks the rows against the page's own count, if it has one. */
function countOf(pages: ListPage[]): Count {
  const { counts, stated, headerRows } = pages.at(-1)!
  // In a virtual list, a blank row may be one that never loaded.
  const rows = pages.flatMap((page) => page.rows.filter((row) => !page.isVirtual || !isBlank(row)))
  const records = rows.filter(({ kind }) => !kind).length
  // Pages differ on whether they count titles of groups, footers and headers.
  const sizes = [records, rows.filter(({ kind }) => kind !== 'footer').length]
  const against = (count: number, others = sizes): Count =>
    others.includes(count) ? { agrees: true } : { stated: count, agrees: false }

  const total = counts.total ?? pages[0]!.counts.total
  if (total !== undefined) return against(total)
  const marked = stated.rowCount ? stated.rowCount - headerRows : stated.setSize
  // Some grids count only the page that they show.
  const isOfOnePage = marked !== undefined && marked <= pages.at(-1)!.rows.length && pages.length > 1
  if (marked !== undefined && !isOfOnePage) return against(marked, [...sizes, rows.length, records - headerRows])
  const mentions = [...counts.mentions, ...pages[0]!.counts.mentions]
  if (mentions.some((each) => sizes.includes(each))) return { agrees: true }
  return { stated: mentions.find((each) => each > rows.length), agrees: false }
}

/** How many columns each row has, if that is fewer than the grid has. */
function missingColumns(pages: ListPage[]): Coverage['columns'] {
  for (const { rows, stated, hidesColumns, isSwept } of pages) {
    const widths = rows.filter(({ kind }) => !kind).map(({ cells }) => Object.keys(cells).length)
    const [least, most] = [
      widths.reduce((a, b) => Math.min(a, b), Infinity),
      widths.reduce((a, b) => Math.max(a, b), 0),
    ]
    const read = hidesColumns ? least : most
    if (widths.length > 0 && (read < (stated.columns ?? most) || (hidesColumns && !isSwept)))
      return { read, stated: stated.columns }
  }
  return undefined
}

/**
 * Whether one record is on two pages, going by a column whose links otherwise all differ. A site with no fixed order
 * does that, and leaves another record out, so its count still agrees.
 */
function overlaps(pages: ListPage[]): boolean {
  const keys = Object.keys(pages.flatMap(({ rows }) => rows)[0]?.links ?? {})
  return keys.some((key) => {
    const links = pages.map(({ rows }) => rows.filter(({ kind }) => !kind).flatMap((row) => row.links[key] ?? []))
    const [all, distinct] = [links.flat().length, new Set(links.flat()).size]
    return (
      distinct < all && distinct > all * LEAST_DISTINCT_SHARE && links.every((own) => new Set(own).size === own.length)
    )
  })
}

/** Rows are folded away, or a list has items whose words are out of sight, as in a carousel. */
function hidesRows({ hasFolds, rows }: ListPage): boolean {
  return hasFolds || rows.some((row) => isBlank(row) && Object.keys(row.cells).some((key) => !/^\d+$/.test(key)))
}

function skipsPages(pages: ListPage[]): boolean {
  const numbers = pages.map(({ pager }) => pager.number)
  return numbers.some(
    (number, at) => number !== undefined && number > (at === 0 ? 1 : (numbers[at - 1] ?? Infinity) + 1),
  )
}

/** `stop` says why the pager was left before its end, if it was. */
export function coverageOf(pages: ListPage[], stop?: Pick<Coverage, 'end' | 'failure'>): Coverage {
  const [first, last] = [pages[0]!, pages.at(-1)!]
  const { stated, agrees } = countOf(pages)
  const columns = missingColumns(pages)
  const records = pages.reduce((sum, { rows }) => sum + rows.filter(({ kind }) => !kind).length, 0)
  const { isSwept, pager } = last

  const endOf = (): Coverage['end'] => {
    if (records >= MOST_ROWS || last.truncated) return 'limit'
    const startsLate = (first.counts.from ?? 1) > 1 || skipsPages(pages)
    const endsEarly = (pager.number ?? Infinity) < (pager.count ?? 0) || (stated ?? 0) > records
    if (!isSwept && (pager.next || first.pager.previous || startsLate || endsEarly)) return 'more'
    if (!isSwept && last.isVirtual && !agrees) return 'more'
    const isAtLastNumber = (pager.number ?? 0) >= (pager.count ?? Infinity)
    if (stop && !(stop.end === 'pager_repeated' && (agrees || isAtLastNumber))) return stop.end
    if (startsLate || (!agrees && (endsEarly || pages.some(({ hasGaps }) => hasGaps)))) return 'short'
    const isUnexplained = pages.length === 1 && last.mayGoOn && !pager.isFound
    const isInDoubt = isUnexplained || stated !== undefined || pages.some(hidesRows)
    if ((isInDoubt && !agrees) || overlaps(pages)) return 'unconfirmed'
    return isSwept ? 'last_page' : 'no_pager'
  }
  const end = endOf()
  // A feed shows that it has no more only once its end is on screen.
  const hasEveryRow = end === 'last_page' || (end === 'no_pager' && (agrees || last.showsEnd || last.isStill === true))
  return {
    pages: isSwept ? pages.length : undefined,
    end,
    failure: stop?.failure,
    stated,
    columns,
    complete: hasEveryRow && !columns,
  }
}
