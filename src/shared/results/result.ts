// Ways to make a result, and to ask it questions.
import type { ActionResult, Coverage, ErrorCode, Failure, ItemOf, NoteCode, ResultItem } from './items.ts'
import { controlsOf, isControl, isDrawing, type ShownControl, type ShownLine } from './lines.ts'
import type { SavedFile } from './sources.ts'

export function done(...items: ResultItem[]): ActionResult {
  return { status: 'done', items }
}

export function failure(code: ErrorCode, reason: string, advice?: string): Failure {
  return { kind: 'error', code, reason, advice }
}

export function failed(error: Failure, ...details: ResultItem[]): ActionResult {
  return { status: error.code === 'needs_user' ? 'needs_user' : 'failed', items: [error, ...details] }
}

/** The result of a call that was wrong before any page was looked at. */
export function misused(problem: string): ActionResult {
  return { status: 'usage', items: [failure('invalid', problem)] }
}

export function note(code: NoteCode): ResultItem {
  return { kind: 'note', code }
}

/** For a list that is written with conditions: `told(isPdf && note('pdf'), …)`. */
export function told(...items: (ResultItem | false | undefined)[]): ResultItem[] {
  return items.filter((item) => typeof item === 'object')
}

export function itemsOf<Kind extends ResultItem['kind']>(items: ResultItem[], kind: Kind): ItemOf<Kind>[] {
  return items.filter((item): item is ItemOf<Kind> => item.kind === kind)
}

export function itemOf<Kind extends ResultItem['kind']>(items: ResultItem[], kind: Kind): ItemOf<Kind> | undefined {
  return itemsOf(items, kind)[0]
}

export function has(items: ResultItem[], kind: ResultItem['kind']): boolean {
  return items.some((item) => item.kind === kind)
}

export function hasNote(items: ResultItem[], code: NoteCode): boolean {
  return items.some((item) => item.kind === 'note' && item.code === code)
}

export function linesIn(items: ResultItem[]): ShownLine[] {
  return itemsOf(items, 'lines').flatMap(({ lines }) => lines)
}

export function controlsIn(items: ResultItem[]): ShownControl[] {
  const choices = itemsOf(items, 'choices').flatMap((item) => item.choices.map(({ control }) => control))
  return [...linesIn(items).flatMap(controlsOf), ...choices]
}

/** Whether a part of the page is a canvas, a diagram or a map, which takes a picture to see and points to use. */
export function showsDrawing(items: ResultItem[]): boolean {
  return controlsIn(items).some(isDrawing) || itemsOf(items, 'unchanged').some(({ code }) => code === 'drawn')
}

export function filesIn(items: ResultItem[]): SavedFile[] {
  return items.flatMap((item) =>
    item.kind === 'download' ? [item.file] : item.kind === 'batched' ? filesIn(item.result.items) : [],
  )
}

/** Whether rows are known to be missing. */
export function leavesRowsOut({ end, stated = 0 }: Coverage): boolean {
  return ['more', 'limit', 'pager_failed', 'short'].includes(end) || (end === 'pager_repeated' && stated > 0)
}

/** Refs differ between two visits to one page, and mean nothing once a run has ended. */
export function withoutRefs(items: ResultItem[]): ResultItem[] {
  const bare = (line: ShownLine): ShownLine => ({
    ...line,
    parts: line.parts.map((part) => (isControl(part) ? { ...part, ref: undefined } : part)),
  })
  return items.flatMap((item): ResultItem | [] => {
    if (item.kind === 'page') return { ...item, version: undefined }
    if (item.kind === 'lines') return { ...item, lines: item.lines.map(bare) }
    if (item.kind === 'error') return { ...item, subject: undefined }
    return ['acted', 'more', 'choices', 'finding', 'element'].includes(item.kind) ? [] : item
  })
}
