import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../../../scripts/setup/output.js'
import { lostControls, lostWords } from '../reference/losses.js'
import { SETTLE_MS, startReference } from '../reference/reference.js'
import { number, table, target } from '../report.js'
import { geometricMean } from '../samples.js'
import { startSite } from '../site/server.js'
import { ERRAND, startTools } from '../tools/tools.js'

const COLUMNS = ['Whole page: controls', 'Whole page: words', 'Default: controls', 'Default: words']

/** @param {import('../tools/tools.js').Tool} errand */
async function defaultWithCursorPages(errand) {
  const pages = [await errand.snapshot()]
  for (let cursor; (cursor = /^more: .*cursor=(\S+)/m.exec(pages.at(-1))?.[1]);)
    pages.push(await errand.nextPage(cursor))
  return pages.join('\n')
}

/**
 * @param {import('../tools/tools.js').Tool} errand
 * @param {string} pagePath
 */
async function readWithErrand(errand, pagePath) {
  await errand.visit(pagePath)
  await sleep(SETTLE_MS)
  return { screen: await defaultWithCursorPages(errand), whole: await errand.wholePage() }
}

/** One tally for each column. */
function compare({ controls, words }, { whole, screen }) {
  const onScreen = (items) => items.filter(({ place }) => place === 'screen')
  const tally = (lose, items, snapshot) => ({ total: items.length, lost: lose(items, snapshot) })
  return [
    tally(lostControls, controls, whole),
    tally(lostWords, words, whole),
    tally(lostControls, onScreen(controls), screen),
    tally(lostWords, onScreen(words), screen),
  ]
}

const percentKept = ({ total, lost }) => (total === 0 ? 100 : (100 * (total - lost.length)) / total)

/**
 * The share of a page that Errand's snapshots hold. The saved results list every loss.
 * @type {import('../options.js').Measure}
 */
export async function keeps({ forms, pages }) {
  const [errand] = await startTools(
    forms.filter(({ label }) => label === ERRAND),
    'mcp',
  )
  if (!errand) return { tables: [], targets: [], data: undefined }
  const [site, reference] = await Promise.all([startSite(), startReference()])
  const tallies = {}
  try {
    for (const [page, pagePath] of Object.entries(pages)) {
      say(`  ${page}`)
      const snapshots = readWithErrand(errand, pagePath).catch((error) => {
        say(`Errand failed on ${page}, so all of it counts as lost: ${error.message}`)
        return { whole: '', screen: '' }
      })
      tallies[page] = compare(await reference.read(site.origin + pagePath), await snapshots)
    }
  } finally {
    site.close()
    await reference.close()
  }

  const means = COLUMNS.map((_, column) => geometricMean(Object.values(tallies).map((row) => percentKept(row[column]))))
  const cell = (tally) => `${number(percentKept(tally), 1)}% of ${number(tally.total)}`
  const rows = Object.entries(tallies).map(([page, row]) => [page, ...row.map(cell)])
  return {
    tables: [
      table(
        'What Errand keeps',
        ['', ...COLUMNS],
        [...rows, ['**mean**', ...means.map((mean) => `${number(mean, 1)}%`)]],
      ),
    ],
    targets: COLUMNS.map((name, column) => target(`${name} kept`, means[column], { atLeast: 99, unit: '%' })),
    data: { columns: COLUMNS, tallies },
  }
}
