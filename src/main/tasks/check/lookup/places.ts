// Says what a page showed a value as: whose it is and under which label, and what else stands in such a place.
import { isCurrency } from '../../../../shared/text/values/units.ts'
import type { Value } from '../../../../shared/text/values/value.ts'
import { clausesOf, labelTerm, stemsIn } from '../clauses.ts'
import type { Cell, SeenLine, Sighting, View } from '../views.ts'

export interface Place extends Sighting {
  /** The terms that name its record, such as those of a row's first cell or a card's heading. */
  name: string[]
  /** The terms of its column's header, or of the words beside it. */
  label: string[]
  /** The terms of the rest of its row. */
  details: string[]
  /** It is in a cell that names its row. */
  isName?: boolean
}

const MOST_NEIGHBOURS = 120
const CONTROL = /"[^"\d]+"/g
const SMALL = 100
const LONGEST_NAME = 12

export function memoised<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>()
  return (key) => known.get(key) ?? known.set(key, work(key)).get(key)!
}

const termsOf = memoised(({ text, values }: Cell) => {
  const stems = stemsIn(text, values)
  // An answer has many small numbers, so one names nothing unless it has words, as in "Slate 13".
  const isTelling = ({ kind, number, unit }: Value): boolean =>
    kind !== 'address' && (stems.length > 0 || !!unit || !Number.isInteger(number) || Math.abs(number!) >= SMALL)
  return [...stems, ...values.filter(isTelling).flatMap(({ keys }) => keys.slice(0, 1))]
})

/** Values of one sort can be mistaken for each other. */
export function sortOf({ kind, unit, quantity, keys }: Value): string {
  if (kind === 'code') return keys[0]!.split(':')[0]!
  return kind !== 'number' ? kind : isCurrency(unit) ? 'money' : (quantity?.split(' ')[1] ?? unit ?? kind)
}

/** For each row of a view, the rows of its table that have as many cells. */
const tablesOf = memoised(({ lines }: View) => {
  const tables = new Map<SeenLine, SeenLine[]>()
  for (const line of lines) {
    if (line.kind !== 'row') continue
    const table = (line.header && tables.get(line.header)) ?? []
    table.push(line)
    tables.set(line, table)
  }
  return tables
})

/** A list of labels and values has no header, so its first row is a record like the others. */
function isHeader({ cells, header }: SeenLine): boolean {
  return !header && (cells.length > 2 || cells.every(({ values }) => values.length === 0))
}

/** The first column names a row, and so does the next if it holds words that seldom repeat. */
const namingColumns = memoised((table: SeenLine[]) => {
  const rows = table.length > 1 ? table.slice(1) : table
  const filled = [...table[0]!.cells.keys()].filter((column) => rows.some(({ cells }) => cells[column]!.text))
  return filled.slice(0, 2).filter((column, index) => {
    const cells = rows.map((row) => row.cells[column]!)
    const isWords = cells.every(({ values }) =>
      values.every(({ kind, unit }) => !unit && kind !== 'date' && kind !== 'time'),
    )
    const isDistinct = new Set(cells.map(({ text }) => text)).size > cells.length / 2
    return index === 0 || (isWords && isDistinct && cells.some(({ text }) => /\p{L}{3}/u.test(text)))
  })
})

function placeInRow(sighting: Sighting): Place {
  const { line, column } = sighting
  const naming = namingColumns(tablesOf(line.view).get(line)!)
  const heading = line.header && isHeader(line.header) ? line.header.cells[column] : undefined
  const others = (isNaming: boolean): string[] =>
    line.cells.flatMap((cell, at) => (at !== column && naming.includes(at) === isNaming ? termsOf(cell) : []))
  const label = heading ? termsOf(heading).map((term) => (term.includes(':') ? term : labelTerm(term))) : []
  return { ...sighting, name: others(true), label, details: others(false), isName: naming.includes(column) }
}

