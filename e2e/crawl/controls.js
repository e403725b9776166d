// Reads a snapshot, as any outside agent has to.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`
const CONTROL = new RegExp(
  String.raw`@(\d+)(?: \[([\w -]+)\])?(?: (${QUOTED}))?(?: = (${QUOTED}))?((?:${QUOTED}|[^@|"])*)`,
  'g',
)
const KINDS = {
  link: 'link',
  textbox: 'field',
  searchbox: 'field',
  spinbutton: 'field',
  combobox: 'field',
  select: 'select',
  checkbox: 'box',
  radio: 'box',
  switch: 'box',
  scrollable: 'other',
  canvas: 'other',
  file: 'other',
}

/**
 * @typedef {object} Control
 * @property {string} ref
 * @property {string} role
 * @property {'link' | 'button' | 'field' | 'select' | 'box'} kind
 * @property {string} name
 * @property {string} value
 * @property {string} details Its states and options.
 * @property {string} text All that the snapshot says of it.
 */

const unquote = (text = '""') => text.slice(1, -1).replace(/\\(.)/g, '$1')

/**
 * The controls that nothing covers, in the page's order.
 * @param {string} snapshot
 * @returns {Control[]}
 */
export function allControlsIn(snapshot) {
  const lines = snapshot.split(/^covered:/m)[0].split('\n')
  return lines
    .slice(1)
    .flatMap((line) => [...line.matchAll(CONTROL)])
    .map(([text, number, role = 'link', name, value, details]) => ({
      ref: `@${number}`,
      role,
      kind: KINDS[role] ?? 'button',
      name: unquote(name),
      value: unquote(value),
      details,
      text: text.trim(),
    }))
}

/**
 * The controls that can be used.
 * @param {string} snapshot
 */
export function controlsIn(snapshot) {
  const isLocked = ({ details }) => /\([^)]*\b(disabled|read-?only)\b/.test(details)
  return allControlsIn(snapshot).filter((control) => control.kind !== 'other' && !isLocked(control))
}

/** @param {Control} select */
export function optionsOf({ details, value }) {
  const listed = details.split(' of ').slice(1).join(' of ')
  return (listed.match(new RegExp(QUOTED, 'g')) ?? []).map(unquote).filter((option) => option !== value)
}

/** @param {string} snapshot */
export function addressOf(snapshot) {
  return URL.parse(/^v\d+ .*?(\S+:\/\/\S+)/.exec(snapshot.replace(new RegExp(QUOTED), ''))?.[1])
}
