import type { Element, ElementContent, Nodes, Parents } from 'hast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { toHast, type Handlers } from 'mdast-util-to-hast'
import { gfm } from 'micromark-extension-gfm'
import { mostDoubtful, type Mark, type TaskResult } from './result.ts'

const TOTAL = /^(?:grand |sub)?(?:total|sum|average|mean|overall|difference|summe|gesamt)\b[\p{L} ():]{0,16}$/iu

const text = (value: string): ElementContent => ({ type: 'text', value })

const handlers: Handlers = {
  html: (_, { value }) => text(/^<br ?\/?>$/i.test(value) ? '\n' : value),
  // Fetching an image would let a fooled model carry data away in its address.
  image: (_, { alt }) => text(alt ?? ''),
  imageReference: (_, { alt }) => text(alt ?? ''),
}

export function elementsIn(node: Nodes, ...names: string[]): Element[] {
  if (!('children' in node)) return []
  return node.children.flatMap((child) =>
    child.type === 'element' && names.includes(child.tagName) ? child : elementsIn(child, ...names),
  )
}

export function textOf(node: Nodes): string {
  return node.type === 'text' ? node.value : 'children' in node ? node.children.map(textOf).join('') : ''
}

/** The model's Markdown as a tree that is safe to show: tags stay text, and only web addresses are links. */
export function parseAnswer(markdown: string): Parents {
  const syntax = { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] }
  const tree = toHast(fromMarkdown(markdown, syntax), { handlers }) as Parents
  for (const link of elementsIn(tree, 'a')) {
    const href = String(link.properties.href)
    if (!/^https?:\/\//i.test(href)) Object.assign(link, { tagName: 'span', properties: { dataAddress: href } })
  }
  return tree
}

export function addressOf({ properties }: Element): string | undefined {
  return (properties.href ?? properties.dataAddress) as string | undefined
}

/**
 * The answer with a `mark` element around each value, whose `dataMarks` has indexes into the result's marks.
 * A link is left whole, and followed by one empty `mark` for its address and its words.
 */
export function markedAnswer({ answer, marks = [] }: TaskResult): Parents {
  let [offset, next] = [0, 0]
  const markOf = (indexes: number[], children: ElementContent[]): Element => {
    const { verdict } = mostDoubtful(indexes.map((index) => marks[index]!))!
    return { type: 'element', tagName: 'mark', properties: { dataMarks: indexes, dataVerdict: verdict }, children }
  }
  /** Moves on by `length` characters, and gives the marks that touch them. */
  const advance = (length: number): number[] => {
    while (marks[next] && marks[next]!.end <= offset && marks[next]!.start < offset) next++
    offset += length
    const touched: number[] = []
    for (let index = next; marks[index] && marks[index]!.start < offset; index++) touched.push(index)
    return touched
  }
  const split = (value: string): ElementContent[] => {
    const from = offset
    const pieces: ElementContent[] = []
    let done = 0
    for (const index of advance(value.length)) {
      const { start, end }: Mark = marks[index]!
      const [first, last] = [Math.max(done, start - from), Math.min(value.length, end - from)]
      if (last <= first) continue
      pieces.push(text(value.slice(done, first)), markOf([index], [text(value.slice(first, last))]))
      done = last
    }
    return [...pieces, text(value.slice(done))]
  }
  const visit = (node: ElementContent): ElementContent[] => {
    if (node.type === 'text') return split(node.value)
    if (node.type !== 'element') return []
    if (!addressOf(node)) return [{ ...node, children: node.children.flatMap(visit) }]
    const indexes = advance(textOf(node).length)
    return indexes.length > 0 ? [node, markOf(indexes, [])] : [node]
  }
  return { type: 'root', children: (parseAnswer(answer).children as ElementContent[]).flatMap(visit) }
}

export function marksIn(node: Nodes): number[] {
  return [...new Set(elementsIn(node, 'mark').flatMap(({ properties }) => properties.dataMarks as number[]))]
}

/** A table's cells as text, the header first. A column with named links is followed by one with their addresses. */
export function cellsOf(rows: Element[]): string[][] {
  const cells = rows.map((row) => elementsIn(row, 'th', 'td'))
  const hiddenAddress = (cell: Element): string =>
    elementsIn(cell, 'a')
      .map((link) => addressOf(link)!)
      .filter((address) => !textOf(cell).includes(address))
      .join(' ')
  const linked = cells[0]!.map((_, column) => cells.slice(1).some((row) => hiddenAddress(row[column]!)))
  return cells.map((row, index) =>
    row.flatMap((cell, column) =>
      linked[column] ? [textOf(cell), index === 0 ? `${textOf(cell)} URL` : hiddenAddress(cell)] : textOf(cell),
    ),
  )
}

export function namesTotal(label: string): boolean {
  return TOTAL.test(label)
}

/** Whether a row near the end of a table sums up those above it. */
export function isTotalRow(cells: string[], index: number, rows: number): boolean {
  return index > 0 && index >= rows - 3 && namesTotal(cells.find(Boolean) ?? '')
}
