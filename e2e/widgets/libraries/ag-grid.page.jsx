import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community'
import { editsIn, sales, stock, WOODS } from '../support/data.js'
import { add, report, show } from '../support/scenes.js'

ModuleRegistry.registerModules([AllCommunityModule])

const draw = (options) =>
  new Promise((resolve) => {
    const onFirstDataRendered = ({ api }) => resolve(api)
    createGrid(add('<div style="height: 440px; width: 760px"></div>'), { ...options, onFirstDataRendered })
  })

async function grid(options) {
  const columnDefs = [
    { field: 'Item', filter: true, floatingFilter: true },
    { field: 'Wood', editable: true, cellEditor: 'agSelectCellEditor', cellEditorParams: { values: WOODS } },
    { field: 'Price', editable: true },
  ]
  const rowData = stock(100)
  const api = await draw({ columnDefs, rowData, rowSelection: { mode: 'multiRow' }, ...options })
  report({
    edits: () => editsIn(rowData),
    selected: () => api.getSelectedRows().map(({ Item }) => Item),
    sorted: () => api.getColumnState().flatMap(({ colId, sort }) => (sort ? `${colId} ${sort}` : [])),
    shown: () => api.getDisplayedRowCount(),
  })
}

function wide() {
  const rowData = sales(30)
  const columnDefs = Object.keys(rowData[0]).map((field) => ({ field, pinned: field === 'Shop', width: 150 }))
  return draw({ rowData, columnDefs })
}

void show({ grid, paged: () => grid({ pagination: true, paginationPageSize: 20 }), wide })
