import '@shoelace-style/shoelace/dist/shoelace.js'
import '@shoelace-style/shoelace/dist/themes/light.css'
import { WOODS } from '../support/data.js'
import { add, report, show } from '../support/scenes.js'

const options = WOODS.map((label) => `<sl-option value="${label.replace(' ', '-')}">${label}</sl-option>`).join('')

const controls = `
  <sl-select id="wood" label="Wood" value="Ash">${options}</sl-select>
  <sl-switch id="backups">Backups</sl-switch>
  <sl-switch id="audit" disabled>Audit</sl-switch>
  <sl-range id="volume" label="Volume" value="30"></sl-range>
  <sl-input id="name" label="Name"></sl-input>
  <sl-input id="arrival" label="Arrival" type="date"></sl-input>
  <sl-rating id="stars" label="Stars" value="1"></sl-rating>`

void show({ controls }, async (markup) => {
  const widgets = [...add(`<div style="display: grid; gap: 20px; width: 420px">${markup}</div>`).children]
  for (const widget of widgets) report({ [widget.id]: () => widget.checked ?? widget.value })
  await Promise.all(widgets.map((widget) => widget.updateComplete))
})
