// Counts, sums and means over a whole list: one in the answer, or a table that a page showed.
import type { Value } from '../../../../shared/text/values/value.ts'
import { phraseOf, singular } from '../../../../shared/text/words.ts'
import { isWithin, type Claim, type Claims, type Table } from '../claims.ts'
import { aggregates, type Formula } from './formulas.ts'
import { partOf } from './partial.ts'
import type { SeenLine, View } from '../views.ts'

const LATEST_TABLES = 3

interface Entry {
  phrase: string
  number?: Value
}

export interface List {
  /** Where it is, such as "in the table". */
  place: string
  header: string[]
  rows: Entry[][]
  /** For a page's table, the words that say what its rows are. */
  topic?: string
  /** Set when the page's table is known to have more rows than these. It says so. */
  part?: string
}

export function numberOf(claim: Claim | undefined): Value | undefined {
  const [value] = claim?.values ?? []
  return claim?.verdict !== 'unverified' && !claim?.phrase && value?.kind === 'number' ? value : undefined
}

export function listOfTable({ header, rows }: Table): List {
  const entryOf = (cell: Claim[]): Entry => ({
    phrase: phraseOf(cell.map(({ text }) => text).join(' ')),
    number: numberOf(cell.find(({ phrase }) => !phrase)),
  })
  return {
    place: 'in the table',
    header,
    rows: rows.filter(({ isTotal }) => !isTotal).map(({ cells }) => cells.map(entryOf)),
  }
}

export function listsOfAnswer({ tables, lists, prose }: Claims): List[] {
  const rowOf = (item: Claim[]): Entry[] => {
    const numbers = item.filter(({ phrase, values }) => !phrase && values[0]!.kind === 'number')
    const amounts = numbers.filter(({ values }) => values[0]!.unit)
    return [amounts.at(-1) ?? numbers.at(-1)].map((claim) => ({ phrase: '', number: numberOf(claim) }))
  }
  const listed = lists.map((items) => ({
    place: 'in the list',
    header: [''],
    rows: items.map((item) => rowOf(prose.filter((claim) => isWithin(claim, item)))),
  }))
  return [...tables.map(listOfTable), ...listed]
}

/** The latest tables, each as last seen and then joined with its other pages. */
export function listsOfPages(views: View[]): List[] {
  const tables = new Map<string, SeenLine[][]>()
  for (const { lines } of views.toReversed()) {
    for (const header of new Set(lines.flatMap((line) => line.header ?? []))) {
      const key = header.text
      if (!tables.has(key) && tables.size < LATEST_TABLES) tables.set(key, [])
      tables.get(key)?.push(lines.filter((line) => line.header === header))
    }
  }
  const listOf = (rows: SeenLine[], place: string, shownIn: View[]): List => {
    const { view, header } = rows[0]!
    const headings = view.lines.filter(({ kind }) => kind === 'title' || kind === 'heading')
    return {
      place,
      part: partOf(rows, shownIn),
      header: header!.cells.map(({ text }) => text),
      topic: phraseOf(`row item result record entry ${[...headings, header!].map(({ text }) => text).join(' ')}`),
      rows: rows.map(({ cells }) =>
        cells.map(({ phrase, values }) => ({
          phrase,
          number: values.length === 1 && values[0]!.kind === 'number' ? values[0] : undefined,
        })),
      ),
    }
  }
  return [...tables.values()].flatMap((sightings) => {
    const latest = sightings[0]!
    const all = [...new Map(sightings.flat().map((line) => [line.text, line])).values()]
    const seenIn = sightings.map((rows) => rows[0]!.view)
    const steps = `steps ${sightings.at(-1)![0]!.view.step.number} to ${latest[0]!.view.step.number}`
    const joined = all.length > latest.length ? [listOf(all, `in the table of ${steps}`, seenIn)] : []
    return [listOf(latest, `in the table of step ${latest[0]!.view.step.number}`, seenIn.slice(0, 1)), ...joined]
  })
}

/** The groups of rows that share a cell which `words` name, and then the whole list. */
function selections(list: List, words: string): { rows: Entry[][]; place: string }[] {
  const picked = list.header.flatMap((name, column) => {
    const phrases = new Set(
      list.rows
        .map((row) => row[column]!)
        .filter(({ number }) => !number)
        .map(({ phrase }) => phrase),
    )
    return [...phrases]
      .filter((phrase) => phrase.trim().length > 2 && words.includes(phrase))
      .map((phrase) => ({
        rows: list.rows.filter((row) => row[column]!.phrase === phrase),
        place: `${list.place} whose ${name} is “${phrase.trim()}”`,
      }))
  })
  return [...picked.slice(0, 2), list]
}

/** `noun` has the words after the number, and `words` those of its sentence. */
export function countsOf(list: List, noun: string[], words: string): Formula[] {
  const topic = list.topic?.split(' ').map(singular)
  if (topic && !noun.some((word) => word.length > 2 && topic.includes(singular(word)))) return []
  return selections(list, words).map(({ rows, place }) => ({
    operation: 'count',
    result: rows.length,
    working: `The number of rows ${place}`,
    part: list.part,
  }))
}

/** A column with a value that is missing or not verified has no sum. */
export function totalsOf(list: List, words: string, onlyColumn?: number): Formula[] {
  return selections(list, words).flatMap(({ rows, place }) =>
    list.header.flatMap((name, column) => {
      const values = rows
        .map((row) => row[column]!)
        .filter(({ phrase }) => phrase !== '  ')
        .map(({ number }) => number)
      if ((onlyColumn ?? column) !== column || !values.every((value) => value !== undefined)) return []
      return aggregates(values, `${name && `of “${name}” `}${place}`).map((each) => ({ ...each, part: list.part }))
    }),
  )
}
