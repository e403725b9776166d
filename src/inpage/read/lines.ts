import { isControl, rowLine, textIn, type Mark, type RowState } from '../../shared/results/lines.ts'
import { union } from '../dom/layout/geometry.ts'
import type { Control, Line, Part, Rect, Zone } from '../types.ts'

/** What a line takes from the elements around its content. */
export interface LineStyle extends Pick<Line, 'section' | 'kind' | 'heading' | 'error' | 'restless'> {
  /** The list item around it. Only an item's first line is marked. */
  item?: { number?: number; isMarked?: boolean }
}

// Lines are the unit of paging and of a diff, so none may grow without bound.
const LONG_LINE = 500
const LONG_NAV_LINE = 480
const TALLEST_SIDE_BY_SIDE = 90
const CONTROL_COST = 18
const ROLE_COST = 14
const TAB = '    '

export function isStruck(part: Part | undefined): part is Mark {
  return typeof part === 'object' && part !== null && 'mark' in part && part.mark === 'struck'
}

/** Roughly the characters of prose that take as many tokens. */
function costOf(part: Part): number {
  if (!isControl(part)) return part === null ? 4 : textIn(part).length
  return CONTROL_COST + part.name.length + (part.role === 'link' ? 0 : ROLE_COST) + (part.hint ? CONTROL_COST * 2 : 0)
}

function isSideBySide(left: Rect, right: Rect): boolean {
  const isShort = Math.max(left.bottom - left.top, right.bottom - right.top) < TALLEST_SIDE_BY_SIDE
  return isShort && right.top < left.bottom - 4 && right.bottom > left.top + 4
}

/** Joins text and controls into lines as a reader sees them: what sits side by side shares a line. */
export class Lines {
  readonly all: Line[] = []
  private open?: Line
  private openKind?: Line['kind']
  private nextIndent = ''
  private openLength = 0
  private lastBox?: Rect
  private lastText = ''
  private gap: 'none' | 'space' | 'block' = 'none'
  private rowDepth = 0
  private hasOnlyPrefix = false
  /** The next text must not join the part before it. */
  private startsPart = false
  /** Where the last text came from. */
  lastNode?: Text

  constructor(
    private readonly withBoxes = false,
    /** How many characters have been read so far. */
    public cost = 0,
  ) {}

  /** Whether the next text is the first of a line or a block. A diff's sign before it does not count. */
  get isAtStart(): boolean {
    return !this.open || this.gap === 'block' || this.hasOnlyPrefix
  }

  /** White space in code, which is kept if it starts a line. */
  indent(spaces: string): void {
    if (this.isAtStart) this.nextIndent += spaces
  }

  /** Adds text that CSS draws before an element's own. */
  addPrefix(part: string | Mark, style: LineStyle, zone: Zone, box: Rect): void {
    const { isAtStart } = this
    this.add(part, style, zone, box)
    this.hasOnlyPrefix = isAtStart
  }

  /** The text that the open line ends with, if it ends with any. */
  get endText(): string {
    const last = this.open?.parts.at(-1) ?? null
    return isControl(last) ? '' : textIn(last)
  }

  /** Rewrites `endText`. */
  amend(text: string): void {
    const { parts } = this.open!
    const last = parts.pop() as string | Mark
    parts.push(typeof last === 'string' ? text : { ...last, text })
    this.lastText = text
    this.gap = 'none'
  }

  /** Puts a row's state before whatever `read` adds. A row that is one control, or starts with its ref, has it there. */
  withState(state: RowState, isOwn: (control: Control) => boolean, read: () => void): void {
    const { open, all } = this
    const [lineCount, partCount] = [all.length, open?.parts.length ?? 0]
    this.startsPart = true
    read()
    const isOnOpenLine = open !== undefined && open.parts.length > partCount
    const parts = isOnOpenLine ? open.parts : all[lineCount]?.parts
    const own = parts?.filter((part) => isControl(part)).find(isOwn)
    if (own) own.states = [...new Set([...(own.states ?? []), state])]
    else if (parts?.length) parts.splice(isOnOpenLine ? partCount : 0, 0, { mark: state, text: '' })
  }

  space(): void {
    if (this.gap === 'none') this.gap = 'space'
  }

  /** Marks the edge of a block: what comes next starts a line, unless it sits beside the last. */
  edge(): void {
    this.gap = 'block'
    this.nextIndent = ''
  }

  /** Ends the line, wherever the next content sits. */
  end(): void {
    if (this.rowDepth > 0) return this.space()
    this.open = undefined
    this.nextIndent = ''
  }

  /** The box of the last text, if the next would continue its line. */
  get continuedBox(): Rect | undefined {
    return this.open && this.gap !== 'block' ? this.lastBox : undefined
  }

