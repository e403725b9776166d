// An Excel or Word file is a zip of XML parts.
import { posix } from 'node:path'
import { unzipSync, type Unzipped } from 'fflate'
import { Parser } from 'htmlparser2'
import { Unreadable } from './limits.ts'

const MOST_UNPACKED_BYTES = 200_000_000

export type Attributes = Record<string, string | undefined>

interface XmlVisitor {
  open?(tag: string, attributes: Attributes): void
  /** `text` is what the element holds, if it holds no other element. */
  close?(tag: string, text: string): void
}

/** Pictures and macros stay packed. No part gets more room than it declares, so a false size gains nothing. */
export function unpack(bytes: Uint8Array): Unzipped {
  let total = 0
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false
      if ((total += Math.max(size, originalSize)) > MOST_UNPACKED_BYTES)
        throw new Unreadable('it unpacks to over 200 MB. Split it into smaller files.')
      return true
    },
  })
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1)
}

/** Programs choose their own namespace prefixes, so tags come without them. */
export function visit(parts: Unzipped, path: string, visitor: XmlVisitor): void {
  if (!parts[path]) throw new Error(`Its part ${path} is missing.`)
  let text = ''
  let depth = 0
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        depth++
        text = ''
        visitor.open?.(localName(tag), attributes)
      },
      ontext: (piece) => void (text += piece),
      onclosetag(tag) {
        depth--
        visitor.close?.(localName(tag), text)
      },
    },
    { xmlMode: true },
  )
  parser.write(new TextDecoder().decode(parts[path]))
  // The parser would close what is open, and half a sheet would pass for all of it.
  if (depth !== 0) throw new Error(`Its part ${path} is cut short.`)
}

export interface Relation {
  id: string
  /** Such as `worksheet` or `styles`. */
  type: string
  path: string
}

/** The parts that a part refers to. The package itself has the empty path. */
export function relationsOf(parts: Unzipped, path: string): Relation[] {
  const { dir, base } = posix.parse(path)
  const list = posix.join(dir, '_rels', `${base}.rels`)
  const relations: Relation[] = []
  if (!parts[list]) return relations
  visit(parts, list, {
    open(tag, { Id: id = '', Type: type = '', Target: target = '' }) {
      if (tag === 'Relationship')
        relations.push({ id, type: posix.basename(type), path: posix.resolve('/', dir, target).slice(1) })
    },
  })
  return relations
}
