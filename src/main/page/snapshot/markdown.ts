import type { Control } from '../../../inpage/types.ts'
import { formatCode, formatLine, inert, inertLine, controlsOf } from './format.ts'
import type { PageLine } from './reading.ts'

const LONGEST_INLINE_VALUE = 200

function standsApart(value: string | undefined): value is string {
  return value !== undefined && (value.includes('\n') || value.length > LONGEST_INLINE_VALUE)
}

/** A field's text with its own line breaks and indents. */
export function fenced(text: string): string[] {
  const keepingTabs = (line: string): string =>
    /^\t*/.exec(line)![0] + inertLine(line.replace(/^\t+/, '')).replace(/^\\(?=\s*[#|\\])/, '')
  return ['```', ...text.split(/\r?\n/).map(keepingTabs), '```']
}

function formatControl({ role, name, shows, value, states, details }: Control): string {
  const text = inert(shows ?? name)
  if (role === 'scrollable' || (role === 'link' && /^[¶#§]?$/.test(text))) return ''
  if (details?.href) return `[${text.replace(/[[\]]/g, '\\$&')}](${inert(details.href)})`
  if (details?.options) return `${text}: ${inert(value ?? '')} (of ${inert(details.options.join(', '))})`
  if (standsApart(value))
    return [text && `${text}:`, states?.find((state) => state.startsWith('partly'))].join(' ').trim()
  if (value !== undefined) return `${text}: ${inert(value)}`
  return states?.includes('checked') ? `[x] ${text}` : text
}

/** Lines as Markdown, with addresses in place of refs. */
export function toMarkdown(lines: PageLine[], pageUrl: string): string[] {
  const here = `${pageUrl.split('#')[0]}#`
  // A link to a place on the same page costs tokens and leads nowhere new.
  const withoutLocalLink = (control: Control): Control =>
    control.details?.href?.startsWith(here) ? { ...control, details: undefined } : control
  const linesFor = (line: PageLine, index: number): string[] => {
    const [before, after] = [lines[index - 1]?.kind, lines[index + 1]?.kind]
    const plain = line.kind === 'nav' ? { ...line, kind: undefined } : line
    const format = line.kind === 'code' ? formatCode : formatLine
    const text = format(plain, (control) => formatControl(withoutLocalLink(control))).trimEnd()
    const gap = index > 0 && (!line.kind || line.kind !== before) ? [''] : []
    if (line.kind === 'code')
      return [...(before === 'code' ? [] : [...gap, '```']), text, ...(after === 'code' ? [] : ['```'])]
    if (line.kind !== 'row' || before === 'row') return text ? [...gap, text] : []
    return [...gap, text, `|${'---|'.repeat(line.parts.filter((part) => part === null).length || 1)}`]
  }
  return lines.flatMap((line, index) => [
    ...linesFor(line, index),
    ...controlsOf(line).flatMap(({ value, details }) => (standsApart(value) && !details?.options ? fenced(value) : [])),
  ])
}
