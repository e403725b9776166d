import Handsontable from 'handsontable'
import { editsIn, sales, stock, WOODS } from '../support/data.js'
import { add, report, show } from '../support/scenes.js'

// The key is checked in the page, with no request.
const draw = (data, options) =>
  new Handsontable(add('<div></div>'), {
    licenseKey: 'non-commercial-and-evaluation',
    data,
    colHeaders: Object.keys(data[0]),
    rowHeaders: true,
    colWidths: 140,
    height: 420,
    width: 760,
    ...options,
  })

function grid() {
  const columns = [
    { data: 'Item', readOnly: true },
    { data: 'Wood', type: 'dropdown', source: WOODS },
    { data: 'Price', type: 'numeric' },
  ]
  const table = draw(stock(100), { columns, columnSorting: true })
  const sorts = () => table.getPlugin('columnSorting').getSortConfig()
  report({
    edits: () => editsIn(table.getSourceData()),
    sorted: () => sorts().map(({ column, sortOrder }) => `${columns[column].data} ${sortOrder}`),
  })
}

function short() {
  const table = draw(stock(4), { contextMenu: ['row_above', 'remove_row'] })
  report({ items: () => table.getDataAtCol(0) })
}

void show({ grid, short, wide: () => draw(sales(30), { fixedColumnsStart: 1 }) })
