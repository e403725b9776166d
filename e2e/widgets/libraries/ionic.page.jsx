import '@ionic/core/css/ionic.bundle.css'
import { defineCustomElements } from '@ionic/core/loader'
import { COLOURS, WOODS } from '../support/data.js'
import { add, report, show } from '../support/scenes.js'

const options = (labels) =>
  labels
    .map((label) => `<ion-select-option ${label === 'Teak' ? 'disabled' : ''}>${label}</ion-select-option>`)
    .join('')
const items = (...controls) => controls.map((control) => `<ion-item>${control}</ion-item>`).join('')

const selects = items(
  `<ion-select id="wood" label="Wood" value="Ash">${options(WOODS)}</ion-select>`,
  `<ion-select id="colours" label="Colours" multiple>${options(COLOURS)}</ion-select>`,
  `<ion-select id="finish" label="Finish" value="Ash" disabled>${options(WOODS)}</ion-select>`,
  `<ion-select id="frame" label="Frame" interface="popover">${options(WOODS)}</ion-select>`,
  `<ion-select id="trim" label="Trim" interface="action-sheet">${options(COLOURS)}</ion-select>`,
)

const controls = items(
  '<ion-toggle id="alerts" checked>Alerts</ion-toggle>',
  '<ion-toggle id="backups">Backups</ion-toggle>',
  '<ion-toggle id="audit" disabled>Audit</ion-toggle>',
  '<ion-checkbox id="terms">Terms</ion-checkbox>',
  `<ion-radio-group id="delivery" value="Post">
    <ion-radio value="Post">Post</ion-radio> <ion-radio value="Courier">Courier</ion-radio>
  </ion-radio-group>`,
  '<ion-range id="volume" label="Volume" value="30"></ion-range>',
  '<ion-input id="name" label="Name"></ion-input>',
  '<ion-textarea id="notes" label="Notes"></ion-textarea>',
  '<ion-input id="account" label="Account" value="A-1" readonly></ion-input>',
  `<ion-segment id="view" value="List">
    <ion-segment-button value="List">List</ion-segment-button><ion-segment-button value="Board">Board</ion-segment-button>
  </ion-segment>`,
)

const calendar = '<ion-datetime id="day" presentation="date" locale="en-US" value="2027-05-10"></ion-datetime>'

void show({ selects, controls, calendar }, async (markup) => {
  const app = add(`<ion-app><ion-content>${markup}</ion-content></ion-app>`)
  const widgets = [...app.querySelectorAll('[id]')]
  for (const widget of widgets) {
    if (widget.id === 'colours') widget.value = ['Red']
    report({ [widget.id]: () => widget.checked ?? widget.value })
  }
  await defineCustomElements(window)
  await app.componentOnReady()
})
