import type { Control } from '../../../inpage/types.ts'
import { count } from '../../../shared/text/strings.ts'
import { ActionError } from '../errors.ts'
import { formatControl, formatLine, inertLine, sectionMarker } from './format.ts'
import type { PageLine } from './reading.ts'
import type { Refs } from './refs.ts'
import { clipToTokens, mostTokens, tokenCounter, type TokenCounter } from './tokens.ts'
import type { World } from '../world.ts'

/** Output that may take several pages. */
export interface Listing {
  header?: string
  /** A string is shown as it is. */
  lines: (PageLine | string)[]
  /** Ends the first page. */
  footer?: string
  /** Added after a control, such as its locator. */
  annotate?: (world: World, control: Control) => string
}

/** What surrounds a page's lines. */
interface Frame {
  header: string
  footer: string
  /** The tokens that are left for lines. */
  room: (measure: TokenCounter) => number
}

type Numberer = (world: World, id: number) => number

const MOST_KEPT = 4
const MORE_LINE_TOKENS = 20
const LONGEST_TOKEN = 16

/** Cuts at a space near the middle if there is one, and never inside a character. */
function splitText(text: string): string[] {
  if (text.length < 4) return []
  const middle = text.length >> 1
  const space = text.lastIndexOf(' ', middle)
  const at = space > middle / 2 ? space + 1 : middle + Number(/[\udc00-\udfff]/.test(text[middle]!))
  return [text.slice(0, at), text.slice(at)]
}

function halves(line: PageLine | string): (PageLine | string)[] | undefined {
  if (typeof line === 'string') {
    const [head, tail] = splitText(line)
    return head && tail ? [head, inertLine(tail)] : undefined
  }
  const { parts } = line
  const middle = Math.ceil(parts.length / 2)
  if (parts.length > 1) return [parts.slice(0, middle), parts.slice(middle)].map((half) => ({ ...line, parts: half }))
  const texts = typeof parts[0] === 'string' ? splitText(parts[0]) : []
  return texts.length > 0 ? texts.map((text) => ({ ...line, parts: [text] })) : undefined
}

/** Turns listings into text within a token budget, and keeps the rest behind a cursor. */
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
    const { room } = await frameOf(listing, 0, budget)
    return (await this.pageEnd(listing, 0, room)) === listing.lines.length
  }

  /** A budget of 0 has no limit. */
  first(listing: Listing, budget: number): Promise<string> {
    return this.page(listing, this.nextId++, 0, budget)
  }

  next(cursor: string, budget?: number): Promise<string> {
    const [, id, start] = (/^p(\d+)-(\d+)$/.exec(cursor.trim()) ?? []).map(Number)
    const kept = this.kept.get(id!)
    if (!kept || start! >= kept.listing.lines.length) {
      throw new ActionError('That cursor is unknown, or from before the latest snapshot. Ask again without it.')
    }
    return this.page(kept.listing, id!, start!, budget ?? kept.budget)
  }

  private async page(listing: Listing, id: number, start: number, budget: number): Promise<string> {
    const { lines } = listing
    const frame = await frameOf(listing, start, budget)
    let end = lines.length
    if (budget > 0 && (await this.pageEnd(listing, start, frame.room)) < end) {
      while ((end = await this.pageEnd(listing, start, frame.room, MORE_LINE_TOKENS)) === start) {
        const shorter = halves(lines[start]!)
        if (!shorter) break
        lines.splice(start, 1, ...shorter)
      }
    }

    const show: Numberer = (world, control) => this.refs.show(world, control)
    const body = lines.slice(start, end).map((_, offset) => formatAt(listing, start + offset, start, show))
    // One control with more text than a very small budget holds.
    if (end === start && start < lines.length) {
      body.push(
        await clipToTokens(formatAt(listing, end++, start, show), frame.room(await tokenCounter()) - MORE_LINE_TOKENS),
      )
    }
    if (end < lines.length) {
      this.kept.set(id, { listing, budget })
      if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value!)
      body.push(`more: ${count(lines.length - end, 'line')}, with snapshot cursor=p${id}-${end}`)
    }
    return [frame.header || [], body, frame.footer || []].flat().join('\n')
  }

  /** Where a page that begins at `start` ends. */
  private async pageEnd(listing: Listing, start: number, room: Frame['room'], reserved = 0): Promise<number> {
    const { length } = listing.lines
    const endBy = (measure: TokenCounter): number => {
      const preview = this.refs.preview()
      let left = room(measure) - reserved
      for (let end = start; end < length; end++) {
        const text = `${formatAt(listing, end, start, preview)}\n`
        // Counting a very long text is slow, and it cannot fit anyway.
        if (text.length > left * LONGEST_TOKEN) return end
        // A slash can join the line break before it, and so cost the line above a token.
        left -= measure(text) + (text.startsWith('/') ? 2 : 0)
        if (left < 0) return end
      }
      return length
    }
    return endBy(mostTokens) === length ? length : endBy(await tokenCounter())
  }
}

/** The header and footer of a page, cut down where they would crowd out its lines. */
async function frameOf(listing: Listing, start: number, budget: number): Promise<Frame> {
  const fit = async (text: string | undefined, share: number): Promise<string> =>
    budget > 0 && text ? clipToTokens(text, budget * share) : (text ?? '')
  const header = await fit(listing.header, 0.3)
  const footer = await fit(start === 0 ? listing.footer : undefined, 0.25)
  return { header, footer, room: (measure) => budget - measure(`${header}\n`) - measure(footer) }
}

function formatAt({ lines, annotate }: Listing, index: number, start: number, numberOf: Numberer): string {
  const line = lines[index]!
  if (typeof line === 'string') return line
  const text = formatLine(
    line,
    (control) => formatControl(control, numberOf(line.world, control.id)) + (annotate?.(line.world, control) ?? ''),
  )
  const previous = index > start ? lines[index - 1] : undefined
  const previousSection = typeof previous === 'object' ? previous.section : 'main'
  return line.section === previousSection ? text : `${sectionMarker(line.section)}\n${text}`
}
