import Select from 'react-select'
import AsyncSelect from 'react-select/async'
import { COLOURS, searchCities, WOODS } from '../support/data.js'
import { showComponents, useReported } from '../support/react.jsx'

const option = (label) => ({ label, value: label })
const labelsOf = (chosen) => (Array.isArray(chosen) ? chosen.map(labelsOf) : chosen.label)
const loadOptions = async (text) => (await searchCities(text)).map(option)

function Field({ label, initial, Control = Select, ...props }) {
  const name = label.toLowerCase()
  return (
    <div>
      <label htmlFor={name}>{label}</label>
      <Control inputId={name} {...useReported(name, initial, labelsOf)} {...props} />
    </div>
  )
}

const Selects = () => (
  <>
    <Field label="Wood" initial={option('Ash')} options={WOODS.map(option)} />
    <Field label="Colours" initial={[option('Red')]} options={COLOURS.map(option)} isMulti />
    <Field label="City" initial={null} Control={AsyncSelect} loadOptions={loadOptions} />
  </>
)

void showComponents({ selects: Selects })
