// Format 2 stored a step's result as the text that the model was told. This turns that text into items.
import type { Coverage, Direction, ResultItem } from '../../../shared/results/items.ts'
import { rowLine, type Section } from '../../../shared/results/lines.ts'
import { render } from '../../../shared/results/render.ts'
import { told } from '../../../shared/results/result.ts'
import type { SavedFile } from '../../../shared/results/sources.ts'
import { markdownLines, pageLine, STRING, stringsIn } from './page-lines.ts'
import type { StoredEvent } from './stored-event.ts'

export interface OldStep {
  action: string
  ok: boolean
  output: string
  files: SavedFile[]
}

type Form = [pattern: RegExp, item: (match: string[], step: OldStep) => ResultItem | undefined]

// An error could stand before it on its line.
const HANDED_BACK = /^(?!The page (?:showed|asked))(?:(.*) )?The user has handed the Space back\. The page is now:$/m
const TARGET = String.raw`(?:@\d+|${STRING}|loc=.*|[\d.]+ *, *[\d.]+|The focused element)`
// These are whole forms, since a page's own line may start with the same verb: "Selected plan: Pro".
const OUTCOME = new RegExp(
  String.raw`^(?:(?:Clicked|Hovering over|Checked|Unchecked|Filled|Typed into) ${TARGET}[.,](?: |$)|(?:Selected|Chose) ${STRING} in ${TARGET}\.|` +
    String.raw`Found @\d+ |Pressed \S+\.|\(\d+ (?:row|item)s? as before\)$|\(This frame .* was not read\.\)$|## Page \d+$|\|(?:---\|)+$)`,
)
// A page's line that started with one of these was escaped.
const OWN_LINE = /^(above|below|more|gone|briefly|url|note|download|tab|dialog|needs_user):/
const SECTION = /^(main|dialog|aside|footer|frame|covered):(?: \(out of reach .*)?$/
const STARTS_WITH_PAGE = new Set(['navigate', 'snapshot', 'read'])
const ENDS: [string, Coverage['end']][] = [
  ['no pager', 'no_pager'],
  ['of more', 'more'],
  ['the limit', 'limit'],
  ['end of the list', 'last_page'],
  ['nothing new', 'pager_repeated'],
]
const numberOr = (text: string | undefined): number | undefined => (text ? Number(text) : undefined)

const ANYWHERE: Form[] = [
  [
    new RegExp(`^v(\\d+) (${STRING}) (\\S*)$`),
    ([, version, title, url]) => ({ kind: 'page', version: Number(version), title: stringsIn(title)[0]!, url: url! }),
  ],
  [/^url: (.*)/, ([, url]) => ({ kind: 'address', url: url! })],
  [/^note: the server answered with HTTP (\d+)\.$/, ([, status]) => ({ kind: 'http_error', status: Number(status) })],
  [
    /^more: (\d+) lines?, with snapshot cursor=(\S+)$/,
    ([, lines, cursor]) => ({ kind: 'more', lines: Number(lines), cursor: cursor! }),
  ],
  [
    /^(above|below): (?:(\d+) screens?|in a panel), (\d+) controls?(: ".*")?$/,
    ([, side, screens, controls, headings]) => ({
      kind: 'outline',
      side: side as 'above',
      screens: Number(screens ?? 0),
      controls: Number(controls),
      headings: stringsIn(headings),
    }),
  ],
  [
    /^(?:(briefly):|note: off screen \(.*?\),) (".*")$/,
    ([, brief, texts]) => ({ kind: 'messages', code: brief ? 'brief' : 'off_screen', texts: stringsIn(texts) }),
  ],
  [
    /^dialog: (alert|confirm|prompt) (".*")\. Answer/,
    ([, type, message]) => ({ kind: 'dialog', type: type!, message: stringsIn(message)[0]! }),
  ],
  [/^download: still saving (.*)\. Use wait with download\.$/, ([, path]) => ({ kind: 'downloading', path: path! })],
  [
    /^download: saved (.*?)(?: \((\d+) bytes\))?$/,
    ([, path, bytes], { files }) => ({
      kind: 'download',
      file: { path: path!, bytes: numberOr(bytes) ?? files.at(-1)?.bytes ?? 0 },
    }),
  ],
  [
    /^tab: (\d+) opened, .* index (\d+)\.$/,
    ([, index, from]) => ({ kind: 'tab_opened', index: Number(index), from: Number(from) }),
  ],
  [
    /^(?:The page (?:(showed)|(asked)) .*)?The user has handed the Space back\. The page is now:$/,
    ([, captcha, signIn]) => ({ kind: 'handed_back', code: captcha ? 'captcha' : signIn ? 'sign_in' : undefined }),
  ],
]
const AT_THE_START: Form[] = [
  [/^The user approved this\.$/, () => ({ kind: 'approved' })],
  [/^\(This old step’s text was dropped to save space\.\)$/, () => ({ kind: 'trimmed' })],
  [/^(\d+) match(?:es)?:$/, ([, count]) => ({ kind: 'matches', count: Number(count) })],
  [
    /^(\d+) rows? (?:from (\d+) pages?)?(.*?)\.(?: The page says that it has (\d+)\.)?$/,
    ([, rows, pages, reach, stated], { action }) => {
      const end = ENDS.find(([words]) => reach!.includes(words))?.[1] ?? 'pager_failed'
      const coverage = { end, pages: numberOr(pages), stated: numberOr(stated) }
      return action === 'extract' || action === 'snapshot'
        ? { kind: 'table', columns: [], rows: Number(rows), coverage }
        : undefined
    },
  ],
]

/** A password that was masked inside a quotation can have left it unreadable. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

function itemIn(text: string, forms: Form[], step: OldStep): ResultItem | undefined {
  const [pattern, item] = forms.find(([each]) => each.test(text)) ?? []
  return pattern && attempt(() => item!(pattern.exec(text)!, step))
}

/** Reads a page's lines one by one. One that would not be written again as it was stays text. */
function snapshotItems(texts: string[]): ResultItem[] {
  const items: ResultItem[] = []
  let section: Section | undefined
  for (const text of texts) {
    const marker = SECTION.exec(text)?.[1] as Section | undefined
    const line = marker ? undefined : attempt(() => pageLine(text, false))
    const last = items.at(-1)
    if (marker) section = marker === 'main' ? undefined : marker
    else if (!line || OUTCOME.test(text) || render([{ kind: 'lines', lines: [line] }]) !== text)
      items.push({ kind: 'remark', text })
    else if (last?.kind === 'lines') last.lines.push({ ...line, section })
    else items.push({ kind: 'lines', lines: [{ ...line, section }] })
  }
  return items
}

function pageItems(texts: string[], { action }: OldStep, before: ResultItem | undefined): ResultItem[] {
  const rowOf = (text: string): object => JSON.parse(text.replace(/^\[|[,\]]$/g, '')) as object
  const rows = before?.kind === 'table' && texts[0]!.includes('{"') ? attempt(() => texts.map(rowOf)) : undefined
  if (before?.kind === 'table' && rows) {
    before.columns = Object.keys(rows[0]!)
    return [
      { kind: 'lines', style: 'json', columns: before.columns, lines: rows.map((row) => rowLine(Object.values(row))) },
    ]
  }
  const article: ResultItem[] =
    action === 'read' ? [{ kind: 'lines', style: 'markdown', lines: markdownLines(texts) }] : []
  return render(article) === texts.join('\n') ? article : snapshotItems(texts)
}

function tabItems(output: string): ResultItem[] {
  const listed = output.matchAll(new RegExp(String.raw`^(\d+) (${STRING}) (\S*)( \(current\))?$`, 'gm'))
  const tabs = [...listed].map(([, index, title, url, current]) => ({
    index: Number(index),
    title: stringsIn(title)[0]!,
    url: url!,
    current: Boolean(current),
  }))
  return [{ kind: 'tabs', tabs }]
}

/** A routine leaves out a step that had no effect, so that must be more than a remark. */
function idleItems(output: string): ResultItem[] | undefined {
  const end = /^Did not scroll: already at the (top|bottom|left|right)(?: end)?\.$/.exec(output)?.[1] as Direction
  if (end) return [{ kind: 'acted', verb: 'scrolled', direction: end, pixels: 0, atEnd: true, byWheel: false }]
  const match = /^((?:Found .*\n)?.*?) ?Nothing changed\.$/.exec(output)
  return match
    ? told(match[1] !== '' && { kind: 'remark', text: match[1]! }, { kind: 'unchanged', code: 'nothing' })
    : undefined
}

export function itemsOfOldStep(step: OldStep): ResultItem[] {
  const { action, ok, output } = step
  const tabs = action === 'tabs' ? attempt(() => tabItems(output)) : undefined
  const whole = ok ? (idleItems(output) ?? tabs) : undefined
  if (whole && render(whole) === output) return whole
  const items: ResultItem[] = []
  const pending: string[] = []
  const flush = (): void => {
    if (pending.length > 0) items.push(...pageItems(pending.splice(0), step, items.at(-1)))
  }
  // An error repeats the model's words, so only a snapshot that follows it is the page's.
  let isPage = false
  const texts = output.replace(HANDED_BACK, (line, lead?: string) =>
    lead ? `${lead}\n${line.slice(lead.length + 1)}` : line,
  )
  for (const text of output ? texts.split('\n') : []) {
    const isFirst = items.every(({ kind }) => kind === 'approved') && pending.length === 0
    const item = itemIn(text, isFirst ? [...AT_THE_START, ...ANYWHERE] : ANYWHERE, step)
    isPage ||= item?.kind === 'page'
    const isOutcome = isFirst && !STARTS_WITH_PAGE.has(action)
    const isDetail = action === 'find-best' || (action === 'get-ref' && !text.startsWith('href: '))
    const isOwn = OWN_LINE.test(text) && !SECTION.test(text)
    if (!item && !isOwn && (isPage || (ok && !isOutcome && !isDetail))) pending.push(text)
    else {
      flush()
      items.push(item ?? (isFirst && !ok ? { kind: 'error', code: 'failed', reason: text } : { kind: 'remark', text }))
    }
  }
  flush()
  return items
}

export function withStepResults(events: StoredEvent[]): StoredEvent[] {
  const actions = new Map(events.flatMap(({ type, step, action }) => (type === 'step_started' ? [[step, action]] : [])))
  return events.map(({ output, ...event }) => {
    if (typeof output !== 'string') return event
    return {
      ...event,
      items: itemsOfOldStep({ ...event, action: actions.get(event.step), output } as unknown as OldStep),
    }
  })
}
