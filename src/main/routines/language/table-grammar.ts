import { clip } from '../../../shared/text/strings.ts'
import { stepPattern } from '../../page/locate/phrases/phrase.ts'
import { quote, type Wording } from '../../page/locate/phrases/quoting.ts'
import { element, list, type Groups } from './grammar-parts.ts'
import type { Instruction, TableReading } from './instruction.ts'
import { nameOf } from './placeholders.ts'

const TABLE_CLAUSES: [RegExp, (groups: Groups) => Partial<TableReading>][] = [
  [stepPattern('(?:on|from) (?:every page|all pages)'), () => ({ everyPage: true })],
  [stepPattern('on this page'), () => ({ everyPage: false })],
  [stepPattern('(?:as|to) (?:a )?csv(?: file)?'), () => ({ does: 'save' })],
  [stepPattern('with the columns? (?<names>.+)'), ({ names }) => ({ columns: list(names!) })],
  [
    stepPattern('where (?<column>.+?) (?<test>is not|is|contains) (?<value>.+)'),
    ({ column, test, value }) => ({
      where: { column: column!.value, test: nameOf(test!.text) as 'is', value: value!.value },
    }),
  ],
  [
    stepPattern('with the (?<end>lowest|highest) (?<column>.+)'),
    ({ end, column }) => ({ extreme: { column: column!.value, end: nameOf(end!.text) as 'lowest' } }),
  ],
]
const CLAUSE_STARTS =
  /,?\s(?=(?:on|from) (?:every page|all pages|this page)|(?:as|to) (?:a )?csv|with the (?:columns?|lowest|highest)\s|where\s)/gi

/** `rest` names the table, and goes on with clauses in any order. */
export function table(rest: Wording, start: Partial<TableReading>): Instruction | undefined {
  const [head, ...clauses] = rest.split(CLAUSE_STARTS)
  if (!head?.match(/\b(?:table|list|rows?)\b/di)) return undefined
  const isMain = head.match(stepPattern('(?:the )?(?:table|(?<list>list)|rows?)'))
  const target = isMain ? undefined : element(head)
  if (target && target.kind !== 'table' && target.kind !== 'list') return undefined
  const stated = clauses.map((clause) => {
    const [meaning] = TABLE_CLAUSES.flatMap(([form, build]) => [clause.match(form) ?? []].flat().map(build))
    if (!meaning) throw new Error(`${quote(clip(clause.text, 60))} is not understood. Write where "Status" is "Paid".`)
    return meaning
  })
  const reading: TableReading = Object.assign({ kind: 'table', does: 'read', target, columns: [] }, start, ...stated)
  if (isMain?.list) reading.isList = true
  // An answer about some of the rows would be wrong if it left pages out.
  reading.everyPage ??= reading.does !== 'read' || Boolean(reading.where ?? reading.extreme)
  return reading
}
