// Reads tabs without taking them from the user.
import type { Inspection } from '../../../../shared/browser/inspection.ts'
import { untilAborted } from '../../../../shared/deferred.ts'
import type { ShownLine } from '../../../../shared/results/lines.ts'
import { messageOf } from '../../../../shared/text/strings.ts'
import { Page } from '../../../page/page.ts'
import { inspect } from '../../../page/snapshot/inspection.ts'
import { readPage } from '../../../page/snapshot/reading.ts'
import { Numbering } from '../../../page/snapshot/refs.ts'
import { articleLines } from '../../../page/snapshot/show.ts'
import { readPdf } from '../../documents/read-document.ts'
import type { Tab } from '../tab.ts'
import { heldPageOf } from './held-page.ts'
import { transportOf } from './transport.ts'

const LONGEST_LOAD_MS = 15_000

/** A tab takes one debugger at a time. */
const turns = new WeakMap<Tab, Promise<unknown>>()

/** A tab that the user controls is attached to only for as long as `read` takes. */
export function withPage<Result>(tab: Tab, script: string, read: (page: Page) => Promise<Result>): Promise<Result> {
  const attached = async (): Promise<Result> => {
    const { link, contents } = tab
    if (link) return link.working(async () => read(await link.page()))
    const held = heldPageOf(tab)
    if (held) return read(await held)
    contents.debugger.attach()
    try {
      return await read(await Page.attach(transportOf(contents), new Numbering(), script))
    } finally {
      if (!contents.isDestroyed()) contents.debugger.removeAllListeners('message').detach()
    }
  }
  const result = (turns.get(tab) ?? Promise.resolve()).then(attached, attached)
  turns.set(tab, result)
  return result
}

/** Reads a tab as an agent would. */
export function inspectTab(tab: Tab, script: string): Promise<Inspection> {
  return withPage(tab, script, inspect).catch((error: unknown) => {
    throw new Error(`This page could not be read. ${messageOf(error)}`, { cause: error })
  })
}

/** All the text of the tab's page or PDF. The page gets no input, and is loaded only if the tab was asleep. */
export async function readTab(
  tab: Tab,
  script: string,
  signal: AbortSignal,
): Promise<{ lines: ShownLine[]; isCut?: boolean }> {
  if (tab.questions.current) throw new Error('It is waiting for an answer from you. Give that first.')
  const view = tab.wake()
  // What has loaded by the deadline is read.
  await untilAborted(
    Promise.resolve(view.restoring),
    AbortSignal.any([signal, AbortSignal.timeout(LONGEST_LOAD_MS)]),
  ).catch(() => signal.throwIfAborted())
  if (view.failure) throw new Error('Its page did not load.')
  const reading = withPage(tab, script, ({ frames }) => readPage(frames, { details: true }))
  const { contentType, url, lines, truncated } = await untilAborted(reading, signal)
  const shown =
    contentType === 'application/pdf' ? await readPdf(tab.space.session, url, signal) : articleLines(lines, url)
  if (shown.length === 0) throw new Error('It shows no text.')
  return { lines: shown, isCut: truncated }
}
