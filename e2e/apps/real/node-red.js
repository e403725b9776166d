// Node-RED, holding a home's automations.
import path from 'node:path'
import { readJson, writeIfChanged } from '../../../scripts/setup/files.js'
import { fromNpm } from '../support/install.js'
import { startWebServer } from '../support/process.js'
import { filesIn } from '../support/state.js'

const { install, modules } = fromNpm('node-red', { 'node-red': '4.1.18' })

const SETTINGS = {
  uiHost: '127.0.0.1',
  flowFile: 'flows.json',
  credentialSecret: false,
  telemetry: { enabled: false, updateNotification: false },
  editorTheme: { tours: false, palette: { catalogues: [] } },
  externalModules: { palette: { allowInstall: false } },
}
/** What an errand could mean to change. The editor fills in many other fields when it saves. */
const MEANT = ['type', 'z', 'label', 'name', 'repeat', 'topic', 'func', 'wires', 'disabled', 'd']

/** @param {import('../support/stage.js').Stage} stage */
async function startFlows(stage) {
  const { draw, folder } = stage
  const facts = { limit: draw('limit', 24, 29), topic: `garden/valve/${draw('valve', 100, 999)}` }
  const node = (id, type, z, name, x, y, rest) => ({ id, type, z, name, x, y, ...rest })
  const timer = (topic, next) => ({
    props: [{ p: 'payload' }, { p: 'topic', vt: 'str' }],
    repeat: '30',
    crontab: '',
    once: false,
    onceDelay: 0.1,
    topic,
    payload: '',
    payloadType: 'date',
    wires: [next],
  })
  const func = `const limit = ${facts.limit};\nif (msg.payload > limit) {\n    return msg;\n}\nreturn null;`
  const nodes = [
    { id: 'heating', type: 'tab', label: 'Heating' },
    { id: 'garden', type: 'tab', label: 'Garden' },
    { id: 'lights', type: 'tab', label: 'Holiday lights' },
    node('poll', 'inject', 'heating', 'Poll sensor', 150, 80, timer('house/temperature', ['check'])),
    node('check', 'function', 'heating', 'Too warm', 350, 80, { func, outputs: 1, wires: [['log']] }),
    node('log', 'debug', 'heating', 'debug 1', 540, 80, { active: true, complete: 'payload', wires: [] }),
    node('water', 'inject', 'garden', 'Water beds', 150, 80, timer(facts.topic, [])),
    node('dusk', 'inject', 'lights', 'At dusk', 150, 80, timer('porch/lights', [])),
  ]
  const file = path.join(folder, 'flows.json')
  writeIfChanged(file, JSON.stringify(nodes))
  writeIfChanged(path.join(folder, 'settings.js'), `module.exports = ${JSON.stringify(SETTINGS)}`)
  const script = path.join(modules, 'node-red/red.js')
  const commandFor = (port) => [process.execPath, script, '--userDir', folder, '--port', `${port}`]
  const url = await startWebServer(stage, commandFor, '/flows')

  const meant = (each) => Object.fromEntries(MEANT.filter((key) => each[key]).map((key) => [key, each[key]]))
  /** The deployed nodes, by id. */
  const read = () => Object.fromEntries(readJson(file).map((each) => [each.id, meant(each)]))
  const state = async () => ({
    lasting: {
      ...Object.fromEntries(readJson(file).map((each) => [each.id, each])),
      ...filesIn(path.join(folder, 'lib/flows')),
    },
    incidental: { preferences: readJson(path.join(folder, '.config.users.json')) },
  })
  return { url, state, facts, draw, read, before: read() }
}

/** @type {import('../support/app.js').App} */
export const nodeRed = {
  name: 'node-red',
  install,
  launch: startFlows,
  startPages: ['/', '/?garden#flow/garden', '/?lights#flow/lights'],
  ready: '.red-ui-flow-node',
}
