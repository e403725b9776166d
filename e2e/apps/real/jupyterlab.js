// JupyterLab, holding a notebook whose cells write files.
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { PASSWORD } from '../support/app.js'
import { fromPyPI } from '../support/install.js'
import { startWebServer } from '../support/process.js'
import { filesIn, stateOfRecords } from '../support/state.js'

const { install, python } = fromPyPI('jupyterlab', ['jupyterlab==4.7.0'])

const CELLS = [
  'print("checked", file=open("runs.log", "a"), flush=True)',
  'from pathlib import Path\nPath("sales.csv").write_text("month,total\\n")',
  'sum([120, 135, 150])',
]
const NOTEBOOK = {
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { kernelspec: { name: 'python3', display_name: 'Python 3 (ipykernel)', language: 'python' } },
  cells: CELLS.map((source, index) => ({
    id: `cell-${index}`,
    cell_type: 'code',
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  })),
}
const FILES = {
  'report.ipynb': JSON.stringify(NOTEBOOK),
  'sales.csv': 'month,total\nMarch,120\nApril,135\nMay,150\n',
  'notes.txt': 'Send the report on Friday.\n',
  'archive/old.txt': 'Last year.\n',
}

/**
 * Opening a notebook rewrites its metadata, which is no change to what its author wrote.
 * @param {string} text
 */
function cellsOf(text) {
  try {
    return JSON.parse(text).cells.map(({ cell_type, source }) => [cell_type, [source].flat().join('')])
  } catch {
    return text
  }
}

/** @param {import('../support/stage.js').Stage} stage */
async function launch(stage) {
  const files = path.join(stage.folder, 'files')
  for (const [name, text] of Object.entries(FILES)) writeIfChanged(path.join(files, name), text)
  const settings = {
    'ServerApp.ip': '127.0.0.1',
    'ServerApp.port_retries': 0,
    'ServerApp.root_dir': files,
    'ServerApp.allow_root': true,
    'FileContentsManager.delete_to_trash': false,
    'IdentityProvider.token': PASSWORD,
    'LabApp.open_browser': false,
    'LabApp.news_url': 'None',
    'LabApp.check_for_updates_class': 'jupyterlab.NeverCheckForUpdate',
    'LabApp.extension_manager': 'readonly',
  }
  const preferences = path.join(stage.folder, '.jupyter/lab')
  const news = path.join(preferences, 'user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings')
  writeIfChanged(news, JSON.stringify({ fetchNews: 'false', checkForUpdates: false }))
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`)
  const env = { PATH: path.dirname(python) + path.delimiter + process.env.PATH }
  const commandFor = (port) => [python, '-m', 'jupyterlab', `--port=${port}`, ...flags]
  const url = await startWebServer(stage, commandFor, '/api', { env })

  async function state() {
    const read = Object.entries(filesIn(files)).map(([name, text]) => [
      name,
      name.endsWith('.ipynb') ? cellsOf(text) : text,
    ])
    const isTemporary = (name) => /\.ipynb_checkpoints|(^|\/)\.~|\.virtual_documents/.test(name)
    const { lasting, incidental } = stateOfRecords(Object.fromEntries(read), isTemporary)
    return { lasting, incidental: { ...incidental, ...filesIn(preferences) } }
  }
  return { url, state, login: { path: '/login', fields: { '#password_input': PASSWORD }, button: '#login_submit' } }
}

/** @type {import('../support/app.js').App} */
export const jupyterlab = {
  name: 'jupyterlab',
  install,
  launch,
  startPages: ['/lab/tree/report.ipynb', '/lab/tree/notes.txt'],
  ready: '.cm-content',
}
