import { CODE, program } from './data.js'
import { add, report, show } from './scenes.js'

const FRAME = 'width: 640px; height: 300px; border: 1px solid'

/** @param {(place: HTMLElement, text: string, isReadOnly: boolean) => () => string} create It gives a way to ask for the text. */
export function showCodeEditor(create) {
  const scenes = { short: ['let a = 1', false], long: [program(400), false], locked: [CODE, true] }
  return show(scenes, (scene) => report({ text: create(add(`<div style="${FRAME}"></div>`), ...scene) }))
}

/**
 * @param {(place: HTMLElement, paragraphs: string[], isReadOnly: boolean) => { lines: () => string[], bold: () => string }} create
 * It gives ways to ask for the text of each line, and for the bold text.
 */
export function showRichEditor(create) {
  const draw = (isReadOnly) => {
    const place = add('<div style="width: 640px; border: 1px solid"></div>')
    report(create(place, ['Dear team,', 'The order ships by Friday.'], isReadOnly))
  }
  return show({ letter: false, locked: true }, draw)
}

/** Adds a toolbar button that leaves the selection where it is. */
export function addTool(place, label, run) {
  const button = Object.assign(document.createElement('button'), { textContent: label })
  button.addEventListener('mousedown', (event) => event.preventDefault())
  button.addEventListener('click', run)
  place.before(button)
}
