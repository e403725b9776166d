import * as M from '@mantine/core'
import '@mantine/core/styles.css'
import { DateInput, TimePicker } from '@mantine/dates'
import '@mantine/dates/styles.css'
import { COLOURS, WOODS } from '../support/data.js'
import { showComponents, useReported } from '../support/react.jsx'

const options = (labels) => labels.map((label) => ({ label, value: label, disabled: label === 'Teak' }))

function Toggle({ label, isOn }) {
  const { value, onChange } = useReported(label.toLowerCase(), isOn)
  return <M.Switch label={label} checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
}

function Selects() {
  return (
    <M.MantineProvider>
      <M.Select label="Wood" data={options(WOODS)} {...useReported('wood', 'Ash')} />
      <M.MultiSelect label="Colours" data={COLOURS} searchable {...useReported('colours', ['Red'])} />
    </M.MantineProvider>
  )
}

function Controls() {
  return (
    <M.MantineProvider>
      <Toggle label="Alerts" isOn />
      <Toggle label="Backups" isOn={false} />
      <M.Slider thumbLabel="Volume" {...useReported('volume', 30)} />
      <M.NumberInput label="Budget" prefix="$" thousandSeparator="," {...useReported('budget', 50)} />
    </M.MantineProvider>
  )
}

function Pickers() {
  return (
    <M.MantineProvider>
      <DateInput label="Departure" {...useReported('departure', '2027-05-10')} />
      <TimePicker
        label="Pickup"
        hoursInputLabel="Pickup hours"
        minutesInputLabel="Pickup minutes"
        {...useReported('pickup', '')}
      />
    </M.MantineProvider>
  )
}

void showComponents({ selects: Selects, controls: Controls, pickers: Pickers })
