import * as A from 'antd'
import dayjs from 'dayjs'
import { useState } from 'react'
import { COLOURS, DEPOTS, REGIONS, searchCities, stock, WOODS } from '../support/data.js'
import { showComponents, useReported } from '../support/react.jsx'

const options = (labels) => labels.map((value) => ({ value, disabled: value === 'Teak' }))
const byEvent = ({ value, onChange }) => ({ value, onChange: (event) => onChange(event.target.value) })
const ticked = ({ value, onChange }) => ({ checked: value, onChange: (event) => onChange(event.target.checked) })
const day = (moment) => moment.format('YYYY-MM-DD')

/** A labelled control, whose value is reported under its label in lower case. */
function Field({ label, as: Control, initial, describe, bind = (held) => held, ...props }) {
  const id = label.toLowerCase()
  return (
    <A.Form.Item label={label} htmlFor={id} style={{ margin: 0 }}>
      <Control id={id} {...props} {...bind(useReported(id, initial, describe))} />
    </A.Form.Item>
  )
}

function Selects() {
  const [found, setFound] = useState([])
  const search = { filterOption: false, onSearch: (text) => void searchCities(text).then(setFound) }
  return (
    <>
      <Field label="Wood" as={A.Select} initial="Ash" options={options(WOODS)} />
      <Field label="Colours" as={A.Select} initial={['Red']} mode="multiple" options={options(COLOURS)} />
      <Field label="Finish" as={A.Select} initial="Ash" disabled options={options(WOODS)} />
      <Field label="Depot" as={A.Select} options={options(DEPOTS)} />
      <Field label="City" as={A.Select} showSearch={search} options={options(found)} />
      <Field label="Region" as={A.TreeSelect} treeData={REGIONS} />
      <Field label="Market" as={A.Cascader} options={REGIONS} />
    </>
  )
}

const Controls = () => (
  <>
    <Field label="Alerts" as={A.Switch} initial={true} />
    <Field label="Backups" as={A.Switch} initial={false} />
    <Field label="Audit" as={A.Switch} initial={false} disabled />
    <A.Checkbox {...ticked(useReported('terms', false))}>Terms</A.Checkbox>
    <Field
      label="Delivery"
      as={A.Radio.Group}
      initial="Post"
      bind={byEvent}
      optionType="button"
      options={['Post', 'Courier']}
    />
    <Field label="Volume" as={A.Slider} initial={30} ariaLabelForHandle="Volume" />
    <Field label="Quantity" as={A.InputNumber} initial={1} min={1} max={20} />
    <Field label="Name" as={A.Input} initial="" bind={byEvent} />
    <Field label="Notes" as={A.Input.TextArea} initial="" bind={byEvent} />
    <Field label="Account" as={A.Input} initial="A-1" bind={byEvent} readOnly />
  </>
)

const Pickers = () => (
  <>
    <Field label="Arrival" as={A.DatePicker} describe={day} />
    <Field label="Departure" as={A.DatePicker} initial={dayjs('2027-05-10')} describe={day} format="DD/MM/YYYY" />
    <Field label="Pickup" as={A.TimePicker} describe={(moment) => moment.format('HH:mm')} format="HH:mm" />
  </>
)

const COLUMNS = ['Item', 'Wood', 'Price'].map((title) => ({ title, dataIndex: title, width: 120 }))

function Table(props) {
  const { value, onChange } = useReported('selected', [])
  const rowSelection = { selectedRowKeys: value, onChange, columnWidth: 40 }
  return <A.Table size="small" rowKey="Item" columns={COLUMNS} rowSelection={rowSelection} {...props} />
}

void showComponents({
  selects: Selects,
  controls: Controls,
  pickers: Pickers,
  table: () => <Table dataSource={stock(47)} />,
  virtual: () => <Table dataSource={stock(120)} virtual pagination={false} scroll={{ x: 400, y: 360 }} />,
})
