// A build plugin for src/inpage that turns `element.role` into `unshadowed(element).role`. See dom/unshadowed.ts for why.
import path from 'node:path'
import { normalizePath, parseAst } from 'vite'

const FOLDER = normalizePath(path.join(import.meta.dirname, '../src/inpage/'))
const RUNTIME = `${FOLDER}dom/unshadowed.ts`

// Nothing asks a form for these, and they are most of what the script reads.
const BUILT_IN = new Set(
  [Array, String, Map, Set, RegExp, Promise].flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype)),
)
BUILT_IN.delete('size')

function mayReadForm({ object, property, computed }) {
  if (['ThisExpression', 'Super', 'MetaProperty'].includes(object.type) || /^[A-Z]/.test(object.name ?? ''))
    return false
  return computed ? typeof property.value !== 'number' : !BUILT_IN.has(property.name)
}

function hasOptionalLink(node) {
  const inner = node.type === 'CallExpression' ? node.callee : node.type === 'MemberExpression' && node.object
  return Boolean(inner) && (node.optional || hasOptionalLink(inner))
}

/** The module with its property reads guarded. */
function guardReads(code) {
  const insertions = []
  const insert = (at, text) => insertions.push({ at, text })
  const wrap = ({ start, end }, before = '$unshadowed((', after = '))') => {
    insert(start, before)
    insert(end, after)
  }
  const visit = (node, parent) => {
    if (node.type === 'MemberExpression' && mayReadForm(node)) {
      wrap(node.object)
      // The call ends an optional chain, so the next link has to begin another.
      if (!node.optional && hasOptionalLink(node.object)) {
        if (node.computed) insert(node.object.end, '?.')
        else insert(node.property.start - 1, '?')
      }
    } else if (node.type === 'ObjectPattern') {
      if (parent.type === 'VariableDeclarator' && parent.init) wrap(parent.init)
      else wrap(node, '{ [$UNSHADOWED]: ', ' }')
    }
    for (const child of Object.values(node).flat()) if (child?.type) visit(child, node)
  }
  visit(parseAst(code))
  insertions.sort((one, other) => one.at - other.at)
  const pieces = insertions.map(({ at, text }, index) => code.slice(insertions[index - 1]?.at ?? 0, at) + text)
  return pieces.join('') + code.slice(insertions.at(-1)?.at ?? 0)
}

/** @type {import('vite').Plugin} */
export const guardForms = {
  name: 'guard-forms',
  enforce: 'post',
  transform(code, id) {
    if (!id.startsWith(FOLDER) || id === RUNTIME) return undefined
    const names = '{ unshadowed as $unshadowed, UNSHADOWED as $UNSHADOWED }'
    return `import ${names} from ${JSON.stringify(RUNTIME)};\n${guardReads(code)}`
  },
}
