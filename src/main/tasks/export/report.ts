// A task as one HTML page. It is built as a tree, so nothing from a page or a model can become markup.
import type { Element, ElementContent, Parents } from 'hast'
import { toHtml } from 'hast-util-to-html'
import { h, type Child } from 'hastscript'
import { render } from '../../../shared/results/render.ts'
import { elementsIn, markedAnswer } from '../../../shared/tasks/answer.ts'
import { nameOf, type FilePreview } from '../../../shared/tasks/files.ts'
import { describeLimit } from '../../../shared/tasks/limit.ts'
import {
  approvalsOf,
  describeAnswer,
  doubtAbout,
  keyActionsOf,
  noteOnChanges,
  STEP_WORDS,
  timelineOf,
  usageOf,
  type Entry,
} from '../../../shared/tasks/recap.ts'
import { describeOrigin, describeOutcome, STATE_WORDS, type Receipt } from '../../../shared/tasks/receipt.ts'
import {
  mostDoubtful,
  tally,
  VERDICT_WORDS,
  type Evidence,
  type NamedCell,
  type TaskResult,
} from '../../../shared/tasks/result.ts'
import type { PageVisit, SavedFile } from '../../../shared/results/sources.ts'
import type { PauseRecord, Task, TaskStatus } from '../../../shared/tasks/task.ts'
import { clip, squash } from '../../../shared/text/strings.ts'
import { STYLE } from './style.ts'

type PictureOf = (step: number) => string | undefined

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
const STATUSES: Record<TaskStatus, string> = {
  running: 'Still working',
  needs_user: 'Waiting for you',
  done: 'Done',
  failed: 'Failed',
  stopped: 'Stopped',
}

function section(title: string, items: Child[]): Child {
  return items.length > 0 ? h('section', h('h2', title), h('ul.plain', ...items.map((item) => h('li', item)))) : null
}

function pageLink({ url, title }: PageVisit): Element {
  return h(
    /^https?:/.test(url) ? 'a' : 'span',
    { href: /^https?:/.test(url) ? url : undefined, dir: 'auto' },
    title || url,
  )
}

const stepLink = (step: number): Element => h('a', { href: `#step-${step}` }, `Step ${step}`)

/** Only the task's last answer has its evidence on the page. */
function answerOf(result: TaskResult, isLinked: boolean): Parents {
  const tree = markedAnswer(result)
  for (const element of elementsIn(tree, 'mark')) {
    const mark = mostDoubtful((element.properties.dataMarks as number[]).map((index) => result.marks![index]!))!
    const title = [VERDICT_WORDS[mark.verdict], mark.note].filter(Boolean).join(': ')
    const children: ElementContent[] =
      element.children.length > 0 ? element.children : [h('sup', mark.verdict === 'unverified' ? '?' : '✓')]
    const href = isLinked && mark.evidence !== undefined ? `#evidence-${mark.evidence + 1}` : undefined
    Object.assign(element, h(href ? 'a' : 'span', { className: ['value', mark.verdict], href, title }, children))
  }
  return tree
}

function resultOf(result: TaskResult): Child {
  const { marks = [], unverified } = result
  const noteOn = (value: string): string =>
    marks.find((mark) => mark.value === value && mark.note)?.note ?? 'No page showed it.'
  const workings = marks
    .filter(({ verdict }) => verdict === 'computed')
    .map(({ value, note }) => h('span', h('b', value), ` = ${note}`))
  return [
    h(
      'section.card',
      h('.answer', { dir: 'auto' }, answerOf(result, true)),
      marks.length > 0 ? h('p.hint', `Values: ${tally(marks)}`) : null,
    ),
    section(
      VERDICT_WORDS.unverified,
      unverified.map((value) => h('span', h('b.value.unverified', value), ` ${noteOn(value)}`)),
    ),
    section(VERDICT_WORDS.computed, workings),
  ] as Child
}

function evidenceOf({ content, page, step }: Evidence, index: number): Element {
  const cellOf = ({ name, text }: NamedCell): Element => h('span', name ? h('span.hint', `${name} `) : null, `${text} `)
  return h(
    '.evidence',
    { id: `evidence-${index + 1}` },
    Array.isArray(content) ? h('p.cells', content.map(cellOf)) : h('p', { dir: 'auto' }, content),
    h('p.hint', pageLink(page), ...(step ? [' · ', stepLink(step)] : [])),
  )
}

