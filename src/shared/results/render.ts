// Writes the text of a result, for a model or a person. No code reads that text back.
import { renderCalculated, renderQueried } from '../tables/describe.ts'
import { describeOutcome, stateOf } from '../tasks/receipt.ts'
import { clip, count } from '../text/strings.ts'
import { inert, quoted } from './inert.ts'
import type { Coverage, Failure, ItemOf, Lines, NoteCode, ResultItem } from './items.ts'
import { renderLog } from './logs.ts'
import { renderActed, UNCHANGED } from './render-acted.ts'
import { renderAmong, renderControl } from './render-lines.ts'

const NOTES: Record<NoteCode, string> = {
  pdf: 'note: this is a PDF. Use read for its text.',
  pdf_without_text: 'This PDF has no text. It may be a scan: use screenshot.',
  drawn: 'note: for what is drawn, use its refs, or screenshot and then x,y or keys.',
  grid_cells: "note: find gives refs for the grid's cells.",
  editor_text: 'The editor holds:',
  editor_cut: 'The editor did not give its whole text. It may hold more than these lines, which it has drawn:',
  partly_read:
    'note: the page is over the limit of 400,000 elements, 800 levels or 30 s, and the rest was not read. Use a selector.',
  partly_searched: 'note: the end of this very large page was not searched.',
  rows_not_searched: 'note: a grid has rows that it has not drawn, and those were not searched. Use extract with all.',
  view_emptied: 'note: the new view is empty, and may still be loading. Use wait.',
  file_chooser: 'note: a file chooser opened. Use upload on the same target.',
  kept_from_leaving:
    'dialog: the page warns of unsaved changes, and was not left. To leave anyway, use dialog with accept, then try again.',
  no_content: 'note: The page shows nothing.',
  no_text: 'There is no visible text.',
  no_controls: 'note: There are no controls.',
  no_fields: 'note: There are no fields.',
  restored: 'note: Its old value was put back.',
  no_dialog: 'note: No dialog is open.',
  no_navigation: 'note: There is no navigation.',
  no_errors: 'note: No errors are showing.',
  no_headings: 'note: There are no headings.',
}
const HANDOVERS = { captcha: 'The page showed a captcha', sign_in: 'The page asked to sign in' }
const SOURCES = { cache: ' in the cache', healed: ' again after the page changed, and healed the cache', ranker: '' }

export function renderFailure({ subject, reason, advice, isLate }: Failure): string {
  const text = [subject, reason, advice].filter(Boolean).join(' ')
  return isLate ? `After the last action: ${text} This call was not run.` : text
}

function renderReach({ pages, end, failure }: Coverage): string {
  const from = pages === undefined ? '' : `from ${count(pages, 'page')}`
  switch (end) {
    case 'no_pager':
      return 'on this page, which has no pager'
    case 'more':
      return 'of more: use all to get the rest'
    case 'last_page':
      return `${from}, to the end of the list`
    case 'pager_repeated':
      return `${from}, until the pager gave nothing new`
    case 'short':
      return `${from}, which is not the whole list`
    case 'unconfirmed':
      return `${from || 'on this page'}; nothing shows that these are all`
    case 'limit':
      return `${from && `${from}, `}which is the limit: there may be more`
    case 'pager_failed':
      return `${from}; the next could not be opened${failure ? `: ${renderFailure(failure)}` : ''}`
  }
}

