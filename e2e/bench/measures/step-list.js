import { CORPUS } from '../pages.js'
import { FIELDS, LATE_RESULT } from '../site/own-pages.js'

/**
 * @typedef {object} Step
 * @property {string} page
 * @property {Record<string, string>} [store] Goes into localStorage before the page opens.
 * @property {() => unknown} [prepare] Runs in the page, before the tool reads it.
 * @property {(tool: import('../tools/tools.js').Tool, find: Find) => () => Promise<string>} aim Gives the call to time.
 * @property {() => string} effect Runs in the page, and gives the state that the step changes.
 * @property {string} expected Part of that state afterwards, and not before.
 * @property {string} news What the tool's reply must hold to have shown the new state.
 *
 * @typedef {(role: string, name?: RegExp) => import('../tools/tools.js').Control[]} Find
 */

/** @returns {Step['aim']} */
const clicking =
  (role, name, index = 0) =>
  (tool, find) => {
    const { ref } = find(role, name).at(index)
    return () => tool.click(ref)
  }

const visibleText = () => document.body.innerText

/** @param {string} text */
const showing = (text) => ({ effect: visibleText, expected: text, news: text })

/** @type {Record<string, Step>} */
export const STEPS = {
  'Click, small page': {
    page: CORPUS.todomvc,
    store: { 'react-todos': JSON.stringify([{ id: '1', title: 'Buy milk', completed: false }]) },
    aim: clicking('checkbox', undefined, -1),
    ...showing('Clear completed'),
  },
  'Click, dashboard': {
    page: CORPUS['lte-dashboard'],
    prepare: async () => {
      const splash = document.querySelector('.preloader')
      while (splash.offsetHeight > 0) await new Promise((resolve) => setTimeout(resolve, 50))
    },
    aim: clicking('link', /^\W*15$/),
    ...showing('friend requests'),
  },
  'Click, table pager': {
    page: CORPUS['lte-tables'],
    prepare: () => document.querySelector('.pagination').scrollIntoView({ block: 'end', behavior: 'instant' }),
    aim: clicking('link', /^Next$/),
    ...showing('Showing 11 to 20'),
  },
  'Fill six fields': {
    page: '/own/form',
    aim(tool, find) {
      const fields = Object.entries(FIELDS).map(([name, text]) => ({ ...find('textbox', RegExp(name))[0], text }))
      return () => tool.fill(fields)
    },
    effect: () => [...document.querySelectorAll('input')].map(({ value }) => value).join(),
    expected: Object.values(FIELDS).join(),
    news: FIELDS.Postcode,
  },
}

/** @type {Record<string, Step>} */
export const LATE_STEPS = {
  'After a 300 ms request': { page: '/own/late-request', aim: clicking('button'), ...showing(LATE_RESULT) },
  'After a 300 ms timer': { page: '/own/late-timer', aim: clicking('button'), ...showing(LATE_RESULT) },
}
