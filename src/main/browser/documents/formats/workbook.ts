import type { Unzipped } from 'fflate'
import { isTable, type Block } from '../../../../shared/results/document.ts'
import { count, squash } from '../../../../shared/text/strings.ts'
import { numberCell, patternsOfStyles, settleDates } from './cell-formats.ts'
import { Allowance } from './limits.ts'
import { relationsOf, visit, type Attributes } from './package.ts'
import { blocksOfSheet, type Cell, type SheetRow } from './sheet-tables.ts'

/** What the cells of all sheets share. */
interface Workbook {
  parts: Unzipped
  strings: string[]
  patterns: (string | undefined)[]
  countsFrom1904: boolean
  allowance: Allowance
}

/** A program that writes formulas may leave it to Excel to work them out. */
const NOT_CALCULATED = '(formula not calculated)'

function isOn(flag: string | undefined): boolean {
  return flag === '1' || flag === 'true'
}

/** Excel writes a control character as `_x000D_`. */
function unescaped(text: string): string {
  return squash(text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16))))
}

/** "B3" is column 1 of row 3. */
function placeOf(address: string): { column: number; row: number } {
  const [, letters, digits] = /^([A-Z]{1,3})(\d+)$/.exec(address) ?? []
  if (!letters) throw new Error('A cell has no valid address.')
  return {
    column: letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    row: Number(digits),
  }
}

function sharedStrings(parts: Unzipped, path: string | undefined): string[] {
  const strings: string[] = []
  let runs: string[] = []
  if (path)
    visit(parts, path, {
      close(tag, text) {
        if (tag === 't') runs.push(text)
        // This run only tells how the text is pronounced.
        else if (tag === 'rPh') runs.pop()
        else if (tag === 'si') {
          strings.push(unescaped(runs.join('')))
          runs = []
        }
      },
    })
  return strings
}

function cellOf({ t: type = 'n', s: style = '0' }: Attributes, value: string, book: Workbook): Cell {
  if (type === 's') return { text: book.strings[Number(value)] ?? '' }
  if (type === 'b') return { text: isOn(value) ? 'TRUE' : 'FALSE' }
  if (type === 'd') return { text: value.replace(/T00:00:00[.0Z]*$/, '').replace('T', ' '), isNumber: true }
  if (type !== 'n' || !Number.isFinite(Number(value))) return { text: unescaped(value) }
  return numberCell(Number(value), book.patterns[Number(style)], book.countsFrom1904)
}

function readSheet(path: string, book: Workbook): Block[] {
  const rows = new Map<number, SheetRow>()
  const merges: string[] = []
  let hidden = 0
  let row: SheetRow = { number: 0, cells: new Map() }
  let isHidden = false
  let cell = { attributes: {} as Attributes, column: -1, value: '', isFormula: false }
  visit(book.parts, path, {
    open(tag, attributes) {
      const { r: address, ref = '' } = attributes
      if (tag === 'row') {
        row = { number: Number(address ?? row.number + 1), cells: new Map() }
        isHidden = isOn(attributes.hidden)
        cell.column = -1
      } else if (tag === 'c')
        cell = { attributes, column: address ? placeOf(address).column : cell.column + 1, value: '', isFormula: false }
      else if (tag === 'mergeCell' && ref.includes(':')) merges.push(ref)
    },
    close(tag, text) {
      if (tag === 'v' || tag === 't') cell.value += text
      else if (tag === 'f') cell.isFormula = cell.attributes.t !== 'str'
      else if (tag === 'c' && (cell.value || cell.isFormula)) {
        const read = cell.value ? cellOf(cell.attributes, cell.value, book) : { text: NOT_CALCULATED, isNumber: true }
        book.allowance.spend(read.text.length)
        if (read.text) row.cells.set(cell.column, read)
      } else if (tag === 'row' && row.cells.size > 0) {
        rows.set(row.number, row)
        if (isHidden) hidden++
      }
    },
  })
  // A label that is merged down a column belongs to each of its rows. An amount would be counted twice.
  for (const [first, last] of merges.map((range) => range.split(':').map(placeOf))) {
    const label = rows.get(first!.row)?.cells.get(first!.column)
    if (!label || label.isNumber) continue
    for (let number = first!.row + 1; number <= last!.row && rows.has(number); number++) {
      book.allowance.spend(label.text.length)
      rows.get(number)!.cells.set(first!.column, label)
    }
  }
  settleDates([...rows.values()])
  const note = hidden > 0 ? [{ parts: [`(This includes ${count(hidden, 'row')} that the sheet hides.)`] }] : []
  return [...blocksOfSheet([...rows.values()], book.allowance), ...note]
}

/** Each sheet as a heading and its tables. A hidden sheet is only named. */
export function readWorkbook(parts: Unzipped, path: string): Block[] {
  const relations = relationsOf(parts, path)
  const pathOf = (type: string): string | undefined => relations.find((each) => each.type === type)?.path
  const book: Workbook = {
    parts,
    strings: sharedStrings(parts, pathOf('sharedStrings')),
    patterns: patternsOfStyles(parts, pathOf('styles')),
    countsFrom1904: false,
    allowance: new Allowance(),
  }
  const sheets: Attributes[] = []
  visit(parts, path, {
    open(tag, attributes) {
      if (tag === 'workbookPr') book.countsFrom1904 ||= isOn(attributes.date1904)
      else if (tag === 'sheet') sheets.push(attributes)
    },
  })
  return sheets.flatMap(({ name = '', state = 'visible', ...others }): Block[] => {
    if (state !== 'visible') return [{ parts: [`(The hidden sheet "${name}" is left out.)`] }]
    const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]
    const relation = relations.find((each) => each.id === id)
    if (!relation) throw new Error(`Its sheet "${name}" is missing.`)
    const blocks = relation.type === 'worksheet' ? readSheet(relation.path, book) : []
    for (const [index, table] of blocks.filter(isTable).entries()) table.name = index ? `${name} ${index + 1}` : name
    return blocks.length > 0 ? [{ parts: [name], heading: 2 }, ...blocks] : []
  })
}