  /** Whether text that starts with a letter or digit would run into the last word. */
  get endsInWord(): boolean {
    const isAfterText = this.gap === 'none' && typeof this.open?.parts.at(-1) === 'string'
    return isAfterText && /[\p{L}\p{N}]$/u.test(this.lastText.slice(-2))
  }

  add(part: Exclude<Part, null>, style: LineStyle, zone: Zone, box: Rect): void {
    const line = this.lineFor(style, zone, box)
    const { parts } = line
    const last = this.startsPart ? undefined : parts.at(-1)
    // An indent that no new line took is in a cell, or follows a line number.
    const indent = this.nextIndent && this.nextIndent.replaceAll('\t', TAB)
    const between = (this.gap === 'none' ? '' : ' ') + indent
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + between + part
    else if (isStruck(part) && isStruck(last)) last.text += between + part.text
    else if (typeof part === 'string') parts.push(indent + part)
    else parts.push(...(indent ? [indent] : []), part)
    this.nextIndent = ''
    this.startsPart = this.hasOnlyPrefix = false
    if (typeof part === 'string') this.lastText = part

    if (zone === 'screen') line.zone = zone
    if (style.error) line.error = true
    if (style.restless) line.restless = true
    if (style.item) style.item.isMarked = true
    if (this.withBoxes && this.rowDepth === 0) line.box = union(line.box ?? box, box)
    const cost = costOf(part)
    this.cost += cost
    this.openLength += cost
    this.lastBox = box
    this.gap = 'none'
  }

  addLine(line: Line): void {
    if (this.rowDepth > 0 && !line.frame) {
      for (const part of line.parts) {
        this.space()
        if (part !== null) this.add(part, line, line.zone, this.lastBox ?? new DOMRect())
      }
      return
    }
    this.all.push(line)
    for (const part of line.parts) this.cost += costOf(part)
    if (this.rowDepth === 0) this.open = undefined
  }

  /** Everything that `readCells` adds goes on one line. */
  row(style: LineStyle & Pick<Line, 'startsTable'>, zone: Zone, box: Rect, readCells: () => void): void {
    this.end()
    const line = this.start({ section: style.section, kind: 'row' }, zone)
    if (style.startsTable) line.startsTable = true
    if (this.withBoxes) line.box = box
    this.rowDepth++
    readCells()
    this.rowDepth--
    if (line.parts.every((part) => part === null)) this.all.splice(this.all.lastIndexOf(line), 1)
    this.end()
  }

  /** `spanned` has the texts of the following columns that a span takes. */
  endCell(spanned?: string[]): void {
    this.open?.parts.push(null)
    this.addCells(spanned)
  }

  addCells(texts?: string[]): void {
    if (texts) this.open?.parts.push(...(rowLine(texts).parts as Part[]))
  }

  /** The words of the cell that is being read. */
  get cellText(): string {
    const parts = this.open?.parts ?? []
    return plainText([{ ...this.open!, parts: parts.slice(parts.lastIndexOf(null) + 1) }])
  }

  get inRow(): boolean {
    return this.rowDepth > 0
  }

  private lineFor(style: LineStyle, zone: Zone, box: Rect): Line {
    const { open, gap, lastBox } = this
    if (!open) return this.start(style, zone)
    if (this.rowDepth > 0) return open
    if (gap === 'none') return this.openLength < LONG_LINE * 2 ? open : this.start(style, zone)
    if (gap === 'space') return this.openLength < LONG_LINE ? open : this.start(style, zone)

    const isAlike =
      open.section === style.section &&
      open.zone === zone &&
      this.openKind === style.kind &&
      open.heading === style.heading
    const joins =
      style.kind === 'nav'
        ? this.openLength < LONG_NAV_LINE
        : this.openLength < LONG_LINE && lastBox !== undefined && isSideBySide(lastBox, box)
    return isAlike && joins ? open : this.start(style, zone)
  }

  private start({ section, kind, heading, item }: LineStyle, zone: Zone): Line {
    this.open = { parts: [], zone, section, kind: kind === 'item' && item?.isMarked ? undefined : kind, heading }
    if (item?.number && this.open.kind === 'item') this.open.number = item.number
    if (this.nextIndent) this.open.indent = this.nextIndent
    this.nextIndent = ''
    this.openKind = kind
    this.openLength = 0
    this.all.push(this.open)
    return this.open
  }
}

export function plainText(lines: Line[]): string {
  const words = lines.flatMap(({ parts }) => parts.map((part) => (isControl(part) ? part.name : textIn(part))))
  return words.filter(Boolean).join(' ')
}
