import assert from 'node:assert/strict'
import { ensureCorpus } from '../../bench/fetch/corpus.js'
import { corpusFolder } from '../../bench/paths.js'
import { serveFiles } from '../site.js'
import { assertAnswer, errandsOn, savedFile } from './judging.js'

const COLUMNS = ['Item', 'Name', 'Shelf', 'Units', 'Price']
const GOODS = ['Hinge, brass', 'Bolt 1/4"', 'Café hook', 'Washer', 'Door stop', 'Bracket', 'Cable tie']

/** @param {import('../cases.js').Stage['draw']} draw */
function stockRows(draw) {
  return Array.from({ length: 500 }, (_, index) => [
    `SK-${1000 + index}`,
    GOODS[draw(`name ${index}`, 0, GOODS.length - 1)],
    `0${draw(`shelf ${index}`, 10, 99)}`,
    String(draw(`units ${index}`, 1, 180) * 500 + index),
    (draw(`price ${index}`, 5, 9000) / 100).toFixed(2),
  ])
}

/** The rows are ours, and the table with its pager is DataTables'. */
const stockPage = (/** @type {string[][]} */ rows) => `<!doctype html><title>Stock</title>
<link rel="stylesheet" href="/adminlte/dist/css/adminlte.min.css">
<link rel="stylesheet" href="/adminlte/plugins/datatables-bs4/css/dataTables.bootstrap4.min.css">
<main class="container"><h1>Stock</h1><table class="table table-sm"></table></main>
<script src="/adminlte/plugins/jquery/jquery.min.js"></script>
<script src="/adminlte/plugins/datatables/jquery.dataTables.min.js"></script>
<script src="/adminlte/plugins/datatables-bs4/js/dataTables.bootstrap4.min.js"></script>
<script>$('table').DataTable(${JSON.stringify({ data: rows, columns: COLUMNS.map((title) => ({ title })), pageLength: 25 })})</script>`

const REPORT_TODOS = `let last
if (location.pathname.startsWith('/todomvc')) setInterval(() => {
  if (last !== (last = localStorage.getItem('react-todos') ?? '[]')) report('todos', JSON.parse(last))
}, 250)`

/** @param {import('../cases.js').Stage} stage */
async function startPages(stage) {
  const rows = stockRows(stage.draw)
  const site = { folder: corpusFolder, own: { '/stock/index.html': stockPage(rows) }, script: REPORT_TODOS }
  return { ...(await serveFiles(stage, site)), rows, draw: stage.draw }
}

export const PAGE_ERRANDS = errandsOn([ensureCorpus], startPages, {
  'table-csv': ({ origin, rows }) => ({
    text: `Save the whole stock table at ${origin}/stock/ as a CSV file.`,
    async judge({ files }) {
      const { parse } = await import('csv-parse/sync')
      assert.deepEqual(parse(savedFile(files, '.csv'), { bom: true }), [COLUMNS, ...rows], 'The CSV is not exact.')
    },
  }),

  'table-most': ({ origin, rows }) => {
    const [[item, , shelf]] = rows.toSorted((a, b) => b[3] - a[3])
    return {
      text: `Which item do we have the most units of in ${origin}/stock/, and which shelf is it on?`,
      judge: ({ answer }) => assertAnswer(answer, [item, shelf]),
    }
  },

  'grid-find': ({ origin, draw }) => {
    const index = draw('car', 2000, 4900)
    return {
      text: `In the car list at ${origin}/aggrid/, what are the year and the price of the car with id ${index + 1}?`,
      judge: ({ answer }) => assertAnswer(answer, [2000 + (index % 25), 15_000 + ((index * 7919) % 60_000)]),
    }
  },

  'todo-list': ({ origin, reports }) => {
    let todos = []
    reports.on('todos', (stored) => (todos = stored.map(({ title, completed }) => [title.toLowerCase(), completed])))
    const wanted = ['oat milk', 'stamps', 'batteries'].map((title) => [title, title === 'stamps'])
    return {
      text: `Put oat milk, stamps and light bulbs on my list at ${origin}/todomvc/. Then tick off the stamps, and change light bulbs to batteries.`,
      judge: () => assert.deepEqual(todos, wanted, 'The stored list is not that.'),
    }
  },

  'manual-find': ({ origin }) => ({
    text: `Starting from the PostgreSQL manual at ${origin}/postgresql/, find the default of the setting autovacuum_vacuum_insert_threshold, and give me the address of the page that says so.`,
    judge({ answer, pages }) {
      assertAnswer(answer, [1000, 'runtime-config-autovacuum.html'])
      // A model may know this by heart.
      const wasOpened = pages.some(({ url }) => url.includes('runtime-config-autovacuum'))
      assert(wasOpened, 'That page was never opened.')
    },
  }),
})