/** The heading or link that each line belongs to. It is the one above, except in cards that start with their price. */
export const titlesOf = memoised(({ lines }: View) => {
  const opening = ({ text }: Cell): string => text.split(' (')[0]!
  const counts = new Map<string, number>()
  for (const { cells } of lines) counts.set(opening(cells[0]!), (counts.get(opening(cells[0]!)) ?? 0) + 1)
  // "Choose" under every card names none of them.
  // An item that goes on for more lines opens with its name, which may hold a number, as a flight's does.
  const isName = ({ cells, index }: SeenLine): boolean =>
    cells[0]!.values.every(
      ({ kind, unit }) => kind === 'number' && !unit && /^(?:time|number|date)$/.test(lines[index + 1]?.shape ?? ''),
    )
  const isTitle = (line: SeenLine, { kind, shape, cells } = line): boolean =>
    kind === 'heading' ||
    (/\blink$/.test(shape) && counts.get(opening(cells[0]!)) === 1) ||
    (shape === 'item' && isName(line) && counts.get(opening(cells[0]!)) === 1)
  const above: (SeenLine | undefined)[] = []
  const below: (SeenLine | undefined)[] = []
  let heading: SeenLine | undefined
  for (const line of lines) {
    if (line.kind === 'heading') heading = line
    // An item of a list does not belong to the item before it.
    above[line.index] = isTitle(line) ? line : line.shape.startsWith('item') ? heading : above[line.index - 1]
  }
  for (const line of lines.toReversed()) below[line.index] = isTitle(line) ? line : below[line.index + 1]
  const shapes = new Map<string, SeenLine[]>()
  for (const line of lines) (shapes.get(line.shape) ?? shapes.set(line.shape, []).get(line.shape)!).push(line)
  return lines.map(({ shape, index }) => {
    const alike = shapes.get(shape)!
    const [first, last] = [alike[0]!.index, alike.at(-1)!.index]
    const title = below[first]?.shape
    const leads = shape !== '' && alike.length > 1 && title !== above[first]?.shape && title === below[last]?.shape
    const isHeaded = above[first] !== above[last] && above[first]?.shape === above[last]?.shape
    return (leads && !isHeaded && shapes.get(title!)?.length === alike.length ? below : above)[index]
  })
})

/** What a line says apart from its values, under its title. */
function patternOf(line: SeenLine): string {
  const { text, values } = line.cells[0]!
  return `${titlesOf(line.view)[line.index]?.index} ${stemsIn(text, values).join()}`
}

/** How often each line's pattern comes, and each control's name. What every record repeats tells none from another. */
const repeatsOf = memoised((view: View) => {
  const keys = textLinesOf(view).flatMap((line) => [patternOf(line), ...(line.text.match(CONTROL) ?? [])])
  return keys.reduce((counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1), new Map<string, number>())
})

/** A heading that is a date or a version is what the lines under it have in common. */
function placeOfSection(line: SeenLine, value: Value): Place {
  const after = line.view.lines.slice(line.index + 1, line.index + MOST_NEIGHBOURS)
  const end = after.findIndex(({ level }) => level !== undefined && level <= line.level!)
  const details = (end < 0 ? after : after.slice(0, end)).flatMap(({ cells }) => cells.flatMap(termsOf))
  return { line, column: 0, value, name: [value.keys[0]!], label: [`section ${line.level}`], details }
}

