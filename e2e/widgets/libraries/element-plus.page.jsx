import * as E from 'element-plus'
import 'element-plus/dist/index.css'
import { computed, createApp, h, ref } from 'vue'
import { COLOURS, DEPOTS, REGIONS, searchCities, stock, WOODS } from '../support/data.js'
import { report, root, show } from '../support/scenes.js'

const options = (labels) => labels.map((label) => ({ label, value: label, disabled: label === 'Teak' }))

/** The properties that bind a control to a value, which the page reports. */
function model(name, initial) {
  const value = ref(initial)
  report({ [name]: () => JSON.parse(JSON.stringify(value.value ?? null)) })
  return () => ({ modelValue: value.value, 'onUpdate:modelValue': (next) => (value.value = next) })
}

/** A labelled control, whose value is reported under its label in lower case. */
function field(label, control, initial, props = () => ({})) {
  const bound = model(label.toLowerCase(), initial)
  return () => h(E.ElFormItem, { label }, () => h(control, { ...bound(), ...props() }))
}

function selects() {
  const found = ref([])
  const remoteMethod = (text) => void searchCities(text).then((cities) => (found.value = cities))
  return [
    field('Wood', E.ElSelect, 'Ash', () => ({ options: options(WOODS) })),
    field('Colours', E.ElSelect, ['Red'], () => ({ multiple: true, options: options(COLOURS) })),
    field('Finish', E.ElSelect, 'Ash', () => ({ disabled: true, options: options(WOODS) })),
    field('Depot', E.ElSelectV2, undefined, () => ({ options: options(DEPOTS) })),
    field('City', E.ElSelect, undefined, () => ({
      filterable: true,
      remote: true,
      remoteMethod,
      options: options(found.value),
    })),
    field('Region', E.ElTreeSelect, undefined, () => ({ data: REGIONS })),
    field('Market', E.ElCascader, undefined, () => ({ options: REGIONS })),
  ]
}

function controls() {
  const terms = model('terms', false)
  return [
    field('Alerts', E.ElSwitch, true),
    field('Backups', E.ElSwitch, false),
    field('Audit', E.ElSwitch, false, () => ({ disabled: true })),
    () => h(E.ElCheckbox, { label: 'Terms', ...terms() }),
    field('Delivery', E.ElRadioGroup, 'Post', () => ({ options: options(['Post', 'Courier']) })),
    field('Volume', E.ElSlider, 30),
    field('Seats', E.ElInputNumber, 1, () => ({ min: 1, max: 5 })),
    field('Name', E.ElInput, ''),
    field('Notes', E.ElInput, '', () => ({ type: 'textarea' })),
    field('Account', E.ElInput, 'A-1', () => ({ readonly: true })),
  ]
}

const pickers = () => [
  field('Arrival', E.ElDatePicker, null, () => ({ valueFormat: 'YYYY-MM-DD' })),
  field('Departure', E.ElDatePicker, '2027-05-10', () => ({ valueFormat: 'YYYY-MM-DD', format: 'DD/MM/YYYY' })),
  field('Pickup', E.ElTimePicker, null, () => ({ valueFormat: 'HH:mm', format: 'HH:mm' })),
]

function table() {
  const page = ref(1)
  const data = computed(() => stock(47).slice((page.value - 1) * 10, page.value * 10))
  const columns = () => ['Item', 'Wood', 'Price'].map((label) => h(E.ElTableColumn, { label, prop: label }))
  const turn = (next) => (page.value = next)
  return [
    () => h(E.ElTable, { data: data.value }, columns),
    () =>
      h(E.ElPagination, {
        total: 47,
        layout: 'total, prev, pager, next',
        currentPage: page.value,
        'onUpdate:currentPage': turn,
      }),
  ]
}

function virtual() {
  const columns = ['Item', 'Wood', 'Price'].map((title) => ({ title, key: title, dataKey: title, width: 140 }))
  const data = stock(120)
  return [() => h(E.ElTableV2, { columns, data, width: 440, height: 400 })]
}

void show({ selects, controls, pickers, table, virtual }, (scene) => {
  const parts = scene()
  const render = () => h(E.ElForm, { labelWidth: 90, style: 'width: 480px' }, () => parts.map((part) => part()))
  createApp({ render }).mount(root)
})
