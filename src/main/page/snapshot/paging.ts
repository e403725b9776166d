import type { Control } from '../../../inpage/types.ts'
import type { Lines, ResultItem } from '../../../shared/results/items.ts'
import type { ShownControl, ShownLine } from '../../../shared/results/lines.ts'
import { renderAmong } from '../../../shared/results/render-lines.ts'
import { render } from '../../../shared/results/render.ts'
import { told } from '../../../shared/results/result.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../errors.ts'
import type { World } from '../world.ts'
import type { PageLine } from './reading.ts'
import type { Refs } from './refs.ts'
import { clippedLine, halvesOf, longestFitting } from './shorten.ts'
import { shownControl, shownLine, type Numberer } from './show.ts'
import { mostTokens, tokenCounter, type TokenCounter } from './tokens.ts'

/** Output that may take several pages. */
export interface Listing extends Pick<Lines, 'style' | 'columns'> {
  /** Starts every page. */
  header?: ResultItem
  /** The controls of a line that is still tied to its page get their refs only when they are shown. */
  lines: (PageLine | ShownLine)[]
  /** Ends the first page. */
  footer?: ResultItem[]
  /** What to add to a control, such as its locator. */
  annotate?: (world: World, control: Control) => Partial<ShownControl>
}

/** What surrounds a page's lines. */
interface Surround {
  header: ResultItem[]
  footer: ResultItem[]
  /** The tokens that are left for lines. */
  room: (measure: TokenCounter) => number
}

const MOST_KEPT = 4
const MORE_LINE_TOKENS = 20
const LONGEST_TOKEN = 16
const HEADER_SHARE = 0.3
const FOOTER_SHARE = 0.25

/** Gives as much of a listing as fits a budget of tokens, and keeps the rest behind a cursor. */
export class Pager {
  private readonly kept = new Map<number, { listing: Listing; budget: number }>()
  private nextId = 1

  constructor(private readonly refs: Refs<World>) {}

  /** Cursors end with the version that their refs belong to. */
  expire(): void {
    this.kept.clear()
  }

  async fits(listing: Listing, budget: number): Promise<boolean> {
    if (budget === 0) return true
    const { room } = await surroundOf(listing, 0, budget)
    return (await this.pageEnd(listing, 0, room)) === listing.lines.length
  }

  /** A budget of 0 has no limit. */
  first(listing: Listing, budget: number): Promise<ResultItem[]> {
    return this.page(listing, this.nextId++, 0, budget)
  }

  next(cursor: string, budget?: number): Promise<ResultItem[]> {
    const [, id, start] = (/^p(\d+)-(\d+)$/.exec(cursor.trim()) ?? []).map(Number)
    const kept = this.kept.get(id!)
    if (!kept || start! >= kept.listing.lines.length) {
      const reason = 'That cursor is unknown, or from before the latest snapshot.'
      throw new ActionError('invalid', reason, 'Ask again without it.')
    }
    return this.page(kept.listing, id!, start!, budget ?? kept.budget)
  }

  private async page(listing: Listing, id: number, start: number, budget: number): Promise<ResultItem[]> {
    const { lines, style, columns } = listing
    const { header, footer, room } = await surroundOf(listing, start, budget)
    let end = lines.length
    if (budget > 0 && (await this.pageEnd(listing, start, room)) < end) {
      while ((end = await this.pageEnd(listing, start, room, MORE_LINE_TOKENS)) === start) {
        const halves = halvesOf(lines[start]!)
        if (halves.length === 0) break
        lines.splice(start, 1, ...halves)
      }
    }
    const show: Numberer = (world, control) => this.refs.show(world, control)
    const shown = lines.slice(start, end).map((line) => asShown(listing, line, show))
    // One control can have more text than a very small budget holds.
    if (end === start && start < lines.length) {
      const [whole, measure] = [asShown(listing, lines[end++]!, show), await tokenCounter()]
      const fits = (line: ShownLine): boolean => measure(textOf(listing, line)) <= room(measure) - MORE_LINE_TOKENS
      shown.push(longestFitting((length) => clippedLine(whole, length), fits))
    }
    if (end < lines.length) {
      this.kept.set(id, { listing, budget })
      if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value!)
    }
    const body = told(
      shown.length > 0 && { kind: 'lines', lines: shown, style, columns },
      end < lines.length && { kind: 'more', lines: lines.length - end, cursor: `p${id}-${end}` },
    )
    return [...header, ...body, ...footer]
  }

  /** Where a page that begins at `start` ends. */
  private async pageEnd(listing: Listing, start: number, room: Surround['room'], reserved = 0): Promise<number> {
    const { lines } = listing
    const endBy = (measure: TokenCounter): number => {
      const preview = this.refs.preview()
      let left = room(measure) - reserved
      let before: ShownLine | undefined
      for (let end = start; end < lines.length; end++) {
        const line = asShown(listing, lines[end]!, preview)
        const text = textOf(listing, line, before, lines[end + 1])
        // Counting a very long text is slow, and it cannot fit anyway.
        if (text.length > left * LONGEST_TOKEN) return end
        // A slash can join the line break before it, and so cost the line above a token.
        left -= measure(text) + (text.startsWith('/') ? 2 : 0)
        if (left < 0) return end
        before = line
      }
      return lines.length
    }
    return endBy(mostTokens) === lines.length ? lines.length : endBy(await tokenCounter())
  }
}

function asShown({ annotate }: Listing, line: PageLine | ShownLine, numberOf: Numberer): ShownLine {
  if (!('world' in line)) return line
  return shownLine(line, (control) =>
    Object.assign(shownControl(control, numberOf(line.world, control.id)), annotate?.(line.world, control)),
  )
}

function textOf(listing: Listing, line: ShownLine, before?: ShownLine, after?: ShownLine): string {
  return `${renderAmong(listing, line, before, after).join('\n')}\n`
}

/** The header and footer of a page, cut down where they would crowd out its lines. */
async function surroundOf(listing: Listing, start: number, budget: number): Promise<Surround> {
  let [header, footer] = [told(listing.header), (start === 0 && listing.footer) || []]
  const fits = (items: ResultItem[], share: number, measure: TokenCounter): boolean =>
    budget === 0 || measure(`${render(items)}\n`) <= budget * share
  if (!fits(header, HEADER_SHARE, mostTokens) || !fits(footer, FOOTER_SHARE, mostTokens)) {
    const [measure, page] = [await tokenCounter(), listing.header]
    if (page?.kind === 'page') {
      const cutTo = (length: number): ResultItem[] => [
        { ...page, title: clip(page.title, length), url: clip(page.url, length) },
      ]
      header = longestFitting(cutTo, (items) => fits(items, HEADER_SHARE, measure))
    }
    for (const longest of footer.toSorted((a, b) => render([b]).length - render([a]).length))
      if (!fits(footer, FOOTER_SHARE, measure)) footer = footer.filter((item) => item !== longest)
  }
  const [above, below] = [`${render(header)}\n`, render(footer)]
  return { header, footer, room: (measure) => budget - measure(above) - measure(below) }
}
