// Reads a task's files and the tabs that it asks about. What a model is shown of them is logged as a step.
import { linesOfDocument, type Block } from '../../../shared/results/document.ts'
import { quoted } from '../../../shared/results/inert.ts'
import type { ResultItem } from '../../../shared/results/items.ts'
import type { ShownLine } from '../../../shared/results/lines.ts'
import { failure, hasNote, linesIn, note, told } from '../../../shared/results/result.ts'
import type { PageVisit } from '../../../shared/results/sources.ts'
import type { AskedTab } from '../../../shared/tasks/asked-tab.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import { clip, count, messageOf } from '../../../shared/text/strings.ts'
import { tokenCounter } from '../../page/snapshot/tokens.ts'
import { byName } from '../runner/attachments.ts'
import { excerptAbout, excerptFrom, excerptsAbout, inPieces, type Excerpt } from './excerpt.ts'

export interface PageContent {
  lines: ShownLine[]
  /** The page was too large to read to its end. */
  isCut?: boolean
}

export interface SourcesHost {
  readonly signal: AbortSignal
  /** What this many first steps showed no longer counts. */
  readonly staleSteps: number
  task(): Task
  readDocument(path: string): Promise<Block[]>
  /** It throws if the tab no longer shows that page. */
  readTab(tab: AskedTab): Promise<PageContent>
  logStep(action: string, summary: string, items: ResultItem[], page?: PageVisit): Step
}

/** A file or a tab, as it was read for a question. */
export interface SourceReading {
  step: Step
  name: string
  /** Why it could not be read. */
  problem?: string
  /** Set when the step holds only a part of it. `of` is missing if it has more lines than were counted. */
  part?: { lines: number; of?: number }
}

interface Source {
  action: 'read_file' | 'read_tab'
  summary: string
  page: PageVisit
  read(): Promise<PageContent>
}

const FILE_PAGE_TOKENS = 1500
/** Each source has a line with its title and address. */
const HEADER_TOKENS = 60

export class Sources {
  constructor(private readonly host: SourcesHost) {}

  /** Only what the user attached, or what this task saved, by the name that a model knows it by. */
  get files(): Map<string, string> {
    const { attachments = [], files } = this.host.task()
    return byName([...attachments, ...files])
  }

  /** Reads one of `files` from a line on, or else the parts of it that have to do with the words of `find`. */
  async readFile(name: string, { line = 1, find }: { line?: number; find?: string }): Promise<Step> {
    const source = this.fileSource(name)
    const content = await this.contentOf(source)
    if ('problem' in content) return this.logFailure(source, content.problem)
    const { lines } = content
    if (line > lines.length) return this.logFailure(source, `${name} has only ${count(lines.length, 'line')}.`)
    const measure = await tokenCounter()
    return this.log(
      source,
      find
        ? excerptAbout(lines, find, FILE_PAGE_TOKENS, measure)
        : excerptFrom(lines, line - 1, FILE_PAGE_TOKENS, measure),
    )
  }

  /** Reads the tabs and the attached files, and keeps what bears on the question and fits in `room` tokens. */
  async readAll(question: string, room: number): Promise<SourceReading[]> {
    const { about = [], attachments = [] } = this.host.task()
    const names = [...byName(attachments).keys()]
    const sources = [...about.map((tab) => this.tabSource(tab)), ...names.map((name) => this.fileSource(name))]
    const unread: SourceReading[] = []
    const read: (PageContent & { source: Source })[] = []
    // One at a time, since each file may take a process with a gigabyte of memory.
    for (const source of sources) {
      const content = await this.contentOf(source)
      if ('lines' in content) read.push({ ...content, source })
      else unread.push({ ...content, name: source.page.title, step: this.logFailure(source, content.problem) })
    }
    const texts = read.map(({ lines }) => lines)
    const excerpts = excerptsAbout(texts, question, room - sources.length * HEADER_TOKENS, await tokenCounter())
    const readings = read.map(({ source, lines, isCut }, at): SourceReading => {
      const excerpt = excerpts[at]!
      const part =
        isCut || excerpt.kept < lines.length ? { lines: excerpt.kept, of: isCut ? undefined : lines.length } : undefined
      return { name: source.page.title || source.page.url, part, step: this.log(source, excerpt, isCut) }
    })
    return [...unread, ...readings]
  }

  private fileSource(name: string): Source {
    return {
      action: 'read_file',
      summary: `Read ${quoted(name)}`,
      // A model is not told where the user keeps the file.
      page: { title: name, url: `file:${encodeURIComponent(name)}` },
      read: async () => ({ lines: linesOfDocument(await this.host.readDocument(this.files.get(name)!)) }),
    }
  }

  private tabSource(tab: AskedTab): Source {
    const { url, title, selection } = tab
    const name = quoted(clip(title || url, 80))
    const source = { action: 'read_tab' as const, page: { url, title } }
    if (selection) {
      const lines = selection.split(/[\r\n]+/).map((text) => ({ parts: [text] }))
      return { ...source, summary: `Read your selection on ${name}`, read: async () => ({ lines }) }
    }
    const read = (): Promise<PageContent> =>
      this.host.readTab(tab).catch((error: unknown) => {
        const kept = this.keptOf(url)
        if (kept) return kept
        throw new Error(`${name} could not be read. ${messageOf(error)}`)
      })
    return { ...source, summary: `Read your tab ${name}`, read }
  }

  /** A follow-up may come when the user has left the page, and then has what was read of it before. */
  private keptOf(url: string): PageContent | undefined {
    const steps = this.host.task().steps.slice(this.host.staleSteps)
    const { items = [] } = steps.findLast(({ action, page }) => action === 'read_tab' && page?.url === url) ?? {}
    const shown = linesIn(items)
    const lines = shown.filter(({ marker }) => marker?.kind !== 'left_out')
    return lines.length > 0 ? { lines, isCut: lines.length < shown.length || hasNote(items, 'partly_read') } : undefined
  }

  private async contentOf(source: Source): Promise<PageContent | { problem: string }> {
    const content = await source.read().catch((error: unknown) => ({ problem: messageOf(error) }))
    this.host.signal.throwIfAborted()
    return 'lines' in content ? { ...content, lines: inPieces(content.lines) } : content
  }

  private log({ action, summary, page }: Source, { lines }: Excerpt, isCut = false): Step {
    const items = told({ kind: 'page', ...page }, { kind: 'lines', lines }, isCut && note('partly_read'))
    return this.host.logStep(action, summary, items, page)
  }

  private logFailure({ action, summary }: Source, problem: string): Step {
    return this.host.logStep(action, summary, [failure('load_failed', problem)])
  }
}
