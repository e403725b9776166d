import type { Control, Line, Section } from '../../../inpage/types.ts'
import { clip } from '../../../shared/text/strings.ts'

// An address or a version, such as ada@163.com or react@19.1, cannot be taken for a ref.
const REF_LOOKALIKE = /(?<![\w.])@(?=v?\d)|@(?=v?\d)(?![\w-]+\.\w)/g
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g
// What follows a control with no space between.
const CLOSING = /^[.,;:!?)](\s|$)/
const OWN_WORDS =
  'main|nav|dialog|covered|aside|footer|frame|above|below|more|gone|briefly|url|note|download|tab|error|needs_user'
const LINE_LOOKALIKE = new RegExp(`^\\s*(v\\d+\\s+"|[#|\\\\]|(${OWN_WORDS}):)`)

/** Page text as it may be shown: on one line, and unable to pass for a ref. */
export function inert(text: string): string {
  return text.toWellFormed().replace(INVISIBLE, '').replace(UNPRINTABLE, ' ').replace(REF_LOOKALIKE, '＠')
}

export function quoted(text: string): string {
  return inert(JSON.stringify(text.toWellFormed()))
}

export function formatOptions(options: string[]): string {
  return ` of ${options.map(quoted).join(', ')}`
}

export function formatControl(control: Control, number: number): string {
  const { role, name, hint, shows, value, options, states } = control
  let text = role === 'link' && name ? `@${number}` : `@${number} [${role}]`
  if (name) text += ` ${quoted(name)}`
  if (value !== undefined) text += ` = ${quoted(value)}`
  if (options?.length) text += formatOptions(options)
  if (!hint && !shows && !states) return text
  const notes = [hint && `hint: ${quoted(hint)}`, shows && `shows ${quoted(shows)}`, ...(states ?? []).map(inert)]
  return `${text} (${notes.filter(Boolean).join(', ')})`
}

export function formatLine(line: Line, format: (control: Control) => string): string {
  const isRow = line.kind === 'row'
  let text = ''
  let isCellStart = true
  for (const part of line.parts) {
    if (part === null) text += '|'
    else {
      const piece = typeof part === 'string' ? inert(part) : format(part)
      text += (isCellStart || CLOSING.test(piece) ? '' : ' ') + (isRow ? piece.replaceAll('|', '\\|') : piece)
    }
    isCellStart = part === null
  }
  if (isRow) return isCellStart ? `|${text}` : `|${text}|`
  if (line.heading) return `${'#'.repeat(Math.min(line.heading, 6))} ${text}`
  if (line.kind === 'nav') return `nav: ${text}`
  // A ref starts a line as plainly as a dash does.
  if (line.kind === 'item' && !line.number && text.startsWith('@') && typeof line.parts[0] === 'object') return text
  if (line.kind === 'item') return `${line.number ? `${line.number}.` : '-'} ${text}`
  return unlikeOwnLines(text)
}

function unlikeOwnLines(text: string): string {
  return LINE_LOOKALIKE.test(text) ? `\\${text}` : text
}

/** A line of code inside a fence, where its own marks need no escape. */
export function formatCode(line: Line, format: (control: Control) => string): string {
  return (line.indent ?? '') + formatLine(line, format).replace(/^\\(?=[#|\\])/, '')
}

export function inertLine(text: string): string {
  return unlikeOwnLines(inert(text))
}

export function sectionMarker(section: Section): string {
  return section === 'covered' ? 'covered: (out of reach until what is on top closes)' : `${section}:`
}

export function formatHeader(version: number, { title, url }: { title: string; url: string }): string {
  return `v${version} ${quoted(clip(title, 80))} ${inert(clip(url, 160))}`
}

/** A line's words without refs or quotes, for searching and comparing. */
export function wordsOf(line: Line): string {
  const words = line.parts.flatMap((part) =>
    part === null || typeof part === 'string'
      ? part
      : [part.name, part.shows, part.value, part.hint, ...(part.options ?? [])],
  )
  return words.filter(Boolean).join(' ')
}

export function controlsOf(line: Line): Control[] {
  return line.parts.filter((part) => part !== null && typeof part !== 'string')
}
