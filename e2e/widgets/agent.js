// Plays an outside agent. It knows only what Errand's answers say, and nothing of any library.
import { allControlsIn } from '../crawl/controls.js'

/** Errand refused, or did not show what the agent needed. */
export class Miss extends Error {}

/**
 * @typedef {object} Call
 * @property {string} action
 * @property {object} args
 * @property {string} status
 * @property {string} text
 * @property {object} before The page's state.
 * @property {object} after
 */

const CURSOR = /^more:.*?cursor[ =]"?([\w:.-]*\w)/m
const WARNS_OF_GAP = /partly shown|^note:.*\b(only|part|not all|may be)\b/m

/** A target is a label, a role, or both as in a snapshot: `Volume`, `[slider]`, `[button|menuitem] Save`. */
function matching(target, text) {
  const [, roles, label] = /^(?:\[(.+?)\] ?)?(.*)$/.exec(target)
  const controls = allControlsIn(text)
    .filter(({ role }) => roles?.split('|').includes(role) ?? role !== 'scrollable')
    // A field's label may be clickable too.
    .toSorted((a, b) => (a.role === 'clickable') - (b.role === 'clickable'))
  if (!label) return controls[0]
  const words = new RegExp(`(^|\\W)${label.replace(/\W/g, '\\$&')}(\\W|$)`, 'i')
  return (
    controls.find(({ name }) => name === label) ?? controls.find(({ name, details }) => words.test(name || details))
  )
}

const cellsOf = (line) => line.split(/(?<!\\)\|/).slice(1, -1)

/**
 * @param {import('../crawl/errand.js').Errand} errand
 * @param {() => Promise<object>} readState For the record of calls. The agent never looks at it.
 */
export function createAgent(errand, readState) {
  /** @type {Call[]} */
  const calls = []

  async function call(action, args = {}) {
    const before = await readState()
    const outcome = await errand.act(action, args)
    calls.push({ action, args, status: outcome.status, text: outcome.text, before, after: await readState() })
    if (outcome.status !== 'done') throw new Miss(`${action}: ${outcome.text}`)
    return outcome
  }

  async function wholeText(action, args) {
    const pages = [(await call(action, args)).text]
    for (let cursor; (cursor = CURSOR.exec(pages.at(-1))?.[1]);) pages.push((await call(action, { cursor })).text)
    return pages.map((page) => page.replace(/\n^more:.*/m, '')).join('\n')
  }

  const look = async () => (await call('snapshot', { full: true, budget: 0 })).text

  async function control(target) {
    const found = matching(target, await look())
    if (!found) throw new Miss(`The snapshot has no ${target}.`)
    return found
  }

  const refOf = async (target) => (/^(@\d+|\d+,\d+)$/.test(target) ? target : (await control(target)).ref)
  const on = async (action, target, args) =>
    (await call(action, { target: target && (await refOf(target)), ...args })).text

  /** The cells of the table row that has a cell with just this text, and of every row that `find` shows with it. */
  async function row(text) {
    const lines = (await call('find', { text })).text.split('\n').filter((line) => line.startsWith('|'))
    const holds = (words) => (cell) =>
      cell.replace(/@\d+ \[text\]/, '').trim() === words || allControlsIn(`\n${cell}`)[0]?.name === words
    const cells = lines.map(cellsOf).find((each) => each.some(holds(text)))
    if (!cells) throw new Miss(`find gave no row for ${text}.`)
    return { cells, others: lines.map(cellsOf) }
  }

  const you = {
    look,
    control,
    click: (target, options) => on('click', target, options),
    hover: (target) => on('hover', target),
    check: (target, checked = true) => on('check', target, { checked }),
    fill: (target, text) => on('fill', target, { text }),
    select: (target, text) => on('select', target, { text }),
    type: (text, target) => on('type', target, { text }),
    press: (key, target, times) => on('press', target, { key, times }),
    scroll: (target, direction, pixels) => on('scroll', target, { direction, pixels }),
    drag: async (target, to, through) => on('drag', target, { to, through }),
    act: async (intent, text) => (await call('act', { intent, text })).text,
    find: async (text, options) => (await call('find', { text, ...options })).text,

    /** The value that the snapshot gives a control. */
    async value(target) {
      const { value, text } = await control(target)
      if (!value) throw new Miss(`The snapshot gives no value: ${text}`)
      return value
    },

    /** Whether the snapshot gives a control this state, such as "checked". */
    async is(target, state) {
      return new RegExp(`[(,] ?(${state})[,)]`).test((await control(target)).details)
    },

    /** The point at a fraction of a control's width and height, moved by some pixels. */
    async point(target, [right, down] = [0, 0], [across, along] = [0.5, 0.5]) {
      const { x, y, width, height } = (await call('get-ref', { target: await refOf(target) })).data.box
      return [x + width * across + right, y + height * along + down].map(Math.round).join()
    },

    /** The text of a control or of the page. Where Errand says that some is missing, that is a miss. */
    async read(target) {
      const text = await wholeText('read', { target: target && (await refOf(target)) })
      if (WARNS_OF_GAP.test(text)) throw new Miss(`read: ${WARNS_OF_GAP.exec(text)[0]}`)
      return text
    },

    /** The ref in a grid's cell, by the text of another cell in its row and by its column's heading. */
    async cell(rowText, column) {
      const { cells, others } = await row(rowText)
      const isHeading = (cell) => cell.includes(column)
      const cell = cells[others.find((each) => each.some(isHeading))?.findIndex(isHeading)]
      const ref = /@\d+/.exec(cell)?.[0]
      if (!ref) throw new Miss(`find gave no ref under ${column} for ${rowText}.`)
      return ref
    },

    /** The ref of a control in a table's row. */
    async inRow(rowText, target) {
      const found = matching(target, `\n${(await row(rowText)).cells.join('|')}`)
      if (!found) throw new Miss(`find gave no ${target} for ${rowText}.`)
      return found.ref
    },

    /** Every row of the page's table, as records. Unless Errand calls them complete, that is a miss. */
    async rows() {
      const { data, text } = await call('extract', { all: true })
      if (!data.complete) throw new Miss(`The rows are not called complete: ${text.split('\n')[0]}`)
      return data.rows
    },

    /** Takes the steps in turn. Each is the name of one of these commands, then its arguments. */
    async do(...steps) {
      let answer
      for (const [command, ...args] of steps) answer = await you[command](...args)
      return answer
    },
  }
  return { you, calls }
}

/** @typedef {ReturnType<typeof createAgent>['you']} Agent */
