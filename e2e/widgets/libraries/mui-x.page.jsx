import { DataGrid, useGridApiRef } from '@mui/x-data-grid'
import { DatePicker, DateTimePicker, LocalizationProvider, TimePicker } from '@mui/x-date-pickers'
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs'
import dayjs from 'dayjs'
import { editsIn, sales, stock, WOODS } from '../support/data.js'
import { showComponents, useReported } from '../support/react.jsx'
import { report } from '../support/scenes.js'

globalThis.__MUI_X_TELEMETRY_DISABLED__ = true

const useMoment = (name, initial, format) => useReported(name, initial && dayjs(initial), (day) => day.format(format))

const Pickers = () => (
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <DatePicker label="Arrival" {...useMoment('arrival', null, 'YYYY-MM-DD')} />
    <DatePicker label="Departure" {...useMoment('departure', '2027-05-10', 'YYYY-MM-DD')} />
    <DatePicker label="Booked" readOnly {...useMoment('booked', '2027-01-02', 'YYYY-MM-DD')} />
    <TimePicker label="Pickup" {...useMoment('pickup', null, 'HH:mm')} />
    <DateTimePicker label="Deadline" {...useMoment('deadline', null, 'YYYY-MM-DD HH:mm')} />
  </LocalizationProvider>
)

const STOCK = stock(130)
const STOCK_COLUMNS = [
  { field: 'Item', width: 160 },
  { field: 'Wood', width: 160, editable: true, type: 'singleSelect', valueOptions: WOODS },
  { field: 'Price', width: 160, editable: true, type: 'number' },
]
const SALES = sales(30)
const SALES_COLUMNS = Object.keys(SALES[0]).map((field) => ({ field, width: 150 }))
const firstValue = (record) => Object.values(record)[0]

const Grid = (props) => (
  <div style={{ height: 420, width: 760 }}>
    <DataGrid checkboxSelection disableRowSelectionOnClick getRowId={firstValue} {...props} />
  </div>
)

function Stock() {
  const api = useGridApiRef()
  report({
    edits: () => editsIn([...api.current.getRowModels().values()]),
    selected: () => [...api.current.getSelectedRows().keys()],
    sorted: () => api.current.getSortModel().map(({ field, sort }) => `${field} ${sort}`),
  })
  return <Grid apiRef={api} rows={STOCK} columns={STOCK_COLUMNS} />
}

void showComponents({ pickers: Pickers, grid: Stock, wide: () => <Grid rows={SALES} columns={SALES_COLUMNS} /> })
