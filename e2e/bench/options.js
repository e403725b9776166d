import { parseArgs } from 'node:util'
import { SetupError } from '../../scripts/setup/output.js'
import { CORPUS } from './pages.js'
import { UNTUNED } from './untuned-pages.js'

/**
 * @typedef {object} Selection
 * @property {import('./tools/tools.js').Form[]} forms
 * @property {Record<string, string>} pages
 * @property {number} [repeats]
 *
 * @typedef {(selection: Selection) => Promise<import('./report.js').Result>} Measure
 */

const MEASURES = ['snapshots', 'steps', 'start', 'cli', 'scale', 'keeps']
const TOOLS = ['errand', 'pw', 'cdt', 'ab']
const PAGE_SETS = { corpus: CORPUS, untuned: UNTUNED }
const ALL_PAGES = { ...CORPUS, ...UNTUNED }

export const USAGE = `Usage: npm run bench -- [options]

  --only LIST    ${MEASURES.join(', ')}
  --tools LIST   ${TOOLS.join(', ')}
  --pages LIST   corpus (the default), untuned, or single pages:
                 ${Object.keys(CORPUS).join(', ')}
  --repeats N    rounds of every measurement, however long they take`

/**
 * @param {string} option
 * @param {string} list
 * @param {string[]} known
 */
function chosen(option, list, known) {
  const names = list.split(',')
  const unknown = names.find((name) => !known.includes(name))
  if (unknown !== undefined) throw new Error(`--${option} has no "${unknown}".`)
  return [...new Set(names)]
}

/** @param {string[]} args */
export function readOptions(args) {
  const list = (/** @type {string[]} */ names) => ({ type: 'string', default: names.join() })
  const options = {
    only: list(MEASURES),
    tools: list(TOOLS),
    pages: list(['corpus']),
    repeats: { type: 'string' },
    help: { type: 'boolean' },
  }
  try {
    const { values } = parseArgs({ args, options })
    if (!/^[1-9]\d*$/.test(values.repeats ?? '1')) throw new Error('--repeats needs a whole number above 0.')
    const pages = chosen('pages', values.pages, Object.keys({ ...PAGE_SETS, ...ALL_PAGES }))
    return {
      help: values.help,
      measures: chosen('only', values.only, MEASURES),
      tools: chosen('tools', values.tools, TOOLS),
      pages: Object.assign({}, ...pages.map((name) => PAGE_SETS[name] ?? { [name]: ALL_PAGES[name] })),
      repeats: values.repeats && Number(values.repeats),
    }
  } catch (error) {
    throw new SetupError(`${error.message}\n\n${USAGE}`)
  }
}
