import { createApp, h, ref } from 'vue'
import { components as V, createVuetify } from 'vuetify/dist/vuetify.esm.js'
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg'
import 'vuetify/dist/vuetify.css'
import { COLOURS, DEPOTS, stock, WOODS } from '../support/data.js'
import { report, root, show } from '../support/scenes.js'

/** A labelled control, whose value is reported under its label in lower case. */
function field(label, control, initial, props, describe = (value) => JSON.parse(JSON.stringify(value))) {
  const value = ref(initial)
  report({ [label.toLowerCase()]: () => describe(value.value) })
  const update = (next) => (value.value = next)
  return () => h(control, { label, modelValue: value.value, 'onUpdate:modelValue': update, ...props })
}

const selects = () => [
  field('Wood', V.VSelect, 'Ash', { items: WOODS }),
  field('Colours', V.VSelect, ['Red'], { items: COLOURS, multiple: true, chips: true }),
  field('Depot', V.VAutocomplete, null, { items: DEPOTS }),
]

const controls = () => [
  field('Alerts', V.VSwitch, true),
  field('Backups', V.VSwitch, false),
  field('Volume', V.VSlider, 30, { step: 1 }),
  field('Departure', V.VDateInput, new Date(2027, 4, 10), {}, (date) => date?.toLocaleDateString('sv')),
]

function table() {
  const items = stock(47)
  return [() => h(V.VDataTable, { items })]
}

void show({ selects, controls, table }, (scene) => {
  const parts = scene()
  const render = () =>
    h(V.VApp, () =>
      h(
        'div',
        { style: 'width: 720px' },
        parts.map((part) => part()),
      ),
    )
  createApp({ render })
    .use(createVuetify({ icons: { aliases, sets: { mdi } } }))
    .mount(root)
})
