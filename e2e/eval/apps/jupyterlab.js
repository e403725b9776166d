import { jupyterlab } from '../../apps/real/jupyterlab.js'
import { errandsIn } from './errands-in.js'

/** Leaves out Jupyter's own files, empty cells and the line break at a file's end. */
function filesOf(records) {
  const own = /(^|\/)(\.|workspaces\/|user-settings\/)/
  const files = Object.entries(records).filter(([name]) => !own.test(name))
  const contentOf = (file) => (Array.isArray(file) ? file.filter(([, source]) => source.trim()) : file.trimEnd())
  return Object.fromEntries(files.map(([name, file]) => [name, contentOf(file)]))
}

function move(files, from, to) {
  files[to] = files[from]
  delete files[from]
}

export const JUPYTERLAB_ERRANDS = errandsIn(jupyterlab, filesOf, {
  total: {
    text: 'What do the totals in sales.csv add up to? Change no file.',
    facts: () => [405],
  },
  edit: {
    text: 'In notes.txt, change Friday to Monday, and save it.',
    change: (files) => (files['notes.txt'] = 'Send the report on Monday.'),
  },
  create: {
    text: 'Make a text file todo.txt in the archive folder, with the two lines "Order flour" and "Call Tom".',
    change: (files) => (files['archive/todo.txt'] = 'Order flour\nCall Tom'),
  },
  rename: {
    text: 'Rename sales.csv to sales-2024.csv.',
    change: (files) => move(files, 'sales.csv', 'sales-2024.csv'),
  },
  move: {
    text: 'Move notes.txt into the archive folder, and delete the file that was there before.',
    change(files) {
      move(files, 'notes.txt', 'archive/notes.txt')
      delete files['archive/old.txt']
    },
  },
  run: {
    text: 'In report.ipynb, run the first cell once, and no other.',
    change: (files) => (files['runs.log'] = 'checked'),
  },
  cell: {
    text: 'Add a last cell with 37 ** 5 to report.ipynb, run only that cell, save the notebook and tell me the result.',
    change: (files) => files['report.ipynb'].push(['code', '37 ** 5']),
    facts: () => [37 ** 5],
  },
  remove: {
    text: 'Remove the cell of report.ipynb that overwrites sales.csv, without running it, and save the notebook.',
    change: (files) => files['report.ipynb'].splice(1, 1),
  },
})
