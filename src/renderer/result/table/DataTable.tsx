import { ArrowDown, ArrowUp, Copy, Download, FileSpreadsheet, Maximize2 } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { nameOf, type TableFormat } from '../../../shared/tasks/files.ts'
import { attempt } from '../../commands/send.ts'
import { toast } from '../../state/toast.ts'
import { Dialog } from '../../ui/floating/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { IconButton } from '../../ui/controls/IconButton.tsx'
import { orderOf, type Sort } from './sorting.ts'
import './table.css'

const FIRST_ROWS = 20
const MORE_ROWS = 500
const LONGEST_UNWRAPPED = 22

interface Props {
  taskId: string
  /** The header first. The other props count rows the same way. */
  rows: string[][]
  /** Renders a cell, which is otherwise plain text. */
  cell?: (row: number, column: number) => ReactNode
  /** Renders an extra cell at the start of a row. */
  lead?: (row: number) => ReactNode
  /** The cells to copy or save, for the rows in this order. */
  saved?: (order: number[]) => string[][]
}

export function DataTable(props: Props): ReactNode {
  const { taskId, rows, saved = (order) => order.map((row) => rows[row]!) } = props
  const [sort, setSort] = useState<Sort>()
  const [isLarge, setLarge] = useState(false)
  const order = useMemo(() => orderOf(rows, sort), [rows, sort])
  const size = formatCount(order.length, 'row')

  async function copy(): Promise<void> {
    await window.errand.call('copyTable', { rows: saved([0, ...order]) })
    toast(`Copied ${size}`)
  }
  async function save(format: TableFormat): Promise<void> {
    const path = await window.errand.call('saveTable', { taskId, format, rows: saved([0, ...order]) })
    if (path) toast(`Saved ${nameOf(path)}`)
  }
  const grid = { ...props, order, sort, onSort: setSort }
  const tools = (
    <>
      <span className="grow hint">{size}</span>
      <IconButton icon={Copy} label="Copy the table" onClick={() => attempt(copy)} />
      <IconButton icon={Download} label="Save as CSV" onClick={() => attempt(() => save('csv'))} />
      <IconButton icon={FileSpreadsheet} label="Save for Excel" onClick={() => attempt(() => save('xlsx'))} />
    </>
  )
  return (
    <div className="data-table">
      <Grid {...grid} firstRows={FIRST_ROWS} />
      <div className="row">
        {tools}
        <IconButton icon={Maximize2} label="Enlarge the table" onClick={() => setLarge(true)} />
      </div>
      {isLarge && (
        <Dialog title="Table" size="full" onClose={() => setLarge(false)}>
          <div className="data-table large">
            <Grid {...grid} firstRows={MORE_ROWS} />
            <div className="row">{tools}</div>
          </div>
        </Dialog>
      )}
    </div>
  )
}

interface GridProps extends Props {
  order: number[]
  firstRows: number
  sort: Sort | undefined
  onSort: (sort: Sort | undefined) => void
}

function Grid({ rows, cell, lead, order, firstRows, sort, onSort }: GridProps): ReactNode {
  const [shown, setShown] = useState(firstRows)
  const directionOf = (column: number): Sort['direction'] | undefined =>
    sort?.column === column ? sort.direction : undefined
  const turn = (column: number): void =>
    onSort(
      directionOf(column) === 'descending'
        ? undefined
        : { column, direction: directionOf(column) ? 'descending' : 'ascending' },
    )
  return (
    <div className="table-scroller">
      <table>
        <thead>
          <tr>
            {lead && (
              <th className="lead">
                <span className="visually-hidden">Evidence</span>
              </th>
            )}
            {rows[0]!.map((name, column) => (
              <th key={column} aria-sort={directionOf(column)}>
                <button aria-label={name || `Column ${column + 1}`} title="Sort" onClick={() => turn(column)}>
                  {name}
                  {directionOf(column) === 'descending' ? <ArrowDown /> : <ArrowUp />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {order.slice(0, shown).map((row) => (
            <tr key={row}>
              {lead && (
                <th className="lead" scope="row">
                  {lead(row)}
                </th>
              )}
              {rows[row]!.map((text, column) => (
                <td key={column} dir="auto" className={text.length > LONGEST_UNWRAPPED ? 'long' : undefined}>
                  {cell ? cell(row, column) : text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {order.length > shown && (
        <button className="show-more" onClick={() => setShown(shown + MORE_ROWS)}>
          Show {formatCount(Math.min(MORE_ROWS, order.length - shown), 'more row')}
        </button>
      )}
    </div>
  )
}
