import type { Part } from '../../inpage/types.ts'
import { clip, count } from '../../shared/text.ts'
import { ActionError } from './errors.ts'
import { formatControl, formatLine, sectionMarker } from './format.ts'
import type { PageLine } from './reading.ts'
import type { Refs } from './refs.ts'
import { mostTokens, tokenCounter, type TokenCounter } from './tokens.ts'
import type { World } from './world.ts'

/** Output that may take several pages. */
export interface Listing {
  header?: string
  /** A string is shown as it is. */
  lines: (PageLine | string)[]
  /** Ends the first page. */
  footer?: string
  /** Added after a control, such as its locator. */
  annotations?: Map<Part, string>
}

const MOST_KEPT = 4
const MORE_LINE_TOKENS = 24

function halves(line: PageLine | string): (PageLine | string)[] | undefined {
  if (typeof line === 'string') {
    const characters = Array.from(line)
    const middle = Math.ceil(characters.length / 2)
    return middle < 8 ? undefined : [characters.slice(0, middle).join(''), characters.slice(middle).join('')]
  }
  const [first, ...rest] = line.parts
  const middle = Math.ceil(line.parts.length / 2)
  if (rest.length > 0)
    return [line.parts.slice(0, middle), line.parts.slice(middle)].map((parts) => ({ ...line, parts }))
  return typeof first === 'string' ? halves(first)?.map((text) => ({ ...line, parts: [text as string] })) : undefined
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
    return budget === 0 || (await this.pageEnd(listing, 0, budget, 0)) === listing.lines.length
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
    const { header, lines } = listing
    const footer = start === 0 ? listing.footer : undefined
    let end = lines.length
    if (budget > 0 && (await this.pageEnd(listing, start, budget, 0)) < end) {
      while ((end = await this.pageEnd(listing, start, budget, MORE_LINE_TOKENS)) === start) {
        const shorter = halves(lines[start]!)
        if (!shorter) break
        lines.splice(start, 1, ...shorter)
      }
    }

    const output = header ? [header] : []
    for (let index = start; index < end; index++) output.push(this.format(listing, index, start, 'show'))
    // One control with more text than a very small budget holds.
    if (end === start && start < lines.length) output.push(clip(this.format(listing, end++, start, 'show'), budget / 8))
    if (end < lines.length) {
      this.kept.set(id, { listing, budget })
      if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value!)
      output.push(`more: ${count(lines.length - end, 'line')}, with snapshot cursor=p${id}-${end}`)
    }
    if (footer) output.push(footer)
    return output.join('\n')
  }

  private async pageEnd(listing: Listing, start: number, budget: number, reserved: number): Promise<number> {
    const endBy = (measure: TokenCounter): number => {
      let left = budget - reserved - measure(`${listing.header ?? ''}\n${(start === 0 && listing.footer) || ''}`)
      let end = start
      while (end < listing.lines.length && (left -= measure(`${this.format(listing, end, start, 'preview')}\n`)) >= 0)
        end++
      return end
    }
    return endBy(mostTokens) === listing.lines.length ? listing.lines.length : endBy(await tokenCounter())
  }

  private format({ lines, annotations }: Listing, index: number, start: number, use: 'show' | 'preview'): string {
    const line = lines[index]!
    if (typeof line === 'string') return line
    const text = formatLine(
      line,
      (control) => formatControl(control, this.refs[use](line.world, control.id)) + (annotations?.get(control) ?? ''),
    )
    const previous = index > start ? lines[index - 1] : undefined
    const previousSection = typeof previous === 'object' ? previous.section : 'main'
    return line.section === previousSection ? text : `${sectionMarker(line.section)}\n${text}`
  }
}
