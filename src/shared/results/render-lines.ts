// Writes a page's lines as a snapshot, as Markdown or as JSON.
import { count } from '../text/strings.ts'
import { inert, quoted } from './inert.ts'
import type { Lines } from './items.ts'
import {
  cellsOf,
  CLOSING,
  controlsOf,
  isControl,
  markedText,
  shownText,
  wordsOf,
  type Marker,
  type ShownControl,
  type ShownLine,
} from './lines.ts'

/** What a line's text depends on in the lines before and after it. */
export type Neighbour = Pick<ShownLine, 'kind' | 'section' | 'parts'> | undefined

const OWN_WORDS =
  'main|nav|dialog|covered|aside|footer|frame|above|below|more|gone|briefly|url|note|download|tab|error|needs_user'
// A page's line that starts like one of Errand's is escaped, so that a model cannot take it for one.
const LINE_LOOKALIKE = new RegExp(`^\\s*(v\\d+\\s+"|[#|\\\\]|(${OWN_WORDS}):)`)
const VALUE_CUT = 'partly shown: use read on it'
const FENCE = '```'

export function renderControl(control: ShownControl): string {
  const { ref, role, name, hint, shows, value, isValueCut, options, states, problem, looks, at, locator } = control
  let text = ref === undefined ? '' : ` @${ref}`
  if (role !== 'link' || !name) text += ` [${role}]`
  if (name) text += ` ${quoted(shows ? name : shownText(control))}`
  if (value !== undefined) text += ` = ${quoted(value)}`
  if (options?.length) text += ` of ${options.map(quoted).join(', ')}`
  if (hint || shows || states || looks || isValueCut || at) {
    const guesses = [hint && `hint: ${quoted(hint)}`, shows && `shows ${quoted(shownText(control))}`]
    const stated = (states ?? []).map((state) => (state === 'invalid' && problem ? `invalid: ${problem}` : state))
    const notes = [
      ...guesses,
      ...stated.map(inert),
      looks && inert(looks),
      isValueCut && VALUE_CUT,
      at && `at ${at.join()}`,
    ]
    text += ` (${notes.filter(Boolean).join(', ')})`
  }
  return text.slice(1) + (locator ? ` ${locator}` : '')
}

function controlAsMarkdown(control: ShownControl): string {
  const { role, value, valueFollows, isValueCut, states, href, options } = control
  const text = inert(shownText(control))
  if (role === 'scrollable' || (role === 'link' && /^[¶#§]?$/.test(text))) return ''
  if (href) return `[${text.replace(/[[\]]/g, '\\$&')}](${inert(href)})`
  if (options) return `${text}: ${inert(value ?? '')} (of ${inert(options.join(', '))})`
  if (valueFollows) return [text && `${text}:`, isValueCut && VALUE_CUT].join(' ').trim()
  if (value !== undefined) return `${text}: ${inert(value)}`
  return states?.includes('checked') ? `[x] ${text}` : text
}

function renderMarker(marker: Marker): string {
  if (marker.kind === 'as_before') return `(${count(marker.rows, marker.areItems ? 'item' : 'row')} as before)`
  if (marker.kind === 'left_out') return `(lines ${marker.from} to ${marker.to} are left out)`
  if (marker.kind === 'pdf_page') return `## Page ${marker.number}`
  return `(This frame ${marker.kind === 'silent_frame' ? 'did not answer' : 'is past the limit'}, and was not read.)`
}

export function renderLine(line: ShownLine, write = renderControl): string {
  if (line.marker) return renderMarker(line.marker)
  const isRow = line.kind === 'row'
  let text = ''
  let isCellStart = true
  for (const part of line.parts) {
    if (part === null) text += '|'
    else {
      const piece = isControl(part) ? write(part) : inert(markedText(part))
      text += (isCellStart || CLOSING.test(piece) ? '' : ' ') + (isRow ? piece.replaceAll('|', '\\|') : piece)
    }
    isCellStart = part === null
  }
  if (isRow) return isCellStart ? `|${text}` : `|${text}|`
  if (line.heading) return `${'#'.repeat(Math.min(line.heading, 6))} ${text}`
  if (line.kind === 'nav') return `nav: ${text}`
  // A ref starts a line as plainly as a dash does.
  if (line.kind === 'item' && !line.number && text.startsWith('@') && isControl(line.parts[0]!)) return text
  if (line.kind === 'item') return `${line.number ? `${line.number}.` : '-'} ${text}`
  return LINE_LOOKALIKE.test(text) ? `\\${text}` : text
}

function asSnapshot(line: ShownLine, before: Neighbour): string[] {
  const { section = 'main' } = line
  const text = (line.indent ?? '') + renderLine(line)
  if (section === (before?.section ?? 'main')) return [text]
  return [section === 'covered' ? 'covered: (out of reach until what is on top closes)' : `${section}:`, text]
}

function asMarkdown(line: ShownLine, before: Neighbour, after: Neighbour): string[] {
  const text = renderLine(line.kind === 'nav' ? { ...line, kind: undefined } : line, controlAsMarkdown)
  const gap = before && (!line.kind || line.kind !== before.kind || line.startsTable) ? [''] : []
  if (line.kind === 'code') {
    const isValue = before && controlsOf(before).some(({ valueFollows }) => valueFollows)
    // Inside a fence, the marks of Markdown need no escape.
    const code = (line.indent ?? '') + text.replace(/^\\(?=\s*[#|\\])/, '')
    return [
      ...(before?.kind === 'code' ? [] : [...(isValue ? [] : gap), FENCE]),
      code,
      ...(after?.kind === 'code' ? [] : [FENCE]),
    ]
  }
  if (line.kind === 'row' && (before?.kind !== 'row' || line.startsTable))
    return [...gap, text, `|${'---|'.repeat(cellsOf(line).length)}`]
  return text.trim() ? [...gap, (line.indent ?? '') + text.trimEnd()] : []
}

function asJson(line: ShownLine, columns: string[]): string[] {
  const entries = cellsOf(line).map((parts, index) => [columns[index], wordsOf({ parts })])
  return [`${inert(JSON.stringify(Object.fromEntries(entries)))},`]
}

/** The lines of text for one line of a page, with any section marker, blank line or fence that goes with it. */
export function renderAmong(
  { style, columns }: Pick<Lines, 'style' | 'columns'>,
  line: ShownLine,
  before: Neighbour,
  after: Neighbour,
): string[] {
  if (style === 'json') return asJson(line, columns!)
  return style === 'markdown' ? asMarkdown(line, before, after) : asSnapshot(line, before)
}