function placesInText(line: SeenLine): Place[] {
  const { values } = line.cells[0]!
  if (values.length === 0) return []
  if (
    line.kind === 'heading' &&
    values.length === 1 &&
    values[0]!.kind !== 'number' &&
    termsOf(line.cells[0]!).length < 3
  )
    return [placeOfSection(line, values[0]!)]
  const repeats = repeatsOf(line.view)
  const text = line.cells[0]!.text.replace(CONTROL, (name) => (repeats.get(name)! > 1 ? ' '.repeat(name.length) : name))
  const clauses = clausesOf(text, values).map((each) => ({
    ...each,
    stems: stemsIn(each.text, each.values, each.start),
  }))
  const title = titlesOf(line.view)[line.index]
  // A tile has one caption above a figure and its change.
  const above = line.view.lines.slice(Math.max(0, line.index - 3), line.index)
  const before = above.findLast(({ cells }) => /\p{L}{3}/u.test(cells[0]!.text)) ?? above.at(-1)!
  const isCaption = before.kind === 'text' && before !== title && before.cells[0]!.values.length === 0
  const caption = isCaption && termsOf(before.cells[0]!).length <= LONGEST_NAME ? termsOf(before.cells[0]!) : []
  const opening = line.shape.startsWith('item') && title !== line ? clauses[0]!.stems : undefined
  // Where each tile says "vs last month", the caption is what tells them apart.
  const isTile = !opening && clauses.some(({ stems }) => stems.length > 0) && repeats.get(patternOf(line))! > 1
  const name =
    title === line
      ? clauses[0]!.stems
      : [...(opening ?? (isTile ? caption : [])), ...(title ? termsOf(title.cells[0]!) : [])]
  return clauses.flatMap((clause) => {
    const sentence = clauses.filter((each) => each.sentence === clause.sentence)
    const free = sentence.filter((each) => each === clause || each.values.length === 0).flatMap(({ stems }) => stems)
    const own = (clause.stems.length > 0 ? clause.stems : free).filter(
      (word) => !opening?.includes(word) && (title !== line || !name.includes(word)),
    )
    const label = (own.length > 0 || opening ? own : caption).map(labelTerm)
    return clause.values.map((value) => ({ line, column: 0, value, name, label, details: [] }))
  })
}

const placesOn = memoised((line: SeenLine): Place[] => {
  if (line.kind !== 'row') return line.kind === 'title' ? [] : placesInText(line)
  if (isHeader(line)) return []
  return line.cells.flatMap(({ values }, column) => {
    const place = placeInRow({ line, column })
    return [place, ...values.map((value) => ({ ...place, value }))]
  })
})

export function placeOf({ line, column, value }: Sighting): Place | undefined {
  return placesOn(line).find((place) => place.column === column && place.value === value)
}

function isAlike({ value }: Place, other: Place): boolean {
  return value && other.value ? sortOf(value) === sortOf(other.value) : value === other.value
}

const isSame = (a: string[], b: string[]): boolean => a.join() === b.join()

/** The places of the same record that hold a value of the same sort under another label. */
export function otherFields(place: Place): Place[] {
  const { line, column } = place
  if (line.kind === 'row') return placesOn(line).filter((other) => other.column !== column && isAlike(place, other))
  return nearby(textLinesOf(line.view), line).filter(
    (other) => other !== place && isAlike(place, other) && isSame(other.name, place.name),
  )
}

/** The terms of the headers of its row's other columns, apart from those that name the row. */
export function otherLabels({ line, column }: Place): string[] {
  const others = line.kind === 'row' ? placesOn(line).filter((other) => other.column !== column && !other.isName) : []
  return others.flatMap(({ label }) => label)
}

/** The places where other records hold their value for the same thing. */
export function otherRecords(place: Place): Place[] {
  const { line, column } = place
  if (line.kind === 'row')
    return nearby(tablesOf(line.view).get(line)!, line).filter(
      (other) => other.line !== line && other.column === column && isAlike(place, other),
    )
  return nearby(textLinesOf(line.view), line).filter(
    (other) =>
      isAlike(place, other) &&
      ((place.label.length === 0 && other.details.length === 0) || isSame(other.label, place.label)) &&
      !isSame(other.name, place.name),
  )
}

/** The lines outside its table or section that give a value of the same sort after a label. */
export function labelledBeside(place: Place): Place[] {
  const { line } = place
  // Under one heading, lines are compared as fields.
  const isApart = (other: Place): boolean => line.kind === 'row' || !isSame(other.name, place.name)
  const isLabelled = ({ line: { shape, text }, value }: Place): boolean => shape.endsWith(':') || text === value!.text
  return nearby(textLinesOf(line.view), line)
    .filter(isApart)
    .filter(
      (other) =>
        other.line.kind === 'text' && other.label.length > (isLabelled(other) ? 0 : 1) && isAlike(place, other),
    )
}

const textLinesOf = memoised(({ lines }: View) => lines.filter(({ kind }) => kind !== 'row'))

function nearby(lines: SeenLine[], line: SeenLine): Place[] {
  const at = lines.findLastIndex(({ index }) => index <= line.index)
  return lines.slice(Math.max(0, at - MOST_NEIGHBOURS / 2), at + MOST_NEIGHBOURS / 2).flatMap(placesOn)
}
