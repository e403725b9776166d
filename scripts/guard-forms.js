// A build plugin for src/inpage that turns `element.role` into `unshadowed(element).role`. See dom/unshadowed.ts for why.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { normalizePath, parseAst } from 'vite'
import { root } from './setup/files.js'

const FOLDER = normalizePath(path.join(root, 'src/inpage/'))
const RUNTIME = `${FOLDER}dom/unshadowed.ts`

/** Every property that the type checker lets code ask an element for. Guarding the rest would only slow the walk. */
function elementProperties() {
  const packages = path.join(root, 'node_modules/@typescript')
  const files = readdirSync(packages).map((name) => path.join(packages, name, 'lib/lib.dom.d.ts'))
  const declarations = readFileSync(
    files.find((file) => existsSync(file)),
    'utf8',
  )
  const interfaces = new Map()
  for (const [, name, bases, body] of declarations.matchAll(/^interface (\w+)(.*)\{\r?\n([^]*?)^\}/gm))
    interfaces.set(name, {
      bases: bases.match(/\w+/g) ?? [],
      members: body.match(/(?<=^ {4}(readonly |get )?)\w+(?=[?:(<])/gm) ?? [],
    })
  const wanted = new Set(
    [...interfaces.keys()].filter((name) => /^(HTML|SVG)\w*Element$|^Text$|^ShadowRoot$/.test(name)),
  )
  for (const name of wanted) for (const base of interfaces.get(name)?.bases ?? []) wanted.add(base)
  const names = new Set([...wanted].flatMap((name) => interfaces.get(name)?.members ?? []))
  if (!names.has('parentElement')) throw new Error("TypeScript's lib.dom.d.ts has changed its layout.")
  // Nothing asks a form for its length, and every loop asks a list.
  names.delete('length')
  return names.add('computedName').add('computedRole')
}

const PROPERTIES = elementProperties()

function mayReadForm({ object, property, computed }) {
  if (['ThisExpression', 'Super', 'MetaProperty'].includes(object.type) || /^[A-Z]/.test(object.name ?? ''))
    return false
  return computed ? typeof property.value !== 'number' : PROPERTIES.has(property.name)
}

function isElementProperty({ key, computed }) {
  return computed || PROPERTIES.has(key?.name)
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
    } else if (node.type === 'ObjectPattern' && node.properties.some(isElementProperty)) {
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
