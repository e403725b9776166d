import type { Control } from '../../inpage/types.ts'
import { formatCode, formatLine, inert } from './format.ts'
import type { PageLine } from './reading.ts'

function formatControl({ role, name, shows, value, states, details }: Control): string {
  const text = inert(shows ?? name)
  if (role === 'scrollable' || (role === 'link' && /^[¶#§]?$/.test(text))) return ''
  if (details?.href) return `[${text.replace(/[[\]]/g, '\\$&')}](${inert(details.href)})`
  if (details?.options) return `${text}: ${inert(value ?? '')} (of ${inert(details.options.join(', '))})`
  if (value !== undefined) return `${text}: ${inert(value)}`
  return states?.includes('checked') ? `[x] ${text}` : text
}

/** Lines as Markdown, with addresses in place of refs. */
export function toMarkdown(lines: PageLine[], pageUrl: string): string[] {
  const here = `${pageUrl.split('#')[0]}#`
  // A link to a place on the same page costs tokens and leads nowhere new.
  const withoutLocalLink = (control: Control): Control =>
    control.details?.href?.startsWith(here) ? { ...control, details: undefined } : control
  return lines.flatMap((line, index) => {
    const [before, after] = [lines[index - 1]?.kind, lines[index + 1]?.kind]
    const plain = line.kind === 'nav' ? { ...line, kind: undefined } : line
    const format = line.kind === 'code' ? formatCode : formatLine
    const text = format(plain, (control) => formatControl(withoutLocalLink(control))).trimEnd()
    const gap = index > 0 && (!line.kind || line.kind !== before) ? [''] : []
    if (line.kind === 'code')
      return [...(before === 'code' ? [] : [...gap, '```']), text, ...(after === 'code' ? [] : ['```'])]
    if (line.kind !== 'row' || before === 'row') return text ? [...gap, text] : []
    return [...gap, text, `|${'---|'.repeat(line.parts.filter((part) => part === null).length || 1)}`]
  })
}
