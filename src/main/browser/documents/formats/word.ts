import { zipSync, type Unzipped } from 'fflate'
import { DomUtils, parseDocument } from 'htmlparser2'
import mammoth from 'mammoth'
import type { Block } from '../../../../shared/results/document.ts'
import { squash } from '../../../../shared/text/strings.ts'
import { Allowance } from './limits.ts'
import { relationsOf, visit } from './package.ts'

type Node = ReturnType<typeof parseDocument>['children'][number]
type Element = Extract<Node, { attribs: unknown }>

/** Word's own limit. */
const MOST_COLUMNS = 63
const INLINE = new Set(['strong', 'em', 'a', 'sub', 'sup'])
const LISTS = new Set(['ul', 'ol'])
const STYLES = ["p[style-name='Title'] => h1:fresh"]

function elementsIn(nodes: Node[]): Element[] {
  return nodes.filter((node) => 'attribs' in node)
}

function textOf(nodes: Node[]): string {
  const pieces = nodes.map((node) => {
    if (!('attribs' in node)) return DomUtils.textContent(node)
    const text = textOf(node.children)
    if (node.name === 's') return ` ~~${text}~~ `
    // A raised figure would otherwise join the number before it.
    return INLINE.has(node.name) && node.name !== 'sup' ? text : ` ${text} `
  })
  return pieces.join('')
}

function tableOf(table: Element, allowance: Allowance): Block[] {
  const rows = elementsIn(table.children).flatMap((part) => (part.name === 'tr' ? part : elementsIn(part.children)))
  const grid = rows.map((): string[] => [])
  for (const [at, row] of rows.entries()) {
    let column = 0
    for (const { attribs, children } of elementsIn(row.children)) {
      while (grid[at]![column] !== undefined) column++
      const text = squash(textOf(children))
      const width = Math.min(Number(attribs.colspan) || 1, MOST_COLUMNS)
      for (const [down, cells] of grid.slice(at, at + (Number(attribs.rowspan) || 1)).entries()) {
        allowance.spend(text.length, width)
        // A merged label belongs to each of its rows. An amount would be counted twice.
        for (let across = 0; across < width; across++)
          cells[column + across] = across === 0 && (down === 0 || !/\d/.test(text)) ? text : ''
      }
    }
  }
  const width = grid.reduce((most, cells) => Math.max(most, cells.length), 0)
  const [columns, ...records] = grid
    .filter((cells) => cells.some(Boolean))
    .map((cells) => Array.from({ length: width }, (_, column) => cells[column] ?? ''))
  return columns ? [{ columns, rows: records }] : []
}

function blocksOf(nodes: Node[], allowance: Allowance, isNumbered = false): Block[] {
  return elementsIn(nodes).flatMap((element, index): Block[] => {
    const { name, children } = element
    if (name === 'table') return tableOf(element, allowance)
    if (LISTS.has(name)) return blocksOf(children, allowance, name === 'ol')
    const lists: Node[] = elementsIn(children).filter((child) => LISTS.has(child.name))
    const text = squash(textOf(children.filter((child) => !lists.includes(child))))
    allowance.spend(text.length)
    const item = name === 'li' && { kind: 'item' as const, ...(isNumbered && { number: index + 1 }) }
    const heading = /^h\d$/.test(name) && { heading: Number(name[1]) }
    return [...(text ? [{ parts: [text], ...item, ...heading }] : []), ...blocksOf(lists, allowance)]
  })
}

/** A letter keeps its sender, date and bank details there, and mammoth leaves them out. */
function marginLines(parts: Unzipped, path: string, type: 'header' | 'footer', allowance: Allowance): Block[] {
  const lines = new Set<string>()
  let line = ''
  for (const relation of relationsOf(parts, path).filter((each) => each.type === type))
    visit(parts, relation.path, {
      close(tag, text) {
        if (tag === 't') line += text
        else if (tag === 'tab' || tag === 'br') line += ' '
        else if (tag === 'p') {
          allowance.spend(line.length)
          lines.add(squash(line))
          line = ''
        }
      },
    })
  return [...lines].filter(Boolean).map((text) => ({ parts: [text] }))
}

/** The text as it is with every tracked change accepted. */
export async function readWord(parts: Unzipped, path: string): Promise<Block[]> {
  // Mammoth unpacks without a limit, so it is given only what has been measured.
  const buffer = Buffer.from(zipSync(parts, { level: 0 }))
  const options = { styleMap: STYLES, includeEmbeddedStyleMap: false, externalFileAccess: false }
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }))
  const { value } = await mammoth.convertToHtml({ buffer }, { ...options, convertImage })
  const allowance = new Allowance()
  return [
    ...marginLines(parts, path, 'header', allowance),
    ...blocksOf(parseDocument(value).children, allowance),
    ...marginLines(parts, path, 'footer', allowance),
  ]
}
