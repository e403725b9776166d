import type { RecordRow, Records } from '../../../inpage/read/tables/records.ts'

/** A gap between two rows that is narrower than this could hold no other. */
const NARROWEST_ROW = 12

export function textOfRow({ cells, links }: RecordRow): string {
  return JSON.stringify([cells, links])
}

export function isBlank({ cells, links }: RecordRow): boolean {
  return !Object.values(cells).some(Boolean) && Object.keys(links).length === 0
}

/** The rows of one page of a list, each once, from readings at different scroll positions. */
export class PageRows {
  private readonly byKey = new Map<string, RecordRow>()
  private isVirtual = false

  get size(): number {
    return this.byKey.size
  }

  get rows(): RecordRow[] {
    const rows = [...this.byKey.values()]
    // A grid keeps a focused row drawn, so it may be met out of turn.
    const hasOrder = this.isVirtual && rows.every(({ index }) => index !== undefined)
    return hasOrder ? rows.toSorted((a, b) => a.index! - b.index!) : rows
  }

  /** Whether rows were passed that the list had not yet drawn or loaded. */
  get hasGaps(): boolean {
    if (!this.isVirtual) return false
    return this.rows.some((row, at, all) => {
      const before = all[at - 1]
      if (!before || row.kind === 'footer') return false
      if (row.index !== undefined && before.index !== undefined) return row.index > before.index + 1
      return row.top - before.bottom >= Math.max(NARROWEST_ROW, before.bottom - before.top)
    })
  }

  add({ rows, isVirtual, hidesColumns }: Records): void {
    this.isVirtual ||= isVirtual
    const areIndexed = rows.every(({ index }) => index !== undefined)
    if (!areIndexed && !isVirtual && !hidesColumns) return this.replace(rows)
    for (const [at, row] of rows.entries()) {
      const place = row.place ?? String(at)
      // Where heights are estimated, another record may come to lie at the same place.
      const there = this.byKey.get(place)
      const isAnother =
        there && !hidesColumns && !isBlank(there) && !isBlank(row) && textOfRow(there) !== textOfRow(row)
      const key = areIndexed ? String(row.index) : isAnother ? place + textOfRow(row) : place
      const known = this.byKey.get(key)
      if (known && isBlank(row)) known.cells = { ...row.cells, ...known.cells }
      else
        this.byKey.set(key, {
          ...row,
          cells: { ...known?.cells, ...row.cells },
          links: { ...known?.links, ...row.links },
        })
    }
  }

  /** The page holds all its rows, unless it is a feed that drops its first ones as it grows. */
  private replace(rows: RecordRow[]): void {
    const old = this.rows
    const [oldTexts, texts] = [old.map(textOfRow), old.length > 0 ? rows.map(textOfRow) : []]
    const start = oldTexts.indexOf(texts[0]!)
    const dropped = start > 0 && oldTexts.slice(start).every((text, at) => text === texts[at]) ? start : 0
    this.byKey.clear()
    for (const [at, row] of [...old.slice(0, dropped), ...rows].entries()) this.byKey.set(`#${at}`, row)
  }
}
