import type { Evidence, TaskResult } from '../../shared/result.ts'
import type { Task } from '../../shared/task.ts'
import { clip } from '../../shared/text.ts'

const URL_OR_PATH = /https?:\/\/[^\s<>"'`|)\]]+|(?<![\w/.])(?:\/|[A-Z]:\\)(?:[\w.@~-]+[/\\])+[\w.@~-]+/g
const WITH_DIGITS = /[\p{L}\p{N}]*(?:[-_][\p{L}\p{N}]+)*?\p{N}(?:[\p{L}\p{N}]|[-_.,:/](?=[\p{L}\p{N}]))*/gu
const QUOTED = /"([^"\n]{3,120})"|“([^”\n]{3,120})”/g
const OWN_LINE = /^((above|below|more):|(Clicked|Filled|Pressed|Scrolled|Hovering) )/
const MOST_VALUES = 300
const FEWEST_EXCERPTS = 3
const MOST_EXCERPTS = 40

/** Makes equal values look equal: case, thousands separators, and zero cents. */
function comparable(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, '')
    .replace(/(?<=\d)\.0+(?!\d)/g, '')
}

function holds(line: string, value: string): boolean {
  for (let at = line.indexOf(value); at >= 0; at = line.indexOf(value, at + 1)) {
    const [before, after] = [line.slice(Math.max(0, at - 2), at), line.slice(at + value.length, at + value.length + 2)]
    if (!/([\p{L}\p{N}]|\d\.)$/u.test(before) && !/^([\p{L}\p{N}]|\.\d)/u.test(after)) return true
  }
  return false
}

function tableCells(answer: string): string[] {
  const rows = answer.split('\n').filter((line) => line.trim().startsWith('|'))
  const isRule = (row: string | undefined): boolean => /^[\s|:-]+$/.test(row ?? 'x')
  const body = rows.filter((row, index) => !isRule(row) && !isRule(rows[index + 1]))
  return body
    .flatMap((row) => row.split('|'))
    .map((cell) =>
      cell
        .replace(/\[(.*?)\]\(.*?\)|[*`]/g, '$1')
        .replace(URL_OR_PATH, '')
        .trim(),
    )
}

/** The parts of an answer that can be looked up: addresses, paths, table cells, quotations and anything with a digit. */
export function valuesIn(answer: string, task: Pick<Task, 'files'>): string[] {
  const paths = task.files.map(({ path }) => path).filter((path) => answer.includes(path))
  const rest = paths.reduce((text, path) => text.replaceAll(path, ' '), answer)
  const addresses = (rest.match(URL_OR_PATH) ?? []).map((each) => each.replace(/[.,;:!?*/]+$/, ''))
  const prose = rest.replace(URL_OR_PATH, ' ').replace(/^\s*(\d+[.)]\s|\|.*)/gm, '')
  const quoted = [...prose.matchAll(QUOTED)].map((match) => match[1] ?? match[2]!)
  const values = [
    ...paths,
    ...addresses,
    ...tableCells(rest),
    ...quoted,
    ...(prose.replace(QUOTED, ' ').match(WITH_DIGITS) ?? []),
  ]
  return [...new Set(values.filter((value) => /[\p{L}\p{N}]/u.test(value)))].slice(0, MOST_VALUES)
}

/** Errand's own numbers, such as refs and versions, are no evidence for anything. */
function shownLines(output: string): string[] {
  const lines = output.split('\n').filter((line) => !OWN_LINE.test(line))
  return lines.map((line) => line.replace(/^v\d+ |(?<![\w.])@\d+ /g, ''))
}

/** Looks up each value of the answer in what the pages showed. */
export function checkAnswer(answer: string, task: Pick<Task, 'steps' | 'files' | 'text'>): TaskResult {
  // The latest sighting is the best evidence. A failed step only echoes the model's own words.
  const seen = task.steps
    .toReversed()
    .flatMap(({ state, output, page }) =>
      state === 'ok' && page ? shownLines(output).map((excerpt) => ({ excerpt, page, text: comparable(excerpt) })) : [],
    )
  const found = new Map<(typeof seen)[number], string[]>()
  const unverified: string[] = []
  for (const value of valuesIn(answer, task)) {
    const wanted = comparable(value)
    const line = [...found.keys(), ...seen].find(({ text }) => holds(text, wanted))
    if (line) found.set(line, [...(found.get(line) ?? []), value])
    else if (!holds(comparable(task.text), wanted)) unverified.push(value)
  }

  const evidence = [...found]
    .slice(0, MOST_EXCERPTS)
    .map(([{ excerpt, page }, values]): Evidence => ({ values, excerpt: clip(excerpt, 400), page }))
  // An answer with few values, such as a file's path, is backed by what the pages showed on the way to it.
  const lastSteps = task.steps.filter(({ state, page }) => state === 'ok' && page).slice(-FEWEST_EXCERPTS)
  for (const { output, page } of evidence.length < FEWEST_EXCERPTS ? lastSteps : []) {
    const lines = shownLines(output).filter((line) => !/^(gone|url|dialog):/.test(line))
    const isCited = evidence.some((each) => lines.includes(each.excerpt))
    // Before its first heading, a page has only its menus.
    const start = Math.max(
      0,
      lines.findIndex((line) => line.startsWith('#')),
    )
    const excerpt = clip(lines.slice(start, start + 6).join('\n'), 400)
    if (!isCited && lines.length > 1) evidence.push({ values: [], excerpt, page: page! })
  }
  return { answer, evidence, unverified }
}
