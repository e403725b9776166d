// Format 2 stored what a page showed as text. These read its lines back.
import type { ControlState, ShownControl, ShownLine } from '../../../shared/results/lines.ts'

export const STRING = String.raw`"(?:[^"\\]|\\.)*"`
const STATE =
  'current|submenu|filled|empty|mixed|checked|pressed|selected|ascending|descending|expanded|collapsed|disabled|multiple|read-only|required|invalid'
// Any other words in brackets may be the page's own, and stay text.
const NOTE = `(?:hint: ${STRING}|shows ${STRING}|${STATE})`
const CONTROL = new RegExp(
  String.raw`(?<![\w.])@(?<ref>\d+)(?: \[(?<role>[\w-]+)\])?(?: (?<name>${STRING}))?(?: = (?<value>${STRING}))?` +
    String.raw`(?: of (?<options>${STRING}(?:, ${STRING})*))?(?: \((?<notes>${NOTE}(?:, ${NOTE})*)\))?`,
  'g',
)
const LINK = /\[(?<name>(?:[^[\]\\]|\\.)+)\]\((?<href>(?:https?|mailto|tel):\S*?)\)(?=[.,;:!?)]*(?:\s|$))/g

export function stringsIn(text = ''): string[] {
  return (text.match(new RegExp(STRING, 'g')) ?? []).map((string) => JSON.parse(string) as string)
}

function controlOf({
  ref,
  role = 'link',
  name,
  value,
  options,
  notes = '',
  href,
}: Record<string, string>): ShownControl {
  if (href) return { role, name: name!.replace(/\\([[\]])/g, '$1'), href }
  const all = notes.match(new RegExp(NOTE, 'g')) ?? []
  const [hint, shows] = ['hint: ', 'shows '].map((start) => stringsIn(all.find((note) => note.startsWith(start)))[0])
  const states = all.filter((note) => !note.endsWith('"')) as ControlState[]
  const texts = { name: stringsIn(name)[0] ?? '', value: stringsIn(value)[0], hint, shows }
  return {
    ref: Number(ref),
    role,
    ...texts,
    ...(options && { options: stringsIn(options) }),
    ...(states[0] && { states }),
  }
}

function partsOf(text: string, control: RegExp): ShownLine['parts'] {
  let end = 0
  const parts = [...text.matchAll(control)].flatMap((match) => {
    const before = text.slice(end, match.index)
    end = match.index + match[0].length
    return [before.trim(), controlOf(match.groups!)]
  })
  return [...parts, end > 0 ? text.slice(end).trim() : text].filter(Boolean)
}

export function pageLine(text: string, isMarkdown: boolean): ShownLine {
  const control = isMarkdown ? LINK : CONTROL
  if (text.startsWith('|')) {
    const cells = text.replace(/^\||(?<!\\)\|$/g, '').split(/(?<!\\)\|/)
    return { kind: 'row', parts: cells.flatMap((cell) => [...partsOf(cell.replaceAll('\\|', '|'), control), null]) }
  }
  const [mark = '', hashes, dash, number, nav] = /^(?:(#{1,6}) |(-) |([1-9]\d*)\. |(nav): |\\)/.exec(text) ?? []
  const kind = nav ? 'nav' : dash || number ? 'item' : undefined
  return {
    parts: partsOf(text.slice(mark.length), control),
    kind,
    number: Number(number) || undefined,
    heading: hashes?.length,
  }
}

/** The lines of an article, without the blank lines, fences and table rules that only laid it out. */
export function markdownLines(texts: string[]): ShownLine[] {
  let isCode = false
  return texts.flatMap((text): ShownLine | [] => {
    if (text === '```') isCode = !isCode
    else if (isCode) return { kind: 'code', indent: /^\t+/.exec(text)?.[0], parts: [text.replace(/^\t+/, '')] }
    return /^(```|\|(---\|)+)?$/.test(text) ? [] : pageLine(text, true)
  })
}