function fileOf({ path, bytes }: SavedFile, preview: FilePreview | undefined): Child {
  const row = (tag: string, cells: string[]): Element =>
    h(
      'tr',
      cells.map((cell) => h(tag, { dir: 'auto' }, cell)),
    )
  const [header = [], ...rows] = preview?.kind === 'table' ? preview.rows : []
  return h(
    '.card',
    h('p', h('b', nameOf(path)), h('span.hint', ` ${bytes.toLocaleString('en')} bytes`)),
    preview?.kind === 'picture' ? h('img', { src: preview.url, alt: nameOf(path) }) : null,
    preview?.kind === 'table'
      ? h(
          '.scroller',
          h(
            'table',
            h('thead', row('th', header)),
            h(
              'tbody',
              rows.map((cells) => row('td', cells)),
            ),
          ),
        )
      : null,
  )
}

function pauseOf({ request, answer }: PauseRecord): Element {
  const facts =
    request.kind === 'approval'
      ? request.facts.map(({ label, value, was }) => `${label}: ${was ? `${was} → ` : ''}${value}`)
      : []
  return h('div', h('p', { dir: 'auto' }, request.title), h('p.hint', [describeAnswer(answer), ...facts].join(' · ')))
}

function receiptOf(receipt: Receipt): Element {
  const { state, summary } = receipt
  return h(
    '.receipt',
    { className: state },
    h('p', { dir: 'auto' }, summary),
    h('p.hint', h('b', STATE_WORDS[state]), ` · ${describeOutcome(receipt)}`),
    h('p.hint', describeOrigin(receipt)),
  )
}

function entryOf(entry: Entry, pictureOf: PictureOf): Child {
  if (entry.kind === 'pause') return h('.pause', pauseOf(entry.pause))
  if (entry.kind === 'remark') {
    const { text, follows } = entry.remark
    const earlier =
      follows &&
      h('.card', h('p.hint', 'Earlier answer'), h('.answer', { dir: 'auto' }, answerOf(follows.result, false)))
    return h(
      'div',
      earlier,
      h('.remark', h('p.hint', follows ? 'Your follow-up' : 'Your correction'), h('p', { dir: 'auto' }, text)),
    )
  }
  const { number, summary, state, items, page } = entry.step
  const src = pictureOf(number)
  return h(
    'details',
    h(
      'summary',
      h('span.number', number),
      h('span', { dir: 'auto' }, summary),
      state === 'ok' ? null : h('span.failed', STEP_WORDS[state].words),
    ),
    // A link to what is inside opens the details.
    h(
      '.step',
      { id: `step-${number}` },
      page && h('p.hint', pageLink(page)),
      src && h('img', { src, alt: `The page after step ${number}`, loading: 'lazy' }),
      h('pre', render(items) || STEP_WORDS[state].withoutOutput),
    ),
  )
}

/** `previews` has an entry for each of the task's files. */
export function reportOf(task: Task, previews: (FilePreview | undefined)[], pictureOf: PictureOf): string {
  const { text, status, startedAt, limits, result, routine } = task
  const started = new Date(startedAt).toLocaleString('en', { dateStyle: 'long', timeStyle: 'short' })
  const [doubt, note] = [status === 'done' && doubtAbout(task), noteOnChanges(task)]
  const head = h(
    'head',
    h('meta', { charSet: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: POLICY }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { name: 'referrer', content: 'no-referrer' }),
    h('title', `${clip(squash(routine?.name ?? text), 80)} · Errand`),
    h('style', STYLE),
  )
  const main = h(
    'main',
    h(
      'header',
      h(
        'p.hint',
        h('b', { className: doubt ? 'doubt' : status }, doubt ? `Done, with ${doubt}` : STATUSES[status]),
        ` · ${routine ? 'Routine' : 'Task'} in Errand · ${started}`,
      ),
      h('h1', { dir: 'auto' }, text),
      h(
        'p.chips',
        limits.map((limit) => h('span', { dir: 'auto' }, describeLimit(limit))),
      ),
    ),
    result && resultOf(result),
    section('What changed', [...task.receipts.map(receiptOf), ...(note ? [h('p.hint', note)] : [])]),
    section(
      'Files',
      task.files.map((file, index) => fileOf(file, previews[index])),
    ),
    section('Evidence', result?.evidence.map(evidenceOf) ?? []),
    section(
      'Pages visited',
      task.pages.map((page) => h('div', pageLink(page), h('p.hint', page.url))),
    ),
    section(
      'Key actions',
      keyActionsOf(task).map(({ number, summary }) => h('span', summary, ' ', h('span.hint', stepLink(number)))),
    ),
    section('Approvals', approvalsOf(task).map(pauseOf)),
    section(
      'Timeline',
      timelineOf(task).map((entry) => entryOf(entry, pictureOf)),
    ),
    h('dl.hint', ...usageOf(task).flatMap(([label, value]) => [h('dt', label), h('dd', value)])),
  )
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, h('body', main)))}\n`
}
