// An oxlint plugin for the layering rule. It resolves each import to a path, because patterns over
// the import's text cannot tell a sibling layer from a subfolder of the same name.
import path from 'node:path'

const root = path.dirname(import.meta.dirname)

/** Folders of src/main. Each may import only those before it. A file belongs to the deepest one that holds it. */
const MAIN_LAYERS = [
  'cdp',
  'store',
  'safety',
  'models',
  'page',
  'browser',
  'actions',
  'safety/gate',
  'tasks',
  'agent',
  'routines',
  'upgrades',
  'api',
].map((name) => `src/main/${name}`)

const WITHOUT_ELECTRON = new Set([
  ...['shared', 'inpage', 'cli', 'renderer'].map((name) => `src/${name}`),
  ...['cdp', 'safety', 'page', 'actions', 'safety/gate'].map((name) => `src/main/${name}`),
])

/**
 * The part of the project that holds a file, such as `e2e`, `src/shared` or `src/main/page`.
 * Files directly in src/main belong to `src/main`.
 * @param {string} file
 */
function layerOf(file) {
  const parts = path.relative(root, file).split(path.sep)
  if (parts[0] !== 'src') return parts[0]
  const folder = (/** @type {number} */ depth) => parts.slice(0, depth).join('/')
  if (MAIN_LAYERS.includes(folder(4))) return folder(4)
  return folder(parts[1] === 'main' && parts.length > 3 ? 3 : 2)
}

/** @param {string} layer */
function layersOpenTo(layer) {
  if (layer === 'src/shared') return []
  if (layer === 'src/main') return ['src/shared', 'resources', ...MAIN_LAYERS]
  if (MAIN_LAYERS.includes(layer))
    return ['src/shared', 'resources', ...MAIN_LAYERS.slice(0, MAIN_LAYERS.indexOf(layer))]
  return ['src/shared']
}

/**
 * @param {string} file
 * @param {string} specifier
 * @param {boolean} isTypeOnly
 * @returns {string | undefined} why the import is not allowed
 */
function findViolation(file, specifier, isTypeOnly) {
  const from = layerOf(file)
  if (/^electron($|\/)/.test(specifier) && WITHOUT_ELECTRON.has(from)) return `${from} may not import electron.`
  if (!specifier.startsWith('.')) return undefined

  const to = layerOf(path.resolve(path.dirname(file), specifier))
  if (to === from || to === 'package.json' || layersOpenTo(from).includes(to)) return undefined
  // A test of any layer needs the migrations to make a database.
  if (to === 'src/main/upgrades' && file.endsWith('.test.ts')) return undefined
  const isCommandTypes = file === path.join(root, 'src/shared/commands.ts') && to === 'src/main/api'
  if (isCommandTypes || (from === 'src/main/page' && to === 'src/inpage')) {
    return isTypeOnly ? undefined : `${from} may import only types from ${to}: use \`import type\`.`
  }
  return `${from} may not import from ${to}. The layers are listed in scripts/lint-layers.js.`
}

const imports = {
  create(context) {
    const check = (source, isTypeOnly = false) => {
      if (typeof source?.value !== 'string') return
      const message = findViolation(context.filename, source.value, isTypeOnly)
      if (message) context.report({ node: source, message })
    }
    return {
      ImportDeclaration: (node) => check(node.source, node.importKind === 'type'),
      ExportNamedDeclaration: (node) => check(node.source, node.exportKind === 'type'),
      ExportAllDeclaration: (node) => check(node.source, node.exportKind === 'type'),
      ImportExpression: (node) => check(node.source),
      TSImportType: (node) => check(node.source, true),
      'CallExpression[callee.name="require"]': (node) => check(node.arguments[0]),
    }
  },
}

export default { meta: { name: 'layers' }, rules: { imports } }
