import { TabulatorFull } from 'tabulator-tables'
import 'tabulator-tables/dist/css/tabulator.css'
import { editsIn, sales, stock, WOODS } from '../support/data.js'
import { add, report, show } from '../support/scenes.js'

function draw(options) {
  const table = new TabulatorFull(add('<div style="width: 760px"></div>'), { height: 420, ...options })
  return new Promise((resolve) => table.on('tableBuilt', () => resolve(table)))
}

const column = (field, options) => ({ title: field, field, width: 150, ...options })

async function grid(options) {
  const columns = [
    column('Item'),
    column('Wood', { editor: 'list', editorParams: { values: WOODS } }),
    column('Price', { editor: 'number' }),
  ]
  const table = await draw({ data: stock(100), columns, ...options })
  report({
    edits: () => editsIn(table.getData()),
    sorted: () => table.getSorters().map(({ field, dir }) => `${field} ${dir}`),
  })
}

function wide() {
  const data = sales(30)
  return draw({ data, columns: Object.keys(data[0]).map((field) => column(field)), renderHorizontal: 'virtual' })
}

void show({ grid, paged: () => grid({ pagination: true, paginationSize: 12, paginationCounter: 'rows' }), wide })
