import type { Notices } from '../../../inpage/watch/notices.ts'
import { clip, count } from '../../../shared/text/strings.ts'
import { describeRemoved } from './changes.ts'
import { inert, quoted, wordsOf } from './format.ts'
import type { Page } from '../page.ts'
import { BUSY_WORDS, isBetweenViews } from '../settle/patience.ts'
import { SCREEN_BUDGET, snapshotOf, type Look } from './snapshot.ts'

export interface Report {
  /** What changed, or a new page's snapshot. Empty when nothing did. */
  text: string
  navigated: boolean
  /** The page is little but a captcha. */
  captcha: boolean
  /** All that changed is what keeps changing by itself. */
  onlyTicked?: boolean
}

const CHANGES_BUDGET = SCREEN_BUDGET - 100
const MOST_NOTICES = 3

function joined(lines: (string | false | undefined)[]): string {
  return lines.filter(Boolean).join('\n')
}

function notesOn({ activity }: Page): string {
  const { unanswered } = activity.requests
  return joined([
    unanswered > 0 && `note: still waiting for ${count(unanswered, 'request')}. Use wait.`,
    activity.keptFromLeaving &&
      'dialog: the page warns of unsaved changes, and was not left. To leave anyway, use dialog with accept, then try again.',
  ])
}

function describeNotices(notices: Notices[], { shown }: Look): string {
  const list = (prefix: string, texts: string[]): string => {
    if (texts.length === 0) return ''
    const onScreen = shown.map(wordsOf).join('\n')
    const news = [...new Set(texts)].filter((text) => !onScreen.includes(text) && !BUSY_WORDS.test(text))
    const named = news.slice(0, MOST_NOTICES).map((text) => quoted(clip(text, 120)))
    return named.length > 0 ? `${prefix} ${named.join(', ')}` : ''
  }
  const brief = notices.flatMap((each) => each.brief)
  const offScreen = notices.flatMap((each) => each.offScreen)
  return joined([list('briefly:', brief), list('note: off screen (scroll or use find to read more),', offScreen)])
}

export async function reportNewPage(page: Page, seen: Look): Promise<Report> {
  const status = page.activity.navigation.failure?.status
  const failure = status !== undefined && `note: the server answered with HTTP ${status}.`
  const text = joined([await snapshotOf(page, seen), failure, notesOn(page)])
  return { text, navigated: true, captcha: seen.reading.captcha }
}

/** `scrolls` says that lines which left the screen have not gone. */
export async function reportChanges(page: Page, seen: Look, notices: Notices[], scrolls = false): Promise<Report> {
  const { baseline } = page
  const { reading, shown, isWhole } = seen
  const changes = baseline.compare(shown, isWhole)
  const header = reading.url === baseline.url ? undefined : `url: ${inert(clip(reading.url, 160))}`
  const scrolled = !isWhole && (scrolls || baseline.scrollTop !== reading.scrollTop)
  const emptied =
    isBetweenViews(seen, baseline.url, changes) && 'note: the new view is empty, and may still be loading. Use wait.'
  baseline.set(reading, shown, isWhole)

  const footer = joined([describeRemoved(changes, scrolled), describeNotices(notices, seen), notesOn(page) || emptied])
  const { added } = changes
  return {
    text: await page.pager.first({ header, lines: changes.listed, footer }, CHANGES_BUDGET),
    navigated: false,
    captcha: reading.captcha && added.length > 0,
    onlyTicked: !header && !footer && added.length > 0 && added.every(({ restless }) => restless),
  }
}

export function describeDialog({ type, message }: { type: string; message: string }): string {
  const answers = type === 'alert' ? 'accept' : type === 'prompt' ? 'accept and text, or dismiss' : 'accept or dismiss'
  const question =
    type === 'beforeunload' ? 'the page warns of unsaved changes' : `${type} ${quoted(clip(message, 400))}`
  return `dialog: ${question}. Answer it first: use dialog with ${answers}.`
}
