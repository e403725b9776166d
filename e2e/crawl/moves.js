// Chooses each input from the controls on the page and the input before it.
import { drawing } from '../apps/support/stage.js'

/**
 * @typedef {import('./controls.js').Control} Control
 * @typedef {{ action: string, args: object, control: Control }} Move A `select` is given its option later.
 */

/** How often each kind of control is chosen, however many of them the page has. */
const KINDS = Object.entries({ button: 4, link: 3, field: 2, box: 2, select: 1 }).flatMap(([kind, share]) =>
  Array(share).fill(kind),
)
const BULK_MENU = /action|role|picked/i

/**
 * No text is a command, and no address is outside the app, because a field may be a terminal or a webhook.
 * @param {Control} field
 * @param {number} number
 * @param {string} origin
 */
function textFor({ role, name }, number, origin) {
  if (role === 'spinbutton') return `${1 + (number % 9)}`
  if (/e-?mail|^(to|b?cc)$|recipient/i.test(name)) return `person${number}@example.test`
  if (/url|website|link/i.test(name)) return `${origin}/page${number}`
  if (/search|filter/i.test(name)) return ['ma', 'to', 'rye'][number % 3]
  return `note${number}`
}

/**
 * An empty field that the button's form probably needs.
 * @param {Control} button
 * @param {Control[]} controls
 */
function requiredBefore(button, controls) {
  if (button.kind !== 'button') return undefined
  const earlier = controls.slice(0, controls.indexOf(button))
  const form = earlier.slice(earlier.findLastIndex(({ kind }) => kind === 'button') + 1)
  return form.find(({ kind, value, details }) => kind === 'field' && !value && /\brequired\b/.test(details))
}

/**
 * @param {number} seed
 * @param {string} origin
 */
export function chooser(seed, origin) {
  const draw = drawing(seed)
  let draws = 0
  const below = (limit) => draw(`${draws++}`, 0, limit - 1)
  const chance = (percent) => below(100) < percent
  const pick = (list) => (list.length > 0 ? list[below(list.length)] : undefined)
  const ofKind = (controls, wanted) => controls.filter(({ kind }) => kind === wanted)
  const uses = new Map()
  const keyOf = ({ role, name }) => `${role} ${name.replace(/\d+/g, '')}`
  const usesOf = (control) => uses.get(keyOf(control)) ?? 0

  /** @param {Control[]} controls */
  function leastUsed(controls) {
    const kind = pick(KINDS.filter((each) => ofKind(controls, each).length > 0))
    const fewest = Math.min(...ofKind(controls, kind).map(usesOf))
    return pick(ofKind(controls, kind).filter((control) => usesOf(control) === fewest))
  }

  /**
   * What a person would use next, to finish what the last input began.
   * @param {Control[]} controls
   * @param {Move} last
   */
  function sequel(controls, { action, control }) {
    const place = controls.findIndex(({ ref }) => ref === control.ref)
    if (place < 0) return undefined
    const later = controls.slice(place + 1)
    const buttons = ofKind(controls, 'button')
    const nextButton = ofKind(later, 'button')[0]
    const saving = buttons.filter(({ name }) => /^(save|send|update|create|add|post|submit|commit|done)/i.test(name))
    if (action === 'fill' && chance(30)) return ofKind(later, 'field')[0]
    const bulkMenu = pick(ofKind(controls, 'select').filter(({ name }) => BULK_MENU.test(name)))
    if (action === 'check' && bulkMenu) return bulkMenu
    if (action === 'select' && BULK_MENU.test(control.name)) return nextButton
    if (['fill', 'select', 'check'].includes(action)) return (chance(50) && pick(saving)) || nextButton
    return undefined
  }

  /** @returns {Move} */
  function moveOn(control) {
    uses.set(keyOf(control), usesOf(control) + 1)
    const target = control.ref
    // A snapshot does not say whether a combobox takes text.
    const isMenu = control.role === 'combobox' && chance(70)
    const [action, args] = {
      field: ['fill', { text: textFor(control, below(1000), origin) }],
      select: ['select'],
      box: ['check', { checked: control.role === 'radio' || !/\bchecked\b/.test(control.details) }],
    }[isMenu ? 'button' : control.kind] ?? ['click']
    return { action, args: { target, ...args }, control }
  }

  return {
    pick,
    /**
     * @param {Control[]} controls
     * @param {{ move: Move, controls: Control[] }} [last] The input before, and what it was chosen from.
     * @returns {Move | undefined}
     */
    next(controls, last) {
      const { action, control: used } = last?.move ?? {}
      if (action === 'fill' && controls.some(({ ref }) => ref === used.ref) && chance(35))
        return { action: 'press', args: { key: 'Enter', target: used.ref }, control: used }
      // These are the controls of a menu or dialog that has just opened.
      const revealed = controls.filter(({ ref }) => !last?.controls.some((old) => old.ref === ref))
      const control =
        (last && chance(85) && sequel(controls, last.move)) ||
        (chance(75) && leastUsed(revealed)) ||
        leastUsed(controls)
      return control && moveOn((chance(85) && requiredBefore(control, controls)) || control)
    },
  }
}