export function renderCoverage({ rows, coverage }: ItemOf<'table'>): string {
  const { stated, columns, pages } = coverage
  const sentences = [
    `${count(rows, 'row')} ${renderReach(coverage)}.`,
    stated && stated !== rows && `The page says that it has ${stated}.`,
    columns &&
      `Only ${columns.read} of its ${columns.stated ? `${columns.stated} ` : ''}columns were read${pages ? '' : ': use all'}.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

export function renderVerdict({ finding, sought, problem, controls }: ItemOf<'finding'>): string {
  if (finding.verdict === 'clear') return `Found ${renderControl(controls[0]!)}${SOURCES[finding.source ?? 'ranker']}.`
  const words = clip(sought, 160).replaceAll('@', '＠')
  const doubt = finding.verdict === 'none' ? `Nothing on the page fits ${words}.` : `It is not clear which is ${words}.`
  return problem ? `${doubt} ${problem}` : doubt
}

function renderCandidates({ finding, controls, others }: ItemOf<'finding'>): string[] {
  const lines = finding.candidates.map(
    ({ score, reasons, place }, index) =>
      `${score.toFixed(2)} ${renderControl(controls[index]!)}${place ? ` in ${quoted(place)}` : ''}: ${reasons.join(', ')}`,
  )
  return others > 0 && finding.verdict === 'unclear' ? [...lines, `and ${others} more`] : lines
}

function renderElement({ element }: ItemOf<'element'>): string[] {
  const { ref, role, name, box, loc, attributes = [] } = element
  const facts = (['tag', 'signature', 'selector', 'href'] as const).flatMap((fact) =>
    element[fact] ? `${fact}: ${inert(element[fact])}` : [],
  )
  const place = `box: x=${box.x} y=${box.y} width=${box.width} height=${box.height}`
  const pairs = attributes.map(([key, value]) => (value ? `${inert(key)}=${quoted(clip(value, 200))}` : inert(key)))
  if (pairs.length > 0) facts.push(`attributes: ${pairs.join(' ')}`)
  return [`${ref} [${role}] ${quoted(name)}`, place, ...facts, loc]
}

function renderDialog({ type, message }: ItemOf<'dialog'>): string {
  const answers = type === 'alert' ? 'accept' : type === 'prompt' ? 'accept and text, or dismiss' : 'accept or dismiss'
  const question = type === 'beforeunload' ? 'the page warns of unsaved changes' : `${type} ${quoted(message)}`
  return `dialog: ${question}. Answer it first: use dialog with ${answers}.`
}

/** The pages of a table in JSON make one array together, so only the first opens it and only the last closes it. */
function renderLines(item: Lines, before?: ResultItem, after?: ResultItem): string[] {
  const texts = item.lines.flatMap((line, index, all) => renderAmong(item, line, all[index - 1], all[index + 1]))
  if (item.style !== 'json') return texts
  const rows = `${before?.kind === 'table' ? '[' : ''}${texts.join('\n')}`
  return [after?.kind === 'more' ? rows : `${rows.slice(0, -1)}]`]
}

function renderItem(item: ResultItem, index: number, all: ResultItem[]): string | string[] {
  const [before, after] = [all[index - 1], all[index + 1]]
  const list = (texts: string[]): string => texts.map(quoted).join(', ')
  switch (item.kind) {
    case 'acted':
    case 'remark':
      return (
        (item.kind === 'acted' ? renderActed(item) : item.text) +
        (after?.kind === 'unchanged' ? ` ${UNCHANGED[after.code]}` : '')
      )
    case 'unchanged':
      return before?.kind === 'acted' || before?.kind === 'remark' ? [] : UNCHANGED[item.code]
    case 'error':
      return renderFailure(item) || []
    case 'page':
      return `${item.version ? `v${item.version} ` : ''}${quoted(item.title)} ${inert(item.url)}`
    case 'address':
      return `url: ${inert(item.url)}`
    case 'http_error':
      return `note: the server answered with HTTP ${item.status}.`
    case 'lines':
      return renderLines(item, before, after)
    case 'more':
      return `more: ${count(item.lines, 'line')}, with snapshot cursor=${item.cursor}`
    case 'outline': {
      const size = `${item.screens > 0 ? count(item.screens, 'screen') : 'in a panel'}, ${count(item.controls, 'control')}`
      return `${item.side}: ${size}${item.headings.length > 0 ? `: ${list(item.headings)}` : ''}`
    }
    case 'gone': {
      const others = item.others > 0 && count(item.others, 'more line')
      return `gone: ${[item.closedDialog && 'the dialog', list(item.texts), others].filter(Boolean).join(', ')}`
    }
    case 'messages':
      return `${item.code === 'brief' ? 'briefly:' : 'note: off screen (scroll or use find to read more),'} ${list(item.texts)}`
    case 'dialog':
      return renderDialog(item)
    case 'pending':
      return `note: still waiting for ${count(item.requests, 'request')}. Use wait.`
    case 'note':
      return NOTES[item.code]
    case 'matches':
      if (item.isHighlighted) return 'Highlighted it:'
      return item.count === 0 ? 'No match on this page.' : `${count(item.count, 'match', 'matches')}:`
    case 'table':
      return renderCoverage(item)
    case 'queried':
      return renderQueried(item)
    case 'calculated':
      return renderCalculated(item)
    case 'element':
      return renderElement(item)
    case 'console':
    case 'network':
      return renderLog(item)
    case 'choices':
      return item.choices.map(({ control, context }) => `@${control.ref} ${quoted(control.name)} in ${quoted(context)}`)
    case 'finding':
      return [
        ...(item.showsVerdict ? [renderVerdict(item)] : []),
        ...(item.showsCandidates ? renderCandidates(item) : []),
      ]
    case 'form':
      return []
    case 'batched':
      return render(item.result.items)
    case 'stopped':
      if (item.code === 'lines') return `Stopped at line ${item.at}; ${count(item.skipped, 'later line')} not typed.`
      if (item.code === 'form')
        return `Stopped at field ${item.at}; ${count(item.skipped, 'later field')} left as before.`
      return `Stopped at action ${item.at}; ${count(item.skipped, 'later action')} did not run.`
    case 'tabs':
      if (item.tabs.length === 0) return 'No tab is open.'
      return item.tabs.map(
        (tab) =>
          `${tab.index} ${quoted(clip(tab.title, 80))} ${inert(clip(tab.url, 160))}${tab.current ? ' (current)' : ''}`,
      )
    case 'tab_opened':
      return `tab: ${item.index} opened, and is now current. To go back, use tabs with index ${item.from}.`
    case 'tab_closed':
      return `tab: it closed${item.wasLast ? '. No tab is left' : ', and this one is current again'}.`
    case 'downloading':
      return `download: still saving ${item.path}. Use wait with download.`
    case 'download':
      return `download: saved ${item.file.path} (${item.file.bytes} bytes)`
    case 'notice':
      return `note: ${inert(item.text)}`
    case 'login':
      return `note: saved login ${quoted(item.username)}: fill its password field with ${item.handle}`
    case 'approved':
      return 'The user approved this.'
    case 'receipt':
      return `change: ${quoted(clip(item.summary, 60))}: ${describeOutcome(item)}${stateOf(item) === 'unknown' ? ' Check before you repeat it.' : ''}`
    case 'handed_back':
      return `${item.code ? `${HANDOVERS[item.code]}, so the user took over. ` : ''}The user has handed the Space back. The page is now:`
    case 'trimmed':
      return '(This old step’s text was dropped to save space.)'
  }
}

export function render(items: ResultItem[]): string {
  return items.flatMap(renderItem).join('\n')
}
