import * as M from '@mui/material'
import { useState } from 'react'
import { CITIES, COLOURS, DEPOTS, searchCities, stock, WOODS } from '../support/data.js'
import { showComponents, useReported } from '../support/react.jsx'

const byEvent = ({ value, onChange }) => ({ value, onChange: (event) => onChange(event.target.value) })
const bySecond = ({ value, onChange }) => ({ value, onChange: (_, next) => onChange(next) })
const ticked = ({ value, onChange }) => ({ checked: value, onChange: (_, next) => onChange(next) })
const field = (label) => (params) => <M.TextField {...params} label={label} />
const items = (labels) =>
  labels.map((label) => (
    <M.MenuItem key={label} value={label} disabled={label === 'Teak'}>
      {label}
    </M.MenuItem>
  ))

const Selects = () => (
  <>
    <M.TextField select label="Wood" {...byEvent(useReported('wood', 'Ash'))}>
      {items(WOODS)}
    </M.TextField>
    <M.TextField
      select
      label="Colours"
      slotProps={{ select: { multiple: true } }}
      {...byEvent(useReported('colours', ['Red']))}
    >
      {items(COLOURS)}
    </M.TextField>
    <M.TextField select disabled label="Finish" {...byEvent(useReported('finish', 'Ash'))}>
      {items(WOODS)}
    </M.TextField>
  </>
)

function Autocompletes() {
  const [found, setFound] = useState([])
  return (
    <>
      <M.Autocomplete options={DEPOTS} renderInput={field('Depot')} {...bySecond(useReported('depot', 'Depot 2'))} />
      <M.Autocomplete
        multiple
        options={CITIES}
        renderInput={field('Stops')}
        {...bySecond(useReported('stops', ['Bern']))}
      />
      <M.Autocomplete
        options={found}
        onInputChange={(_, text) => void searchCities(text).then(setFound)}
        renderInput={field('City')}
        {...bySecond(useReported('city', null))}
      />
    </>
  )
}

const Controls = () => (
  <>
    <M.FormControlLabel label="Alerts" control={<M.Switch {...ticked(useReported('alerts', true))} />} />
    <M.FormControlLabel label="Backups" control={<M.Switch {...ticked(useReported('backups', false))} />} />
    <M.FormControlLabel label="Audit" disabled control={<M.Switch {...ticked(useReported('audit', false))} />} />
    <M.FormControlLabel label="Terms" control={<M.Checkbox {...ticked(useReported('terms', false))} />} />
    <M.RadioGroup row aria-label="Delivery" {...byEvent(useReported('delivery', 'Post'))}>
      <M.FormControlLabel label="Post" value="Post" control={<M.Radio />} />
      <M.FormControlLabel label="Courier" value="Courier" control={<M.Radio />} />
    </M.RadioGroup>
    <M.Slider aria-label="Volume" {...bySecond(useReported('volume', 30))} />
    <M.Rating {...bySecond(useReported('stars', 2))} />
    <M.TextField label="Name" {...byEvent(useReported('name', ''))} />
    <M.TextField label="Notes" multiline {...byEvent(useReported('notes', ''))} />
    <M.TextField
      label="Account"
      slotProps={{ input: { readOnly: true } }}
      {...byEvent(useReported('account', 'A-1'))}
    />
  </>
)

function Table() {
  const [page, setPage] = useState(0)
  const row = (cells) => (
    <M.TableRow key={cells[0]}>
      {cells.map((cell) => (
        <M.TableCell key={cell}>{cell}</M.TableCell>
      ))}
    </M.TableRow>
  )
  const records = stock(34).slice(page * 10, page * 10 + 10)
  return (
    <>
      <M.Table size="small">
        <M.TableHead>{row(Object.keys(records[0]))}</M.TableHead>
        <M.TableBody>{records.map((record) => row(Object.values(record)))}</M.TableBody>
      </M.Table>
      <M.Pagination count={4} page={page + 1} onChange={(_, next) => setPage(next - 1)} />
    </>
  )
}

void showComponents({ selects: Selects, autocompletes: Autocompletes, controls: Controls, table: Table })
