import type { CandidateQuery } from '../../../shared/page/candidates.ts'
import { identify } from '../../dom/identity.ts'
import { closest } from '../../dom/tree.ts'

/** The rows of the list that was read last. A banner or a footer leaves a gap. */
let records: (Element | undefined)[] = []

export function noteRecords(rows: (Element | undefined)[]): void {
  records = rows
}

export function idOfRecord(position: number): number {
  return identify(records[position]!)
}

export function besideOtherRecords(controls: Element[], ownRows: CandidateQuery['ownRows']): Element[] {
  if (!ownRows) return controls
  const [all, own] = [new Set(records), new Set(ownRows.positions.map((position) => records[position]))]
  return controls.filter((control) => {
    const record = closest(control, (each) => all.has(each))
    return record ? own.has(record) : !ownRows.isOnly
  })
}
